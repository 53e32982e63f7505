#include "core/explanation/origins.h"

namespace lab {

bool isFixed(const Plan& plan, const Cell& cell)
{
    return plan.overlay.editAt(cell) || plan.overlay.supplied(cell.matrix);
}

bool modelAllows(const Architecture& model, const Cell& mask)
{
    return model.readBy(mask.row, INT_MAX, mask.matrix.place).contains(mask.col);
}

bool isOutsideWindow(const Architecture& model, const Cell& mask)
{
    return !modelAllows(model, mask) && (mask.col < mask.row || !model.isCausal(mask.matrix.place.stack));
}

bool readsOnlyBackwards(const Plan& plan)
{
    const auto isOpened = [&](const MatrixId& mask) { return !plan.overlay.openedIn(mask).empty(); };
    return plan.architecture().causal
        && std::ranges::none_of(plan.catalog.expand({Stage::Mask, {Stack::Main, every, every}}), isOpened);
}

bool keepsGivenShares(const Sheet& sheet, const HeadId& head, int row)
{
    const TablePtr shares = sheet.plan().scene.supplied(head[Stage::Shares]);
    if (!shares || std::abs(shares->row(row).sum() - 1) > 1e-6 || sheet.value({head[Stage::Scale]}) != 1)
        return false;
    const Grid mask = sheet.grid(head[Stage::Mask]);
    for (int col = 0; col < shares->cols(); ++col) {
        const bool allowed = mask.rough(row, col) != 0;
        if (allowed != ((*shares)(row, col) > 0)
            || (allowed && sheet.plan().overlay.editAt({head[Stage::Scores], row, col})))
            return false;
    }
    return true;
}

} // namespace lab
