// A plain table of numbers in a text file: one row a line.
#pragma once

#include "core/base/matrix.h"

#include <QString>

namespace lab {

/// Cells are parted by semicolons or tabs (then a comma is a decimal comma), or else by commas, or else by spaces.
/// Throws an Error with the line and the cause.
Table parseTable(const QString& text);
Table loadTable(const QString& path);

} // namespace lab
