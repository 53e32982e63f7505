#include "core/teaching/homework.h"

#include "core/base/error.h"
#include "core/editing/placing.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

QStringList typedAt(const LabelledTable& table, const std::vector<Cell>& cells)
{
    QStringList typed;
    for (const Cell& cell : cells)
        typed << table.typed[(cell.row * table.numbers.cols()) + cell.col];
    return typed;
}

/// Whether a number is the exact one, or one that a computer printed with more digits than float32 has.
bool agreesAsComputed(double theirs, double exact, double largest)
{
    const bool longerThanFloat = roundDecimal(theirs, 6) != theirs;
    return theirs == exact || (longerThanFloat && std::abs(theirs - exact) <= 1e-5 * std::max(largest, 1.0));
}

std::optional<Cell> firstDifference(const Trace& trace, const MatrixId& id, const LabelledTable& table)
{
    constexpr std::size_t batch = 4096; // judging works the head on paper, so it is done for many cells at once
    const Grid exact = Sheet(trace, {}).grid(id);
    std::vector<Cell> cells;
    for (int row = 0; row < exact.rows(); ++row) {
        for (int col = 0; col < exact.cols(); ++col) {
            if (!agreesAsComputed(table.numbers(row, col), exact.at(row, col), exact.largest()))
                cells.push_back({id, row, col});
        }
        if (cells.empty() || (cells.size() < batch && row + 1 < exact.rows()))
            continue;
        const std::vector<bool> right = whichAreRight(trace, cells, typedAt(table, cells));
        if (const auto wrong = std::ranges::find(right, false); wrong != right.end())
            return cells[wrong - right.begin()];
        cells.clear();
    }
    return std::nullopt;
}

} // namespace

HomeworkResult checkHomework(const Trace& trace, const MatrixId& id, LabelledTable table)
{
    const Plan& plan = trace.plan();
    const Entry entry = plan.catalog.at(id);
    if (table.numbers.rows() == entry.cols.size && table.numbers.cols() == entry.rows.size
        && std::min(entry.rows.size, entry.cols.size) == 1) // a vector is written either way
        table = table.transposed();
    if (table.numbers.rows() != entry.rows.size || table.numbers.cols() != entry.cols.size)
        throw Error(shapeMismatch(table.numbers, plan, id));
    for (Index at = table.typed.size(); at < table.numbers.size(); ++at)
        table.typed << formatTyped(table.numbers.data()[at]);

    const std::optional<Cell> cell = firstDifference(trace, id, table);
    if (!cell)
        return {.message = tr("That’s right: every number agrees, at the decimals that you gave.")};

    constexpr int enoughToNameAMistake = 16;
    std::vector<Cell> row;
    for (int col = cell->col - (cell->col % enoughToNameAMistake);
         col < entry.cols.size && row.size() < enoughToNameAMistake; ++col)
        row.push_back({id, cell->row, col});
    const Verdict verdict = judge(trace, row, typedAt(table, row));
    const QString theirs = typedAt(table, {*cell}).first();
    const QString where = tr("The first cell that differs is %1, where you have %2.")
                              .arg(cellName(plan, *cell), QString(theirs).replace(u'-', u'−'));
    if (entry.rows.size == entry.cols.size && !firstDifference(trace, id, table.transposed()))
        return {cell, where + u' ' + tr("Your numbers are right, but your rows and columns are swapped.")};
    return {cell, where + u' ' + verdict.message};
}

} // namespace lab
