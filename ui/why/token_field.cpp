#include "ui/why/token_field.h"

#include "core/analysis/target.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QKeyEvent>
#include <QLineEdit>

namespace lab {

TokenField::TokenField(Workspace& workspace, QString Target::* side, const QString& name, const QString& spokenName)
    : m_workspace(workspace)
    , m_side(side)
{
    setObjectName(name);
    setAccessibleName(spokenName);
    setEditable(true);
    setInsertPolicy(NoInsert);
    setCompleter(nullptr);
    setMaxVisibleItems(12);
    ignoreWheel(this);
    keepInPictures(this);
    connect(this, &QComboBox::activated, this, &TokenField::choose);
    connect(lineEdit(), &QLineEdit::editingFinished, this, [this] {
        if (lineEdit()->isModified())
            enter(currentText());
    });
}

void TokenField::present(const Plan& plan, const QList<int>& likeliest, std::optional<int> id)
{
    m_shown = id ? labelOf(plan.model->outcomeText(*id)) : labelOf(plan.scene.target.*m_side);
    const bool isAsShown = m_shown == currentText() && likeliest == m_listed && count() > 0; // a selection then stays
    if (lineEdit()->isModified() || view()->isVisible() || (isAsShown && hasFocus()))
        return;
    m_listed = likeliest;
    QStringList items;
    for (const int listed : likeliest)
        items << labelOf(plan.model->outcomeText(listed));
    setItems(this, items << tr("The model’s choice"), id ? static_cast<int>(likeliest.indexOf(*id)) : -1);
    setEditText(m_shown);
    lineEdit()->setCursorPosition(0);
    setFixedWidth(std::clamp(qCeil(textWidth(fontOf(px(17), QFont::DemiBold), m_shown)) + px(52), px(100), px(190)));
    view()->setMinimumWidth(px(170));
}

/// The arrows would ask a new question at each step, and Enter would take an item that is spelt alike.
void TokenField::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
        showPopup();
    else if (event->key() == Qt::Key_Escape && lineEdit()->isModified())
        lineEdit()->setText(m_shown);
    else if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QComboBox::keyPressEvent(event);
    else if (lineEdit()->isModified())
        enter(currentText());
}

void TokenField::choose(int index)
{
    const Plan& plan = m_workspace.document.plan();
    const bool listed = index < m_listed.size() && m_listed[index] < plan.architecture().outcomes();
    lineEdit()->setText(m_shown);
    setName(listed ? nameOfToken(plan, m_listed[index]) : QString());
}

void TokenField::enter(const QString& typed)
{
    const PlanPtr plan = m_workspace.document.sharedPlan();
    lineEdit()->setText(m_shown);
    QString name;
    const bool isToken
        = typed.isEmpty() || m_workspace.messages.attempt([&] { name = nameOfToken(*plan, tokenNamed(*plan, typed)); });
    if (isToken && !setName(name))
        return;
    if (const std::optional<int> meant = correctionOf(*plan, typed)) {
        if (isToken)
            m_workspace.messages.tell(
                tr("%1 has no leading space, so it would be glued to the word before it.").arg(inQuotes(typed)));
        m_workspace.messages.offer(
            {menuText(tr("Ask about %1").arg(inQuotes(labelOf(plan->model->outcomeText(*meant))))),
             [this, right = nameOfToken(*plan, *meant)] { setName(right); }});
    }
}

bool TokenField::setName(const QString& name)
{
    return m_workspace.document.apply(tr("Ask about another token"), [&](const Plan& plan) {
        Scene scene = plan.scene;
        QString& other = m_side == &Target::token ? scene.target.versus : scene.target.token;
        const QString before = std::exchange(scene.target.*m_side, name);
        if (!name.isEmpty() && other == name)
            other = before;
        if (!other.isEmpty() && !failureOf([&] { tokenNamed(plan, other); }).isEmpty()) // another model's
            other.clear();
        return withScene(plan, scene);
    });
}

} // namespace lab
