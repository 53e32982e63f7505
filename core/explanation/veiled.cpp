#include "core/explanation/veiled.h"

#include "core/base/text.h"

namespace lab {
namespace {

void blank(Term& term)
{
    if (term.value)
        term = {"?", std::nullopt, term.cell};
}

/// Returns whether the term was hidden.
bool blankIfHidden(Term& term, const Veil& veil)
{
    const bool hidden = term.cell && term.value && veil.hides(*term.cell);
    if (hidden)
        blank(term);
    return hidden;
}

/// Subtotals and other numbers that are no cells go with any hidden number of their equation.
bool veilEquation(Equation& equation, const Veil& veil, bool resultHidden)
{
    bool any = blankIfHidden(equation.result, veil) || resultHidden;
    for (Addend& addend : equation.addends) {
        for (Term& term : addend.formula)
            any = blankIfHidden(term, veil) || any;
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

bool veilTable(std::vector<ShareRow>& table, const Veil& veil)
{
    bool any = false;
    for (Term ShareRow::* const column : {&ShareRow::score, &ShareRow::power, &ShareRow::share}) {
        bool hidden = false;
        for (ShareRow& row : table)
            hidden = blankIfHidden(row.*column, veil) || hidden;
        for (ShareRow& row : table) {
            if (hidden && !(row.*column).cell)
                blank(row.*column);
        }
        any = any || hidden;
    }
    return any;
}

} // namespace

Explanation veiled(Explanation explanation, const Cell& cell, const Veil& veil)
{
    const bool hidden = veil.hides(cell);
    if (hidden) {
        explanation.value = {"?"};
        explanation.wouldBe.reset();
        if (cell.matrix.stage == Stage::Mask) // its title and its table would both tell
            return {.title = titleOf(Stage::Mask), .value = explanation.value, .note = definitionOf(Stage::Mask)};
    }
    for (Section& section : explanation.sections) {
        bool any = veilTable(section.table, veil);
        for (Equation& equation : section.equations)
            any = veilEquation(equation, veil, hidden) || any;
        if (any && cell.matrix.scope() == Scope::Head) // notes about softmax quote scores and totals
            section.note.clear();
    }
    return explanation;
}

} // namespace lab
