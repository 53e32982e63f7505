#include "ui/matrix/hide_actions.h"

#include "core/base/text.h"

namespace lab {

void hideMatrix(Workspace& workspace, const MatrixId& id)
{
    HiddenCells hidden = workspace.document.hidden();
    hidden.hide(id);
    workspace.document.setHidden(tr("Hide %1").arg(titleOf(id.stage)), hidden);
}

void reveal(Workspace& workspace, const Cell& cell, Reveal extent)
{
    if (!workspace.document.plan().has(cell))
        return;
    if (workspace.results.hidden().locks(cell.matrix)) {
        workspace.messages.refuse(
            tr("This number would give the answer away. It appears once the question is answered."));
        return;
    }
    const Entry entry = workspace.document.plan().catalog.at(cell.matrix);
    const HiddenCells::Block cells{extent == Reveal::Whole ? Range() : Range::only(cell.row),
                                   extent == Reveal::Cell ? Range::only(cell.col) : Range()};
    HiddenCells hidden = workspace.document.hidden();
    hidden.reveal(cell.matrix, cells, entry.rows.size, entry.cols.size);
    workspace.document.setHidden(tr("Reveal %1").arg(titleOf(cell.matrix.stage)), hidden);
}

std::optional<Cell> nextHidden(const Plan& plan, const HiddenCells& hidden, const MatrixId& id, int fromRow)
{
    if (!hidden.hides(id) || !plan.catalog.has(id))
        return std::nullopt;
    const Entry entry = plan.catalog.at(id);
    for (int row = 0; row < entry.rows.size; ++row) {
        for (int col = 0; col < entry.cols.size; ++col) {
            if (const Cell cell{id, (fromRow + row) % entry.rows.size, col}; hidden.hides(cell))
                return cell;
        }
    }
    return std::nullopt;
}

} // namespace lab
