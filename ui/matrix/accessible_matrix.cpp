#include "ui/matrix/accessible_matrix.h"

#include "core/base/text.h"
#include "ui/matrix/matrix_view.h"

#include <QAccessibleWidget>

namespace lab {
namespace {

class AccessibleCell : public QAccessibleInterface, public QAccessibleTableCellInterface {
    Q_DECLARE_TR_FUNCTIONS(lab::AccessibleCell)

public:
    AccessibleCell(MatrixView& view, QPoint place) : m_view(view), m_place(place) {}

    bool isValid() const override
    {
        return rowIndex() < m_view.figure().rows() && columnIndex() < m_view.figure().cols();
    }
    QObject* object() const override { return nullptr; }
    QAccessibleInterface* parent() const override { return QAccessible::queryAccessibleInterface(&m_view); }
    QAccessibleInterface* child(int) const override { return nullptr; }
    QAccessibleInterface* childAt(int, int) const override { return nullptr; }
    int childCount() const override { return 0; }
    int indexOfChild(const QAccessibleInterface*) const override { return -1; }
    QAccessible::Role role() const override { return QAccessible::Cell; }
    void setText(QAccessible::Text, const QString&) override {}

    QString text(QAccessible::Text kind) const override
    {
        const Figure& figure = m_view.figure();
        if (!isValid() || (kind != QAccessible::Name && kind != QAccessible::Value))
            return {};
        const QString number = figure.textAt(rowIndex(), columnIndex());
        return kind == QAccessible::Value
            ? number
            : tr("%1, %2: %3").arg(figure.rowLabels.value(rowIndex()), figure.colLabels.value(columnIndex()), number);
    }

    QRect rect() const override
    {
        return m_view.cells().cellRect(rowIndex(), columnIndex()).toRect().translated(m_view.mapToGlobal(QPoint()));
    }

    QAccessible::State state() const override
    {
        QAccessible::State state;
        state.selectable = state.focusable = true;
        state.selected = isSelected();
        state.focused = isSelected() && m_view.hasFocus();
        return state;
    }

    void* interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::TableCellInterface ? static_cast<QAccessibleTableCellInterface*>(this) : nullptr;
    }
    bool isSelected() const override { return m_view.figure().selected == m_place; }
    QList<QAccessibleInterface*> columnHeaderCells() const override { return {}; }
    QList<QAccessibleInterface*> rowHeaderCells() const override { return {}; }
    int columnIndex() const override { return m_place.x(); }
    int rowIndex() const override { return m_place.y(); }
    int columnExtent() const override { return 1; }
    int rowExtent() const override { return 1; }
    QAccessibleInterface* table() const override { return parent(); }

private:
    MatrixView& m_view;
    QPoint m_place;
};

class AccessibleMatrix : public QAccessibleWidget, public QAccessibleTableInterface {
public:
    explicit AccessibleMatrix(MatrixView& view) : QAccessibleWidget(&view, QAccessible::Table), m_view(view) {}
    Q_DISABLE_COPY_MOVE(AccessibleMatrix)
    ~AccessibleMatrix() override { std::ranges::for_each(m_cells, QAccessible::deleteAccessibleInterface); }

    void* interface_cast(QAccessible::InterfaceType type) override
    {
        return type == QAccessible::TableInterface ? static_cast<QAccessibleTableInterface*>(this)
                                                   : QAccessibleWidget::interface_cast(type);
    }

    int childCount() const override { return rowCount() * columnCount(); }
    QAccessibleInterface* child(int index) const override
    {
        return columnCount() > 0 ? cellAt(index / columnCount(), index % columnCount()) : nullptr;
    }
    QAccessibleInterface* focusChild() const override { return selectedCells().value(0); }

    QAccessibleInterface* childAt(int x, int y) const override
    {
        const std::optional<QPoint> place = m_view.cells().cellAt(m_view.mapFromGlobal(QPointF(x, y)));
        return place ? cellAt(place->y(), place->x()) : nullptr;
    }

    int indexOfChild(const QAccessibleInterface* child) const override
    {
        const auto* cell = dynamic_cast<const AccessibleCell*>(child);
        return cell ? (cell->rowIndex() * columnCount()) + cell->columnIndex() : -1;
    }

    /// Cells are made as they are asked for, since there can be millions.
    QAccessibleInterface* cellAt(int row, int column) const override
    {
        if (row < 0 || row >= rowCount() || column < 0 || column >= columnCount())
            return nullptr;
        QAccessible::Id& id = m_cells[{row, column}];
        if (id == 0)
            id = QAccessible::registerAccessibleInterface(new AccessibleCell(m_view, {column, row}));
        return QAccessible::accessibleInterface(id);
    }

    QList<QAccessibleInterface*> selectedCells() const override
    {
        const std::optional<QPoint>& place = m_view.figure().selected;
        return place ? QList{cellAt(place->y(), place->x())} : QList<QAccessibleInterface*>();
    }

    int rowCount() const override { return m_view.figure().rows(); }
    int columnCount() const override { return m_view.figure().cols(); }
    QString rowDescription(int row) const override { return m_view.figure().rowLabels.value(row); }
    QString columnDescription(int column) const override { return m_view.figure().colLabels.value(column); }
    int selectedCellCount() const override { return m_view.figure().selected ? 1 : 0; }

    // Only single cells can be selected.
    QAccessibleInterface* caption() const override { return nullptr; }
    QAccessibleInterface* summary() const override { return nullptr; }
    int selectedColumnCount() const override { return 0; }
    int selectedRowCount() const override { return 0; }
    QList<int> selectedColumns() const override { return {}; }
    QList<int> selectedRows() const override { return {}; }
    bool isColumnSelected(int) const override { return false; }
    bool isRowSelected(int) const override { return false; }
    bool selectRow(int) override { return false; }
    bool selectColumn(int) override { return false; }
    bool unselectRow(int) override { return false; }
    bool unselectColumn(int) override { return false; }
    void modelChange(QAccessibleTableModelChangeEvent*) override {}

private:
    MatrixView& m_view;
    mutable QHash<std::pair<int, int>, QAccessible::Id> m_cells;
};

QAccessibleInterface* makeInterface(const QString&, QObject* object)
{
    auto* view = qobject_cast<MatrixView*>(object);
    return view ? new AccessibleMatrix(*view) : nullptr;
}

} // namespace

void installAccessibleMatrices()
{
    QAccessible::installFactory(makeInterface);
}

void announceSelection(MatrixView& view)
{
    if (!QAccessible::isActive() || !view.hasFocus())
        return;
    if (QAccessibleInterface* cell = QAccessible::queryAccessibleInterface(&view)->focusChild()) {
        QAccessibleEvent event(cell, QAccessible::Focus);
        QAccessible::updateAccessibility(&event);
    }
}

} // namespace lab
