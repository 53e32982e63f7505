// Hiding a matrix, and revealing it by cell, by row or whole.
#pragma once

#include "ui/document/workspace.h"

namespace lab {

enum class Reveal : std::uint8_t { Cell, Row, Whole };

/// Each is one undo step.
void hideMatrix(Workspace& workspace, const MatrixId& id);
/// What an open question locks stays hidden, and the user is told why.
void reveal(Workspace& workspace, const Cell& cell, Reveal extent);
/// The first hidden cell of a matrix in reading order, beginning with that row.
std::optional<Cell> nextHidden(const Plan& plan, const HiddenCells& hidden, const MatrixId& id, int fromRow);

} // namespace lab
