// Tells a table's numbers from the title, the labels and the notes around them.
#pragma once

#include "core/tables/table_cells.h"

namespace lab {

/// Leaves in the rows only the cells that should be numbers, and says what it assumed about any number. Throws an Error
/// where a line could as well be labels as numbers.
void takeOutLabels(TextTable& table);

/// Undoes what an export adds: the apostrophe that keeps a label from being a formula, and a repeated token's position.
QStringList asLabels(const Cells& cells);

} // namespace lab
