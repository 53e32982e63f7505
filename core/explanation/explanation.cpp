#include "core/explanation/explanation.h"

#include "core/base/ranking.h"
#include "core/base/text.h"
#include "core/explanation/formulas.h"
#include "core/explanation/origins.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

using enum Stage;

QString titleFor(const Sheet& sheet, const Cell& cell)
{
    const Plan& plan = sheet.plan();
    const Entry entry = plan.catalog.at(cell.matrix);
    const Stage stage = cell.matrix.stage;
    if (stage != Shares && stage != Mask)
        return cellName(plan, cell);
    const bool allowed = sheet.value({cell.matrix.place[Mask], cell.row, cell.col}) != 0;
    const QString sentence = !allowed ? tr("%1 may not read from %2")
        : stage == Mask               ? tr("%1 may read from %2")
                                      : tr("%1 reads from %2");
    return sentence.arg(nameAt(plan, entry.rows, cell.row), nameAt(plan, entry.cols, cell.col));
}

/// From the query and the key to the score that goes into softmax, as one section.
Section scoreSection(const Sheet& sheet, const Formulas& formulas, const Cell& cell)
{
    const Plan& plan = sheet.plan();
    const auto at = [&](Stage stage) { return Cell{cell.matrix.place[stage], cell.row, cell.col}; };

    std::vector<Stage> steps; // that rework the scores after the last one that is fixed
    std::optional<Cell> fixed;
    for (const MatrixId& form : plan.catalog.formsOf(cell.matrix.place[Scores])) {
        if (isFixed(plan, at(form.stage))) {
            fixed = at(form.stage);
            steps.clear();
        } else if (form.stage != Scores) {
            steps.push_back(form.stage);
        }
    }

    Section section;
    if (fixed) {
        section = {.heading = tr("Start from the score"), .sources = {formulas.term(*fixed)}};
        section.note = plan.overlay.editAt(*fixed) ? tr("You set this score.") : formulas.derive(*fixed).note;
    } else {
        const bool wasSet = isFixed(plan, at(Dots));
        section
            = wasSet ? Section{.heading = tr("Start from the dot product that was set")} : formulas.derive(at(Dots));
        section.foldable = true;
        // Where nothing divides the dots or is added to them, that line would only repeat the number.
        if (formulas.derive(at(Scores)).equations.front().addends.front().formula.size() > 1)
            steps.insert(steps.begin(), Scores);
        else if (wasSet)
            section.sources = {formulas.term(at(Dots))};
    }
    if (sheet.value({cell.matrix.place[Scale]}) != 1)
        steps.push_back(Rescaled);
    for (const Stage stage : steps)
        section.equations.push_back(formulas.derive(at(stage)).equations.front());
    return section;
}

/// The row's scores, exponentials and shares, with their totals.
Section softmaxTable(const Sheet& sheet, const Formulas& formulas, const Cell& cell, int mostRows)
{
    const HeadId head = cell.matrix.place;
    const Axis sources = sheet.plan().catalog.at(cell.matrix).cols;
    const auto at = [&](Stage stage, int col) { return Cell{head[stage], cell.row, col}; };

    std::vector<double> shares(sources.size);
    double total = 0;
    for (int col = 0; col < sources.size; ++col)
        total += shares[col] = sheet.value(at(Shares, col));
    std::vector<int> cols = listedOf(shares, mostRows);
    if (std::ranges::count(cols, cell.col) == 0)
        cols.back() = cell.col;

    Section section{.heading = tr("Raise e to each allowed score")};
    double otherPowers = sheet.value(at(Totals, 0));
    for (const int col : cols) {
        ShareRow row{uniqueLabelAt(sheet.plan(), sources, col), formulas.term(at(Rescaled, col)),
                     formulas.term(at(Exponentials, col)), formulas.shown(at(Shares, col)), col == cell.col};
        if (sheet.value(at(Mask, col)) == 0)
            row.power = {tr("excluded"), std::nullopt, at(Mask, col)};
        otherPowers -= row.power.value.value_or(0);
        shares[col] = 0;
        section.table.push_back(row);
    }
    if (const qint64 more = sources.size - std::ssize(cols); more > 0) {
        const double otherShares = std::reduce(shares.begin(), shares.end());
        section.table.push_back(
            {tr("%n more", nullptr, more), {}, formulas.number(otherPowers), formulas.share(otherShares)});
    }

    const Arithmetic arithmetic = sheet.arithmetic();
    const bool whole = !arithmetic.paper || std::abs(total - 1) < 1e-9 || total == 0;
    const QString sum = formatNumber(total, {.decimals = whole ? 0 : arithmetic.decimals});
    section.table.push_back({tr("total"), {}, formulas.term(at(Totals, 0)), {sum, total}});

    QStringList notes;
    const double shift = sheet.shiftOf(head, cell.row);
    section.powerHeading = shift != 0 ? tr("e^(s − max)") : titleOf(Exponentials);
    if (shift != 0)
        notes << formulas.shiftNote(shift);
    if (!whole)
        notes << tr("The rounded shares add up to %1, not 1.").arg(sum);
    section.note = notes.join(u' ');
    return section;
}

