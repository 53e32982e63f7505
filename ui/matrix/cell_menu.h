// What can be done to a cell, its row or its column.
#pragma once

#include "ui/document/workspace.h"

class QMenu;

namespace lab {

enum class MenuTarget : std::uint8_t { Cell, Row, Column, Matrix };

void fillCellMenu(QMenu& menu, Workspace& workspace, const Cell& cell, MenuTarget target);

/// Flips the mask at the place of a cell of any tokens × tokens matrix.
void toggleMaskCell(Workspace& workspace, const Cell& cell);
/// Removes the edit that fixes a cell, or the score behind it.
void releaseCell(Workspace& workspace, const Cell& cell);
/// Switches the head in view off or on, with whichever heads edits apply to.
void toggleHead(Workspace& workspace);

} // namespace lab
