// The recipes of the steps from the dot products to the shares.
#include "core/base/text.h"
#include "core/explanation/origins.h"
#include "core/explanation/recipe.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

using enum Stage;

// Divide

Table divisionOnPaper(const PaperStep& step)
{
    Table scores = step.operand(0) / step.model().divisor(step.id.place.layer);
    if (step.has(1))
        scores += step.operand(1);
    return scores;
}

Section explainDivision(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const Architecture& model = formulas.plan.architecture();
    const QString divisor = divisorText(model, cell.matrix.place.layer);
    Formula formula{formulas.term({entry.operands[0], cell.row, cell.col})};
    double score = valueOf(formula.front()) / model.divisor(cell.matrix.place.layer);
    if (!divisor.isEmpty())
        formula.push_back(signTerm("÷ " + divisor));
    if (entry.operands.size() > 1) {
        formula.insert(formula.end(), {signTerm("+"), guarded(formulas.term({entry.operands[1], cell.row, cell.col}))});
        score += valueOf(formula.back());
    }
    const QString heading = !divisor.isEmpty()
        ? (model.ownD > 0 ? tr("Scale by the model’s own d") : tr("Scale by the head size"))
        : entry.operands.size() > 1 ? tr("Add the position bias")
                                    : tr("Leave the dot product unscaled");
    return {.heading = heading, .equations = {formulas.equation(cell, formula, score)}};
}

NumpyText divisionInNumpy(const NumpyStep& step)
{
    QString rest;
    if (step.model.divideByRoot)
        rest += " / np.sqrt(" + QString::number(step.model.d()) + u')';
    if (step.model.divideByLayer)
        rest += " / " + num(step.id.place.layer + 1);
    if (step.operands.size() > 1)
        rest += " + " + step.operands[1];
    return {step.operands[0] + (rest.isEmpty() ? ".copy()" : rest)};
}

// Rescale

Table rescaleOnPaper(const PaperStep& step)
{
    return step.operand(0)(0, 0) * step.operand(1);
}

Section explainRescale(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const Formula formula{formulas.term({entry.operands[0]}), signTerm("×"),
                          guarded(formulas.term({entry.operands[1], cell.row, cell.col}))};
    return {.heading = tr("Multiply by your scale"), .equations = {formulas.equation(cell, formula, 0)}};
}

NumpyText rescaleInNumpy(const NumpyStep& step)
{
    return {step.operands.join(" * "),
            {"", "# " + tr("Softmax over the allowed cells. A row with none gets shares of 0.")}};
}

// Exponential

Table exponentialsOnPaper(const PaperStep& step)
{
    const Sheet& sheet = step.sheet;
    const HeadId head = step.id.place;
    const Grid scores = sheet.grid(head[Rescaled], step.job);
    const Grid mask = sheet.grid(head[Mask], step.job);
    Table powers(scores.rows(), scores.cols());
    const Blocks blocks{scores.rows(), 32};
    parallelFor(blocks.count(), 200.0 * static_cast<double>(powers.size()), step.job, [&](int block) {
        for (int row = blocks[block].first; row < blocks[block].end(); ++row) {
            const double shift = sheet.shiftOf(head, row); // only reads: both grids are made
            for (int col = 0; col < scores.cols(); ++col)
                powers(row, col) = mask.rough(row, col) != 0 ? std::exp(scores.at(row, col) - shift) : 0;
        }
    });
    return powers;
}

/// Nothing for a cell that the mask allows.
std::optional<Section> explainExclusion(const Formulas& formulas, const Cell& cell)
{
    const Cell mask{cell.matrix.place[Mask], cell.row, cell.col};
    if (formulas.sheet.value(mask) != 0)
        return std::nullopt;
    const Architecture& model = formulas.plan.architecture();
    return Section{.heading = tr("Leave it out"),
                   .sources = {{cellName(formulas.plan, mask), std::nullopt, mask}},
                   .note = isOutsideWindow(model, mask)
                       ? windowNote(model)
                       : tr("An excluded cell takes no part in the total, and its share is exactly 0. "
                            "A score of 0 is different: e^0 = 1, so it still gets a share.")};
}

Section explainExponential(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    if (const std::optional<Section> excluded = explainExclusion(formulas, cell))
        return *excluded;
    Section section{.heading = tr("Raise e to the score")};
    Formula formula{signTerm("e^("), formulas.term({entry.operands[0], cell.row, cell.col}), signTerm(")")};
    if (const double shift = formulas.sheet.shiftOf(cell.matrix.place, cell.row); shift != 0) {
        const Cell largest{entry.operands[0], cell.row, *formulas.sheet.largestScore(cell.matrix.place, cell.row)};
        formula.insert(formula.end() - 1, {signTerm("−"), guarded(formulas.term(largest))});
        section.note = formulas.shiftNote(shift);
    }
    section.equations = {formulas.equation(cell, formula, 0)};
    return section;
}

