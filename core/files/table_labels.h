// Tells a table's numbers from the title, the labels and the notes around them.
#pragma once

#include "core/files/table_cells.h"

#include <QStringList>

namespace lab {

struct TableLabels {
    QStringList rows;
    QStringList cols;
};

/// Leaves only the cells that should be numbers. Throws an Error where a line could be labels or numbers.
TableLabels takeOutLabels(TextRows& table);

} // namespace lab
