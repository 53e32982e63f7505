#include "ui/teaching/answer_box.h"

#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/markdown.h"

#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace lab {
namespace {

/// What tells a cell from the others that are asked for with it.
QString labelAmong(const Plan& plan, const Cell& cell, const std::vector<Cell>& all)
{
    const Entry entry = plan.catalog.at(cell.matrix);
    QStringList parts;
    if (std::ranges::any_of(all, [&](const Cell& other) { return other.row != cell.row; }))
        parts << uniqueLabelAt(plan, entry.rows, cell.row);
    if (std::ranges::any_of(all, [&](const Cell& other) { return other.col != cell.col; }))
        parts << uniqueLabelAt(plan, entry.cols, cell.col);
    return parts.isEmpty() ? cellName(plan, cell) : parts.join(", ");
}

} // namespace

AnswerBox::AnswerBox(LessonPlayer& player) : m_player(player), m_grid(new QGridLayout(this))
{
    m_grid->setContentsMargins({});
    m_grid->setSpacing(5);
    connect(&player, &LessonPlayer::changed, this, &AnswerBox::refresh);
}

void AnswerBox::addFields()
{
    const std::vector<Cell>& cells = m_player.shown().asked;
    QList<std::pair<QString, QString>> names; // as they are written, and as they are spoken
    for (const Cell& cell : cells)
        names.append({labelAmong(*m_player.plan(), cell, cells), cellName(*m_player.plan(), cell)});
    for (const Quantity& quantity : m_player.shown().quantities)
        names.append({quantity.title(), quantity.title()});
    const QStringList before = m_player.typedBefore();
    const int across = names.size() == 4 ? 2 : 3;
    for (const auto& [written, spoken] : std::as_const(names)) {
        const int index = static_cast<int>(m_fields.size());
        auto* field = new QLineEdit(before.value(index));
        field->setObjectName("answer" + num(index));
        field->setAccessibleName(spoken);
        field->installEventFilter(this);
        QLabel* label = makeLabel(written, "muted");
        label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        m_grid->addWidget(label, index / across * 2, index % across);
        m_grid->addWidget(field, (index / across * 2) + 1, index % across);
        m_fields << field;
        connect(field, &QLineEdit::textEdited, field, [this, field] {
            restyle(field, "verdict", QString());
            m_player.type(typed());
        });
        connect(field, &QLineEdit::returnPressed, this, [this] { // on to an empty field first
            const auto empty
                = std::ranges::find_if(m_fields, [](const QLineEdit* one) { return one->text().isEmpty(); });
            if (empty != m_fields.end() && !(*empty)->hasFocus())
                (*empty)->setFocus();
            else
                check();
        });
    }
    const int count = static_cast<int>(names.size());
    m_check = makeButton(tr("Check"), "check", "accent");
    if (count < across)
        m_grid->addWidget(m_check, 1, count);
    else
        m_grid->addWidget(m_check, ((count - 1) / across * 2) + 2, 0, 1, across);
    connect(m_check, &QPushButton::clicked, this, &AnswerBox::check);
}

/// A field with nothing to edit leaves the arrows and Home to Present.
bool AnswerBox::eventFilter(QObject* watched, QEvent* event)
{
    const auto* field = qobject_cast<QLineEdit*>(watched);
    return event->type() == QEvent::ShortcutOverride && (field->text().isEmpty() || field->isReadOnly())
        && QList<int>{Qt::Key_Left, Qt::Key_Right, Qt::Key_Home}.contains(dynamic_cast<QKeyEvent*>(event)->key());
}

void AnswerBox::addChoices()
{
    for (const QString& text : m_player.shown().choices) {
        const int index = static_cast<int>(m_choices.size());
        // A button's own text doesn't wrap.
        QPushButton* button = makeButton({}, "choice" + num(index));
        QLabel* label = makeLabel({}, "", true);
        setLessonText(label, text, m_player.lesson().markdown);
        label->setAttribute(Qt::WA_TransparentForMouseEvents);
        button->setAccessibleName(text);
        button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Minimum);
        button->setLayout(inRow({label}));
        button->layout()->setContentsMargins(10, 6, 8, 6);
        m_grid->addWidget(button, index, 0);
        m_choices << button;
        connect(button, &QPushButton::clicked, this, [this, index] { m_player.choose(index); });
    }
}

QStringList AnswerBox::typed() const
{
    QStringList texts;
    for (const QLineEdit* field : m_fields)
        texts << field->text();
    return texts;
}

void AnswerBox::check()
{
    m_player.answer(typed());
}

void AnswerBox::refresh()
{
    const LessonPlayer::Shown& shown = m_player.shown();
    if (const std::tuple wanted{m_player.plan(), shown.asked, shown.quantities, shown.choices};
        std::exchange(m_builtFor, wanted) != wanted) {
        for (QWidget* old : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            m_grid->removeWidget(old);
            old->hide();
            old->blockSignals(true);
            old->deleteLater(); // one of them may be sending the answer
        }
        m_fields.clear();
        m_choices.clear();
        m_check = nullptr;
        if (m_player.plan() && (!shown.asked.empty() || !shown.quantities.empty()))
            addFields();
        addChoices();
        setVisible(!m_fields.isEmpty() || !m_choices.isEmpty());
        if (!m_fields.isEmpty()) {
            m_fields.first()->show(); // or a window that is just being activated would pass it over
            m_fields.first()->setFocus();
        }
    }
    for (qsizetype index = 0; index < m_fields.size(); ++index) {
        const bool judged = index < std::ssize(shown.right);
        restyle(m_fields[index], "verdict", !judged ? QString() : shown.right[index] ? "right" : "wrong");
        m_fields[index]->setReadOnly(shown.finished);
    }
    for (qsizetype index = 0; index < m_choices.size(); ++index) {
        restyle(m_choices[index], "verdict", index != shown.chosen ? QString() : shown.finished ? "right" : "wrong");
        m_choices[index]->setVisible(!shown.finished || index == shown.chosen); // leaves room for the reason
    }
    if (m_check) {
        m_check->setEnabled(m_player.isReady());
        m_check->setVisible(!shown.finished);
    }
}

} // namespace lab
