// Explanations and edits in words, without the numbers that are hidden or that would give a hidden one away.
#pragma once

#include "core/explanation/explanation.h"

namespace lab {

Explanation withoutHidden(Explanation explanation, const Cell& cell, const HiddenCells& hidden);

/// For what would tell every number, such as a script or an answer key. Throws an Error that says what to do first.
void checkNothingIsHidden(const HiddenCells& hidden);

/// An edit of a hidden matrix is told without its cells and its number.
QString describe(const Plan& plan, const Edit& edit, const HiddenCells& hidden);

} // namespace lab
