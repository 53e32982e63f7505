#include "core/explanation/formulas.h"

#include "core/base/text.h"
#include "core/explanation/origins.h"
#include "core/explanation/recipe.h"
#include "core/explanation/words.h"

#include <numeric>

namespace lab {
namespace {

using enum Stage;

Term printed(double value, NumberStyle style)
{
    const bool rounded
        = !style.fractions && std::abs(roundDecimal(value, style.decimals) - value) > 1e-13 * std::abs(value);
    return {formatNumber(value, style), value, std::nullopt, rounded};
}

} // namespace

Term guarded(Term term)
{
    if (term.text.startsWith(u'−'))
        term.text = u'(' + term.text + u')';
    return term;
}

Formulas::Formulas(const Sheet& sheet, int mostAddends)
    : sheet(sheet)
    , plan(sheet.plan())
    , decimals(sheet.arithmetic().paper ? sheet.arithmetic().decimals : std::max(sheet.arithmetic().decimals, 3))
    , m_mostAddends(mostAddends)
{
}

Term Formulas::rounded(double value) const
{
    return printed(value, {.decimals = decimals});
}

Term Formulas::inPlaceOf(const Cell& cell, double value) const
{
    NumberStyle style = sheet.styleOf(cell.matrix);
    style.decimals = decimals;
    style.share = false;
    return printed(value, style);
}

Term Formulas::term(const Cell& cell) const
{
    Term result = inPlaceOf(cell, sheet.value(cell));
    result.cell = cell;
    return result;
}

Term Formulas::shown(const Cell& cell) const
{
    Term result = term(cell);
    const Stage stage = cell.matrix.stage;
    if (stage == Mask)
        result.text = valueOf(result) != 0 ? tr("allowed") : tr("excluded");
    else if ((stage == Shares || stage == Exponentials)
             && sheet.value({cell.matrix.place[Mask], cell.row, cell.col}) == 0)
        result.text = "0";
    else if (stage == Shares && !result.text.contains(u'/'))
        result.text = formatNumber(valueOf(result), {.decimals = decimals, .share = true});
    return result;
}

QString Formulas::shiftNote(double shift) const
{
    return tr("The largest, %1, is subtracted first, which changes no share.")
        .arg(formatNumber(shift, {.decimals = decimals}));
}

Term Formulas::number(double value) const
{
    if (!sheet.arithmetic().paper)
        return rounded(value);
    const int more = std::max(2 * decimals, decimals + 5);
    return printed(roundDecimal(value, more), {.decimals = more, .trim = true});
}

Term Formulas::share(double value) const
{
    return sheet.arithmetic().paper ? number(value) : printed(value, {.decimals = decimals, .share = value > 0});
}

Term Formulas::name(const MatrixId& id, int index, bool isRow) const
{
    const Entry entry = plan.catalog.at(id);
    const QString label = uniqueLabelAt(plan, isRow ? entry.rows : entry.cols, index);
    return {titleOf(id.stage) + u'[' + (isRow ? label : tr("column %1").arg(label)) + u']', std::nullopt,
            isRow ? Cell{id, index, 0} : Cell{id, 0, index}};
}

Equation Formulas::equation(const Cell& cell, std::vector<Addend> addends, double computed) const
{
    Equation result{std::move(addends), isFixed(plan, cell) ? inPlaceOf(cell, computed) : term(cell)};
    if (sheet.arithmetic().paper && !sheet.isWorkedOnPaper(cell.matrix))
        result.addends.front().formula.front().rounded = true; // the engine's operands had more digits
    return result;
}

Equation Formulas::equation(const Cell& cell, Formula formula, double computed) const
{
    return equation(cell, std::vector<Addend>{{.formula = std::move(formula)}}, computed);
}

std::vector<Addend> Formulas::shortened(const std::vector<double>& values,
                                        const std::function<Addend(int)>& addend) const
{
    std::vector<Addend> addends;
    std::vector<double> rest = values;
    for (const int index : listedOf(values, m_mostAddends)) {
        addends.push_back(addend(index));
        rest[index] = 0;
    }
    if (const qint64 more = std::ssize(values) - std::ssize(addends); more > 0)
        addends.push_back({tr("%n more", nullptr, more), {number(std::reduce(rest.begin(), rest.end()))}});
    if (addends.empty())
        addends.push_back({tr("nothing"), {{"0", 0}}});
    return addends;
}

Section Formulas::derive(const Cell& cell) const
{
    const Entry entry = plan.catalog.at(cell.matrix);
    // A supplied matrix is made by no formula. The recipes of a mask and a constant speak for supplied ones too.
    const bool given = plan.overlay.supplied(cell.matrix) && entry.operation != Operation::OwnMask
        && entry.operation != Operation::Constant;
    return recipeOf(given ? Operation::Given : entry.operation).explain(*this, cell, entry);
}

} // namespace lab
