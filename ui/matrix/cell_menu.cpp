#include "ui/matrix/cell_menu.h"

#include "core/base/text.h"
#include "core/editing/given_shape.h"
#include "core/explanation/words.h"
#include "ui/matrix/veil_actions.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace lab {
namespace {

std::optional<int> editBehind(const Plan& plan, const Cell& cell)
{
    return plan.overlay.editAt(settableCell(cell).value_or(cell));
}

void addMaskActions(QMenu& menu, Document& document, const MatrixId& mask, bool isRow, int index)
{
    const Entry entry = document.plan().catalog.at(mask);
    const QString name = menuText(nameAt(document.plan(), isRow ? entry.rows : entry.cols, index));
    for (const double value : {0.0, 1.0}) {
        Edit edit{.at = mask, .value = value};
        (isRow ? edit.rows : edit.cols) = Range::only(index);
        const QString text = value == 0 ? (isRow ? tr("Exclude row %1") : tr("Exclude column %1"))
                                        : (isRow ? tr("Allow row %1") : tr("Allow column %1"));
        menu.addAction(text.arg(name), &document, [&document, edit] { document.edit({edit}); });
    }
}

void addShapeActions(QMenu& menu, Document& document, Dimension dimension, Axis axis, int index)
{
    const QString add = dimension == Dimension::Sources ? tr("Add a position")
        : dimension == Dimension::Readers               ? tr("Add a query")
                                                        : tr("Add a coordinate");
    menu.addAction(add, &document, [&document, add, dimension] {
        document.apply(add, [&](const Plan& plan) { return withSize(plan, dimension, sizeOf(plan, dimension) + 1); });
    });
    const QString remove = tr("Remove %1").arg(nameAt(document.plan(), axis, index));
    menu.addAction(menuText(remove), &document,
                   [&document, remove, dimension, index] {
                       document.apply(remove,
                                      [&](const Plan& plan) { return withRemoved(plan, dimension, {index, 1}); });
                   })
        ->setEnabled(axis.size > 1);
}

void addVeilActions(QMenu& menu, Document& document, const Cell& cell)
{
    if (!document.view().veil.hides(cell.matrix)) {
        menu.addAction(tr("Hide this matrix"), &document, [&document, cell] { hideMatrix(document, cell.matrix); });
        return;
    }
    for (const auto& [text, extent] : {std::pair{tr("Reveal this cell"), Reveal::Cell},
                                       {tr("Reveal this row"), Reveal::Row},
                                       {tr("Reveal this matrix"), Reveal::Whole}})
        menu.addAction(text, &document, [&document, cell, extent = extent] { reveal(document, cell, extent); });
}

} // namespace

void fillCellMenu(QMenu& menu, Document& document, const Cell& cell, MenuTarget target)
{
    const Plan& plan = document.plan();
    if (!plan.has(cell))
        return;
    const Entry entry = plan.catalog.at(cell.matrix);
    const MatrixId mask = document.view().head[Stage::Mask];
    const bool row = target != MenuTarget::Column;
    const bool col = target != MenuTarget::Row;

    if (target == MenuTarget::Cell && entry.cols.isTokens())
        menu.addAction(tr("Exclude or allow this cell\tSpace"), &document,
                       [&document, cell] { toggleMaskCell(document, cell); });
    if (target == MenuTarget::Cell && editBehind(plan, cell))
        menu.addAction(tr("Release this cell\tDel"), &document, [&document, cell] { releaseCell(document, cell); });
    menu.addSeparator();
    if (row && entry.rows.isTokens() && cell.matrix.scope() == Scope::Head)
        addMaskActions(menu, document, mask, !Architecture::isKeyOrValue(cell.matrix.stage), cell.row);
    if (col && entry.cols.isTokens())
        addMaskActions(menu, document, mask, false, cell.col);

    if (plan.scene.isGiven()) {
        menu.addSeparator();
        const auto [rows, cols] = dimensionsOf(cell.matrix.stage, plan.architecture().start);
        if (row && rows)
            addShapeActions(menu, document, *rows, entry.rows, cell.row);
        if (col && cols && !(row && cols == rows))
            addShapeActions(menu, document, *cols, entry.cols, cell.col);
    }
    menu.addSeparator();
    addVeilActions(menu, document, cell);
    menu.addAction(document.view().page == Page::Matrix ? tr("Back to the page") : tr("Enlarge this matrix"), &document,
                   [&document] { toggleEnlarged(document); });
    menu.addSeparator();
    Q_EMIT document.cellMenuOpening(&menu);
}

void toggleMaskCell(Document& document, const Cell& cell)
{
    const Cell mask{cell.matrix.place[Stage::Mask], cell.row, cell.col};
    if (document.plan().has(mask))
        document.edit({Edit::ofCell(mask, isAllowed(document.plan(), mask) ? 0 : 1)});
}

void releaseCell(Document& document, const Cell& cell)
{
    const Plan& plan = document.plan();
    const std::optional<int> index = editBehind(plan, cell);
    if (!index)
        return;
    const Edit& edit = plan.scene.edits[*index];
    if (edit.at.stage == Stage::Scale || (edit.rows.isSingle() && edit.cols.isSingle()))
        document.removeEdit(*index);
    else
        document.refuse(
            tr("This cell is part of a wider edit (%1). Remove that under “Your edits”.").arg(describe(plan, edit)));
}

void toggleHead(Document& document)
{
    const MatrixId output = document.view().head[Stage::Output];
    if (isSwitchedOff(document.plan(), output.place))
        document.apply(tr("Switch the head on"),
                       [&](const Plan& plan) { return withSwitchedOn(plan, document.reached(output)); });
    else
        document.edit({{output}});
}

void toggleEnlarged(Document& document)
{
    const Page page = document.view().page == Page::Matrix ? document.lastPage() : Page::Matrix;
    document.changeView([page](View& view) { view.page = page; });
}

} // namespace lab
