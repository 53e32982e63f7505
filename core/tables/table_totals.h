// The Total and Mean rows and columns that people add to a table.
#pragma once

#include "core/tables/table_cells.h"

namespace lab {

bool namesATotal(QStringView label);

/// Takes out each row or column that has such a label and does sum up the others. Either way a notice names it.
void takeOutTotals(TextTable& table);

} // namespace lab
