#include "ui/matrix/cell_menu.h"

#include "core/base/text.h"
#include "core/editing/cells.h"
#include "core/editing/given_shape.h"
#include "core/explanation/without_hidden.h"
#include "core/explanation/words.h"
#include "ui/matrix/hide_actions.h"
#include "ui/widgets/controls.h"

#include <QMenu>

namespace lab {
namespace {

std::optional<int> editBehind(const Plan& plan, const Cell& cell)
{
    return plan.overlay.editAt(settableCell(cell).value_or(cell));
}

void addMaskActions(QMenu& menu, Workspace& workspace, const MatrixId& mask, bool isRow, int index)
{
    const Entry entry = workspace.document.plan().catalog.at(mask);
    const QString name = menuText(nameAt(workspace.document.plan(), isRow ? entry.rows : entry.cols, index));
    for (const double value : {0.0, 1.0}) {
        Edit edit{.at = mask, .value = value};
        (isRow ? edit.rows : edit.cols) = Range::only(index);
        const QString text = value == 0 ? (isRow ? tr("Exclude row %1") : tr("Exclude column %1"))
                                        : (isRow ? tr("Allow row %1") : tr("Allow column %1"));
        menu.addAction(text.arg(name), &workspace, [&workspace, edit] { workspace.edit({edit}); });
    }
}

void addShapeActions(QMenu& menu, Workspace& workspace, Dimension dimension, Axis axis, int index)
{
    const QString add = dimension == Dimension::Sources ? tr("Add a position")
        : dimension == Dimension::Readers               ? tr("Add a query")
                                                        : tr("Add a coordinate");
    menu.addAction(add, &workspace, [&workspace, add, dimension] {
        workspace.document.apply(
            add, [&](const Plan& plan) { return withSize(plan, dimension, sizeOf(plan, dimension) + 1); });
    });
    const QString remove = tr("Remove %1").arg(nameAt(workspace.document.plan(), axis, index));
    menu.addAction(menuText(remove), &workspace,
                   [&workspace, remove, dimension, index] {
                       workspace.document.apply(
                           remove, [&](const Plan& plan) { return withRemoved(plan, dimension, {index, 1}); });
                   })
        ->setEnabled(axis.size > 1);
}

void addHideActions(QMenu& menu, Workspace& workspace, const Cell& cell)
{
    if (!workspace.results.hidden().hides(cell.matrix)) {
        menu.addAction(tr("Hide this matrix"), &workspace, [&workspace, cell] { hideMatrix(workspace, cell.matrix); });
        return;
    }
    for (const auto& [text, extent] : {std::pair{tr("Reveal this cell"), Reveal::Cell},
                                       {tr("Reveal this row"), Reveal::Row},
                                       {tr("Reveal this matrix"), Reveal::Whole}})
        menu.addAction(text, &workspace, [&workspace, cell, extent = extent] { reveal(workspace, cell, extent); });
}

} // namespace

void fillCellMenu(QMenu& menu, Workspace& workspace, const Cell& cell, MenuTarget target)
{
    const Plan& plan = workspace.document.plan();
    if (!plan.has(cell))
        return;
    const Entry entry = plan.catalog.at(cell.matrix);
    const MatrixId mask = workspace.view->head[Stage::Mask];
    const bool row = target == MenuTarget::Cell || target == MenuTarget::Row;
    const bool col = target == MenuTarget::Cell || target == MenuTarget::Column;

    if (target == MenuTarget::Cell && entry.cols.isTokens())
        menu.addAction(tr("Exclude or allow this cell\tSpace"), &workspace,
                       [&workspace, cell] { toggleMaskCell(workspace, cell); });
    if (target == MenuTarget::Cell && editBehind(plan, cell))
        menu.addAction(tr("Release this cell\tDel"), &workspace, [&workspace, cell] { releaseCell(workspace, cell); });
    menu.addSeparator();
    if (row && entry.rows.isTokens() && cell.matrix.scope() == Scope::Head)
        addMaskActions(menu, workspace, mask, !Architecture::isKeyOrValue(cell.matrix.stage), cell.row);
    if (col && entry.cols.isTokens())
        addMaskActions(menu, workspace, mask, false, cell.col);
    if (col && cell.matrix.stage == Stage::Shares && !workspace.view->hiddenColumns.contains(cell.col))
        menu.addAction(tr("Hide column %1 in pictures").arg(menuText(nameAt(plan, entry.cols, cell.col))), &workspace,
                       [&workspace, cell] { workspace.view.toggleColumn(cell.col); });
    if (cell.matrix.stage == Stage::Shares && !workspace.view->hiddenColumns.empty())
        menu.addAction(tr("Show all columns"), &workspace,
                       [&workspace] { workspace.view.change([](View& view) { view.hiddenColumns.clear(); }); });
    if (!plan.scene.comparedText.isEmpty() && cell.matrix.nature() == Nature::Computed && cell.matrix.dependsOnText()) {
        const Edit patch{.at = cell.matrix, .rows = row ? Range::only(cell.row) : Range(), .compared = true};
        menu.addAction(row ? tr("Take this row from the compared text") : tr("Take this matrix from the compared text"),
                       &workspace, [&workspace, patch] { workspace.edit({patch}); });
    }

    if (plan.scene.isGiven()) {
        menu.addSeparator();
        const auto [rows, cols] = dimensionsOf(cell.matrix.stage, plan.architecture().start);
        if (row && rows)
            addShapeActions(menu, workspace, *rows, entry.rows, cell.row);
        if (col && cols && !(row && cols == rows))
            addShapeActions(menu, workspace, *cols, entry.cols, cell.col);
    }
    menu.addSeparator();
    addHideActions(menu, workspace, cell);
    menu.addAction(workspace.view->page == matrixPage ? tr("Back to the page") : tr("Enlarge this matrix"), &workspace,
                   [&workspace] { workspace.view.toggleEnlarged(); });
    menu.addSeparator();
    Q_EMIT workspace.cellMenuOpening(&menu);
}

void toggleMaskCell(Workspace& workspace, const Cell& cell)
{
    const Cell mask{cell.matrix.place[Stage::Mask], cell.row, cell.col};
    if (workspace.document.plan().has(mask))
        workspace.edit({Edit::ofCell(mask, isAllowed(workspace.document.plan(), mask) ? 0 : 1)});
}

void releaseCell(Workspace& workspace, const Cell& cell)
{
    const Plan& plan = workspace.document.plan();
    const std::optional<int> index = editBehind(plan, cell);
    if (!index)
        return;
    const Edit& edit = plan.scene.edits[*index];
    if (edit.at.stage == Stage::Scale || (edit.rows.isSingle() && edit.cols.isSingle()))
        workspace.document.removeEdit(*index);
    else
        workspace.messages.refuse(tr("This cell is part of a wider edit (%1). Remove that under “Your edits”.")
                                      .arg(describe(plan, edit, workspace.results.hidden())));
}

void toggleHead(Workspace& workspace)
{
    const MatrixId output = workspace.view->head[Stage::Output];
    if (isSwitchedOff(workspace.document.plan(), output.place))
        workspace.document.apply(tr("Switch the head on"), [&](const Plan& plan) {
            return withSwitchedOn(plan, workspace.view.reached(output));
        });
    else
        workspace.edit({{output}});
}

} // namespace lab
