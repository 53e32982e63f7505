// Which cells a scene or its model settles outright, so that no formula makes them.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// Whether an edit sets the cell, or the scene gives its matrix.
bool isFixed(const Plan& plan, const Cell& cell);

/// Whether the model's own mask allows a cell, before any starting values and edits.
bool modelAllows(const Architecture& model, const Cell& mask);
/// Whether a sliding window is the one reason why it doesn't.
bool isOutsideWindow(const Architecture& model, const Cell& mask);

/// Whether no row of the text reads a later one, whatever the edits.
bool readsOnlyBackwards(const Plan& plan);

/// Whether a row's shares are the very ones that the scene gives: they total 1, and nothing has changed them since.
bool keepsGivenShares(const Sheet& sheet, const HeadId& head, int row);

} // namespace lab
