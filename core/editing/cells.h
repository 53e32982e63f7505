// Single cells and the edits on them: what they leave there, and which edit gives a cell a value.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// A mask cell, or the scale, as the scene's edits leave it. Neither needs an evaluation.
bool isAllowed(const Plan& plan, const Cell& mask);
double scaleOf(const Plan& plan, const HeadId& head);
/// The same under other edits.
double valueUnder(const Plan& plan, const QList<Edit>& edits, const Cell& cell);

bool isSwitchedOff(const Plan& plan, const HeadId& head);

/// The cell that changes when a user touches this one: a share or an exponential is reached through its score.
std::optional<Cell> settableCell(const Cell& cell);
/// The edit that gives a cell this value. Throws an Error that says why, where no edit does.
Edit editFor(const Sheet& sheet, const Cell& cell, double value);

} // namespace lab
