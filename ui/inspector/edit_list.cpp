#include "ui/inspector/edit_list.h"

#include "core/explanation/without_hidden.h"
#include "core/explanation/words.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace lab {
namespace {

constexpr int placeRole = Qt::UserRole;

QRect removeRectIn(const QRect& item)
{
    return {item.right() - px(28), item.top(), px(28), item.height() - px(4)};
}

class Delegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override
    {
        return {px(100), px(index.model()->property("twoLines").toBool() ? 44 : 34)};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const Theme& t = theme();
        const QRectF box = QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -px(4) - 0.5);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? t.accentText : t.border);
        painter->setBrush(mix(t.card, t.neutral, 0.6));
        painter->drawRoundedRect(box, px(7), px(7));
        painter->setPen(Qt::NoPen);
        painter->setBrush(t.editMark);
        painter->drawEllipse(QPointF(box.left() + px(13), box.center().y()), px(4), px(4));

        const QRectF words = box.adjusted(px(25), px(3), -px(26), -px(3));
        const QString place = index.data(placeRole).toString();
        painter->setFont(fontOf(px(13)));
        painter->setPen(t.text);
        painter->drawText(
            words, place.isEmpty() ? Qt::AlignVCenter : Qt::AlignTop,
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideMiddle, qRound(words.width())));
        painter->setPen(t.muted);
        painter->setFont(fontOf(px(13)));
        painter->drawText(words, Qt::AlignBottom, place);
        painter->setFont(fontOf(px(17)));
        painter->drawText(removeRectIn(option.rect), Qt::AlignCenter, "×");
        painter->restore();
    }
};

} // namespace

class EditList::Model : public QAbstractListModel {
public:
    using QAbstractListModel::QAbstractListModel;

    void present(const PlanPtr& plan, const HiddenCells& hidden)
    {
        if (std::exchange(m_hidden, hidden) == hidden && plan == m_plan)
            return;

        if (m_plan && m_plan->model == plan->model
            && m_plan->scene.edits.size() == plan->scene.edits.size()) { // a drag
            m_plan = plan;
            if (!plan->scene.edits.isEmpty())
                Q_EMIT dataChanged(index(0), index(rowCount({}) - 1));
            return;
        }
        beginResetModel();
        m_plan = plan;
        const Architecture& model = plan->architecture();
        setProperty("twoLines", model.heads > 1 || model.layers > 1 || model.crossLayers > 0);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() || !m_plan ? 0 : static_cast<int>(m_plan->scene.edits.size());
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        const Edit& edit = m_plan->scene.edits[index.row()];
        switch (role) {
        case Qt::DisplayRole: return describe(*m_plan, edit, m_hidden);
        case Qt::ToolTipRole: return plainTip(describe(*m_plan, edit, m_hidden));
        case placeRole: return placeName(*m_plan, edit.at);
        default: return {};
        }
    }

private:
    PlanPtr m_plan;
    HiddenCells m_hidden;
};

EditList::EditList(Workspace& workspace) : m_workspace(workspace), m_model(new Model(this))
{
    setObjectName("edits");
    setAccessibleName(tr("Your edits"));
    setAccessibleDescription(tr("Delete removes an edit, and Enter shows its cell."));
    setModel(m_model);
    setItemDelegate(new Delegate(this));
    setUniformItemSizes(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(&workspace.view, &ViewState::changed, this, &EditList::refresh);
    connect(&workspace.results, &Results::changed, this, &EditList::refresh);
}

void EditList::refresh()
{
    const int before = model()->rowCount();
    const int current = currentIndex().row();
    m_model->present(m_workspace.document.sharedPlan(), m_workspace.results.hidden());
    const int count = model()->rowCount();
    setVisible(count > 0);
    if (count == 0)
        return;
    setFixedHeight(sizeHintForRow(0) * std::min(count, window()->height() >= px(850) ? 4 : 2));
    if (current >= 0 && hasFocus())
        setCurrentIndex(model()->index(std::min(current, count - 1), 0));
    if (count > before)
        scrollToBottom();
}

QRect EditList::removeRect(int row) const
{
    return removeRectIn(visualRect(model()->index(row, 0)));
}

void EditList::pick(int row)
{
    const Plan& plan = m_workspace.document.plan();
    const Edit& edit = plan.scene.edits[row];
    const MatrixId inView = m_workspace.view->head[edit.at.stage];
    const Cell cell{edit.at.covers(inView) ? inView : plan.catalog.expand(edit.at).front(), edit.rows.first,
                    edit.cols.first};
    if (edit.at.stage != Stage::Scale && plan.has(cell))
        Q_EMIT picked(cell);
}

void EditList::mousePressEvent(QMouseEvent* event)
{
    const int row = indexAt(event->pos()).row();
    if (row < 0 || event->button() != Qt::LeftButton)
        return;
    if (removeRect(row).contains(event->pos()))
        m_workspace.document.removeEdit(row);
    else
        pick(row);
}

void EditList::keyPressEvent(QKeyEvent* event)
{
    const int row = currentIndex().row();
    if (row >= 0 && (event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace))
        m_workspace.document.removeEdit(row);
    else if (row >= 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter))
        pick(row);
    else
        QListView::keyPressEvent(event);
}

} // namespace lab