NumpyText exponentialsInNumpy(const NumpyStep& step)
{
    return {QString("np.exp(%1 - largest, where=%2, out=np.zeros_like(%1))").arg(step.operands[0], step.operands[1]),
            {QString("largest = %1.max(axis=1, keepdims=True, where=%2, initial=-np.inf)")
                 .arg(step.operands[0], step.operands[1])}};
}

// Total

Table totalsOnPaper(const PaperStep& step)
{
    return step.operand(0).rowwise().sum();
}

Section explainTotal(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    const MatrixId mask = cell.matrix.place[Mask];
    const Axis sources = formulas.plan.catalog.at(mask).cols;
    std::vector<int> cols;
    std::vector<double> powers;
    for (int col = 0; col < sources.size; ++col) {
        if (formulas.sheet.value({mask, cell.row, col}) != 0) {
            cols.push_back(col);
            powers.push_back(formulas.sheet.value({entry.operands[0], cell.row, col}));
        }
    }
    const auto addend = [&](int i) {
        return Addend{uniqueLabelAt(formulas.plan, sources, cols[i]),
                      {formulas.term({entry.operands[0], cell.row, cols[i]})}};
    };
    return {.heading = tr("Add the row’s exponentials"),
            .equations = {formulas.equation(cell, formulas.shortened(powers, addend), 0)}};
}

NumpyText totalsInNumpy(const NumpyStep& step)
{
    return {step.operands[0] + ".sum(axis=1, keepdims=True)"};
}

// Share

/// Already rounded, except where a row's shares are equal.
Table sharesOnPaper(const PaperStep& step)
{
    const Sheet& sheet = step.sheet;
    const HeadId head = step.id.place;
    const Grid powers = sheet.grid(head[Exponentials]);
    const Grid totals = sheet.grid(head[Totals]);
    const Table mask = sheet.grid(head[Mask]).roughTable();
    Table shares = powers.table();
    for (Index row = 0; row < shares.rows(); ++row) {
        const double total = totals.at(row, 0);
        if (total == 0)
            continue;
        if (shares.row(row) == shares.row(row).maxCoeff() * mask.row(row)) // equal shares stay fractions
            shares.row(row) = mask.row(row) / mask.row(row).sum();
        else if (keepsGivenShares(sheet, head, static_cast<int>(row))) // a rounded logarithm wouldn't give them back
            shares.row(row) = sheet.plan().scene.supplied(head[Shares])->row(row).unaryExpr([&](double share) {
                return roundDecimal(share, sheet.arithmetic().decimals);
            });
        else
            shares.row(row) = shares.row(row).unaryExpr(
                [&](double power) { return roundDecimal(power / total, sheet.arithmetic().decimals); });
    }
    return shares;
}

Section explainShare(const Formulas& formulas, const Cell& cell, const Entry& entry)
{
    if (const std::optional<Section> excluded = explainExclusion(formulas, cell))
        return *excluded;
    if (formulas.sheet.arithmetic().paper && keepsGivenShares(formulas.sheet, cell.matrix.place, cell.row))
        return {.heading = tr("Take the given share"),
                .equations
                = {formulas.equation(cell, Formula{formulas.inPlaceOf(cell, formulas.sheet.value(cell))}, 0)},
                .note = tr("Nothing has changed this row, so its shares stand as they were given.")};
    const Formula formula{formulas.term({entry.operands[0], cell.row, cell.col}), signTerm("÷"),
                          formulas.term({entry.operands[1], cell.row})};
    return {.heading = tr("Divide by the total"), .equations = {formulas.equation(cell, formula, 0)}};
}

NumpyText sharesInNumpy(const NumpyStep& step)
{
    return {QString("%1 / np.where(%2 > 0, %2, 1)").arg(step.operands[0], step.operands[1])};
}

} // namespace

const Recipe divisionRecipe{divisionOnPaper, explainDivision, divisionInNumpy};
const Recipe rescaleRecipe{rescaleOnPaper, explainRescale, rescaleInNumpy};
const Recipe exponentialRecipe{exponentialsOnPaper, explainExponential, exponentialsInNumpy};
const Recipe totalRecipe{totalsOnPaper, explainTotal, totalsInNumpy};
const Recipe shareRecipe{sharesOnPaper, explainShare, sharesInNumpy};

} // namespace lab
