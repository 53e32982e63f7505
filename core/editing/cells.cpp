#include "core/editing/cells.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/explanation/origins.h"

namespace lab {
namespace {

using enum Stage;

/// The score, after the scale, at which a cell has this share of its row.
double rescaledForShare(const Sheet& sheet, const Cell& cell, double share)
{
    if (share < limits::smallestShare || share > 1 - limits::smallestShare)
        throw Error(tr("A share can be set from 0.001 to 0.999, because softmax never reaches 0 or 1. "
                       "For exactly 0, exclude the cell in the mask."));
    const Grid scores = sheet.grid(cell.matrix.place[Rescaled]);
    const Grid mask = sheet.grid(cell.matrix.place[Mask]);
    std::vector<double> others;
    for (int col = 0; col < scores.cols(); ++col) {
        if (col != cell.col && mask.rough(cell.row, col) != 0)
            others.push_back(scores.at(cell.row, col));
    }
    if (others.empty())
        throw Error(tr("This is the only allowed cell of its row, so its share is 1 whatever its score."));
    const double largest = std::ranges::max(others);
    double total = 0;
    for (const double score : others)
        total += std::exp(score - largest);
    return largest + std::log(total * share / (1 - share));
}

} // namespace

double valueUnder(const Plan& plan, const QList<Edit>& edits, const Cell& cell)
{
    const MatrixId& id = cell.matrix;
    double value = modelAllows(plan.architecture(), cell) ? 1 : 0;
    if (const TablePtr supplied = plan.overlay.supplied(id))
        value = (*supplied)(cell.row, cell.col);
    for (const Edit& edit : edits)
        value = edit.at.covers(id) ? edit.valueAt(cell.row, cell.col, value).value_or(value) : value;
    return value;
}

bool isAllowed(const Plan& plan, const Cell& mask)
{
    return valueUnder(plan, plan.scene.edits, mask) != 0;
}

double scaleOf(const Plan& plan, const HeadId& head)
{
    return valueUnder(plan, plan.scene.edits, {head[Scale]});
}

bool isSwitchedOff(const Plan& plan, const HeadId& head)
{
    return std::ranges::any_of(plan.overlay.editsOn(head[Output]), &Edit::switchesOff);
}

std::optional<Cell> settableCell(const Cell& cell)
{
    if (cell.matrix.stage == Totals)
        return std::nullopt;
    return cell.matrix.nature() == Nature::Derived ? Cell{cell.matrix.place[Scores], cell.row, cell.col} : cell;
}

Edit editFor(const Sheet& sheet, const Cell& cell, double value)
{
    const HeadId head = cell.matrix.place;
    const Stage stage = cell.matrix.stage;
    const std::optional<Cell> target = settableCell(cell);
    if (!target)
        throw Error(tr("A total is the sum of its row’s exponentials. Change a score or the mask instead."));

    if (*target == cell)
        return Edit::ofCell(cell, value);

    if (stage != Rescaled && sheet.value({head[Mask], cell.row, cell.col}) == 0)
        throw Error(tr("This cell is excluded, so it is 0 whatever its score. Allow it in the mask first."));
    if (stage == Exponentials && value <= 0)
        throw Error(tr("e raised to any score is above 0. For exactly 0, exclude the cell in the mask."));
    const double scale = sheet.value({head[Scale]});
    if (scale == 0)
        throw Error(tr("The scores are multiplied by 0, so no score changes this cell. Raise the multiplier first."));

    const double rescaled = stage == Shares ? rescaledForShare(sheet, cell, value)
        : stage == Exponentials             ? std::log(value) + sheet.shiftOf(head, cell.row)
                                            : value;
    const double score = rescaled / scale;
    if (std::abs(score) > limits::magnitude)
        throw Error(tr("That would take a score past the limit of 1,000,000 (10^6)."));
    const double stored = stage == Rescaled && scale == 1 ? score : shortestDecimal(static_cast<float>(score));
    if (stage == Shares && std::abs((stored - score) * scale) > 0.004) // moves a share by more than 0.001
        throw Error(tr("These scores are so large that float32 has no score that gives this share."));
    return Edit::ofCell(*target, stored);
}

} // namespace lab
