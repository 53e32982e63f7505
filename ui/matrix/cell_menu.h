// What can be done to a cell, its row or its column.
#pragma once

#include "ui/document/document.h"

class QMenu;

namespace lab {

enum class MenuTarget : std::uint8_t { Cell, Row, Column };

void fillCellMenu(QMenu& menu, Document& document, const Cell& cell, MenuTarget target);

/// Flips the mask at the place of a cell of any tokens × tokens matrix.
void toggleMaskCell(Document& document, const Cell& cell);
/// Removes the edit that fixes a cell, or the score behind it.
void releaseCell(Document& document, const Cell& cell);
/// Switches the head in view off or on, with whichever heads edits apply to.
void toggleHead(Document& document);
/// Gives the selected matrix the whole page, or goes back.
void toggleEnlarged(Document& document);

} // namespace lab