/// What a cell that an edit fixes would be without it.
std::optional<Term> unfixed(const Sheet& sheet, const Formulas& formulas, const Cell& cell, const Section& last)
{
    if (!last.equations.empty())
        return last.equations.back().result;
    if (cell.matrix.stage == Mask)
        return std::nullopt;
    double value = cell.matrix.stage == Scale ? 1 : 0;
    if (const TablePtr supplied = sheet.plan().overlay.supplied(cell.matrix))
        value = (*supplied)(cell.row, cell.col);
    else if (cell.matrix.nature() == Nature::Learned)
        value = shortestDecimal(sheet.trace().weights().original(cell.matrix, {cell.row, 1}, {cell.col, 1})(0, 0));
    return formulas.inPlaceOf(cell, value);
}

} // namespace

QString Equation::relation() const
{
    const auto hasRounded = [](const Addend& addend) { return std::ranges::any_of(addend.formula, &Term::rounded); };
    return std::ranges::any_of(addends, hasRounded) ? "≈" : "=";
}

std::vector<int> listedOf(const std::vector<double>& addends, int most)
{
    const bool few = std::ssize(addends) <= std::min(most, usualAddends);
    return largestFirst(std::ssize(addends), most, [&](int index) { return few ? 0 : std::abs(addends[index]); });
}

std::vector<MatrixId> neededToExplain(const Plan& plan, const MatrixId& id)
{
    std::vector<MatrixId> ids = plan.catalog.at(id).operands;
    ids.push_back(id);
    if (id.scope() == Scope::Head) {
        for (const StageInfo& info : allStages()) {
            if (info.scope == Scope::Head && plan.catalog.has(id.place[info.stage]))
                ids.push_back(id.place[info.stage]);
        }
    }
    std::erase_if(ids, [](const MatrixId& one) { return one.nature() == Nature::Learned; });
    return ids;
}

Explanation explain(const Sheet& sheet, const Cell& cell, int mostAddends)
{
    const Formulas formulas(sheet, mostAddends);
    const Stage stage = cell.matrix.stage;
    Explanation result{.title = titleFor(sheet, cell),
                       .value = formulas.shown(cell),
                       .note = definitionOf(stage),
                       .edit = sheet.plan().overlay.editAt(cell)};

    if (stage == Shares) {
        result.sections = {scoreSection(sheet, formulas, cell), softmaxTable(sheet, formulas, cell, mostAddends),
                           formulas.derive(cell)};
        result.note = tr("A share is computed for this input. It is not a learned weight.");
    } else if (stage == Mask) {
        Section effect = softmaxTable(sheet, formulas, cell, mostAddends);
        effect.heading = tr("What it does to the row");
        result.sections = {formulas.derive(cell), effect};
    } else if (stage == Rescaled) {
        result.sections = {scoreSection(sheet, formulas, cell)};
        result.sections.front().foldable = false;
    } else if (stage == Scores && sheet.plan().catalog.has(cell.matrix.place[Dots])
               && !sheet.plan().overlay.editAt({cell.matrix.place[Dots], cell.row, cell.col})) {
        result.sections = {formulas.derive({cell.matrix.place[Dots], cell.row, cell.col}), formulas.derive(cell)};
        // A long sum would push the division out of sight.
        result.sections.front().foldable = sheet.plan().architecture().headSize > usualAddends;
    } else {
        result.sections = {formulas.derive(cell)};
    }
    if (result.edit)
        result.wouldBe = unfixed(sheet, formulas, cell, result.sections.back());
    return result;
}

} // namespace lab
