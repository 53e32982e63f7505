#include "core/explanation/without_hidden.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

void blank(Term& term)
{
    if (term.value)
        term = {"?", std::nullopt, term.cell};
}

/// Returns whether the term was hidden.
bool blankIfHidden(Term& term, const HiddenCells& hidden)
{
    const bool isHidden = term.cell && term.value && hidden.hides(*term.cell);
    if (isHidden)
        blank(term);
    return isHidden;
}

/// Subtotals and other numbers that are no cells go with any hidden number of their equation.
bool blankEquation(Equation& equation, const HiddenCells& hidden, bool resultHidden)
{
    bool any = blankIfHidden(equation.result, hidden) || resultHidden;
    for (Addend& addend : equation.addends) {
        for (Term& term : addend.formula)
            any = blankIfHidden(term, hidden) || any;
    }
    if (!any)
        return false;
    if (!equation.result.cell)
        blank(equation.result);
    for (Addend& addend : equation.addends) {
        addend.subtotal = addend.subtotal.isEmpty() ? QString() : "?";
        for (Term& term : addend.formula) {
            if (!term.cell)
                blank(term);
        }
    }
    return true;
}

bool blankTable(std::vector<ShareRow>& table, const HiddenCells& hidden)
{
    bool any = false;
    for (Term ShareRow::* const column : {&ShareRow::score, &ShareRow::power, &ShareRow::share}) {
        bool isHidden = false;
        for (ShareRow& row : table)
            isHidden = blankIfHidden(row.*column, hidden) || isHidden;
        for (ShareRow& row : table) {
            if (isHidden && !(row.*column).cell)
                blank(row.*column);
        }
        any = any || isHidden;
    }
    return any;
}

} // namespace

Explanation withoutHidden(Explanation explanation, const Cell& cell, const HiddenCells& hidden)
{
    const bool isHidden = hidden.hides(cell);
    if (isHidden) {
        explanation.value = {"?"};
        explanation.wouldBe.reset();
        if (cell.matrix.stage == Stage::Mask) // its title and its table would both tell
            return {.title = titleOf(Stage::Mask), .value = explanation.value, .note = definitionOf(Stage::Mask)};
    }
    for (Section& section : explanation.sections) {
        bool any = blankTable(section.table, hidden);
        for (Term& source : section.sources)
            blankIfHidden(source, hidden);
        for (Equation& equation : section.equations)
            any = blankEquation(equation, hidden, isHidden) || any;
        if (any)
            explanation.wouldBe.reset();
        if (any && cell.matrix.scope() == Scope::Head) // notes about softmax quote scores and totals
            section.note.clear();
    }
    return explanation;
}

void checkNothingIsHidden(const HiddenCells& hidden)
{
    if (hidden.quantities
        || std::ranges::any_of(hidden.matrices, [](const auto& entry) { return entry.second.locked; }))
        throw Error(tr("This would give the answer away. Answer the question first."));
    if (!hidden.isEmpty())
        throw Error(tr("This would tell the hidden numbers. Reveal them first."));
}

QString describe(const Plan& plan, const Edit& edit, const HiddenCells& hidden)
{
    const bool tells
        = std::ranges::any_of(plan.catalog.expand(edit.at), [&](const MatrixId& id) { return hidden.hides(id); });
    return tells ? tr("a change to %1").arg(titleOf(edit.at.stage)) : describe(plan, edit);
}

} // namespace lab
