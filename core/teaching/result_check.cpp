#include "core/teaching/result_check.h"

#include "core/base/error.h"
#include "core/editing/cells.h"
#include "core/editing/placing.h"
#include "core/explanation/words.h"
#include "core/models/starting_values.h"
#include "core/teaching/code_mistakes.h"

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

Cell maskOf(const Cell& cell)
{
    return {cell.matrix.place[Stage::Mask], cell.row, cell.col};
}

std::optional<Cell> firstDifference(const Trace& trace, const MatrixId& id, const LabelledTable& table)
{
    constexpr std::size_t batch = 4096; // judging works the head on paper, so it is done for many cells at once
    const Grid exact = Sheet(trace, {}).grid(id);
    std::vector<Cell> cells;
    for (int row = 0; row < exact.rows(); ++row) {
        for (int col = 0; col < exact.cols(); ++col) {
            const Cell cell{id, row, col};
            const bool excluded = isExclusion(table.numbers(row, col)) && !isAllowed(trace.plan(), maskOf(cell));
            if (!excluded && !agreesAsComputed(table.numbers(row, col), exact.at(row, col), exact.largest()))
                cells.push_back(cell);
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

/// The advice on the first mistake of code that gives exactly these numbers, if any.
QString codeMistakeBehind(const Trace& trace, const MatrixId& id, const LabelledTable& table, const Job& job)
{
    for (const CodeMistake& mistake : codeMistakesFor(trace, id)) {
        bool fits = false;
        failureOf([&] { // a mistake that overflows is not theirs
            fits = !firstDifference(Trace::evaluate(withEdits(trace.plan(), mistake.edits).plan, &trace, job), id,
                                    table);
        });
        job.check();
        if (fits)
            return mistake.advice;
    }
    return {};
}

QString whyItDiffers(const Trace& trace, const Cell& cell, const LabelledTable& table, const Job& job)
{
    const MatrixId& id = cell.matrix;
    const Table& numbers = table.numbers;
    if (numbers.rows() == numbers.cols() && !firstDifference(trace, id, table.transposed()))
        return tr("Your numbers are right, but your rows and columns are swapped.");
    if (const QString advice = codeMistakeBehind(trace, id, table, job); !advice.isEmpty())
        return advice;
    if (isExclusion(numbers(cell.row, cell.col)))
        return tr("You excluded it, but the mask allows it.");

    constexpr int enoughToNameAMistake = 16;
    std::vector<Cell> row;
    for (int col = cell.col - (cell.col % enoughToNameAMistake);
         col < numbers.cols() && row.size() < enoughToNameAMistake; ++col) {
        if (!isExclusion(numbers(cell.row, col)))
            row.push_back({id, cell.row, col});
    }
    return judge(trace, row, typedAt(table, row)).message;
}

} // namespace

ResultCheck checkOwnResult(const Trace& trace, const MatrixId& id, LabelledTable table, const Job& job)
{
    const Plan& plan = trace.plan();
    const Entry entry = plan.catalog.at(id);
    if (id.stage == Stage::Mask) {
        table.numbers = plainMask(table.numbers, entry.rows.size, table.notices);
        table.typed.clear();
    } else if (id.stage != Stage::Dots && id.behind().stage != Stage::Scores) {
        checkNoExclusions(table.numbers);
    }
    if (table.numbers.rows() == entry.cols.size && table.numbers.cols() == entry.rows.size
        && std::min(entry.rows.size, entry.cols.size) == 1) // a vector is written either way
        table = table.transposed();
    if (table.numbers.rows() != entry.rows.size || table.numbers.cols() != entry.cols.size)
        throw Error(shapeMismatch(table.numbers, plan, id));
    for (Index at = table.typed.size(); at < table.numbers.size(); ++at)
        table.typed << (isExclusion(table.numbers.data()[at]) ? "-inf" : formatTyped(table.numbers.data()[at]));

    const std::optional<Cell> cell = firstDifference(trace, id, table);
    QStringList said{tr("That’s right: every number agrees, at the decimals that you gave.")};
    if (cell)
        said = {tr("The first cell that differs is %1, where you have %2.")
                    .arg(cellName(plan, *cell), typedAt(table, {*cell}).first().replace(u'-', u'−')),
                whyItDiffers(trace, *cell, table, job)};
    return {cell, (said + table.notices).join(u' ')};
}

} // namespace lab
