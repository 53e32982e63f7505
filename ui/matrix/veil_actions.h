// Hiding a matrix, and revealing it by cell, by row or whole.
#pragma once

#include "ui/document/document.h"

namespace lab {

enum class Reveal : std::uint8_t { Cell, Row, Whole };

void hideMatrix(Document& document, const MatrixId& id);
/// What an open question locks stays hidden, and the user is told why.
void reveal(Document& document, const Cell& cell, Reveal extent);
/// The first hidden cell of a matrix in reading order, beginning with that row.
std::optional<Cell> nextHidden(const Document& document, const MatrixId& id, int fromRow);

} // namespace lab
