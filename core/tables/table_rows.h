// Cuts text without brackets into rows of cells, without judging which are labels.
#pragma once

#include "core/tables/table_cells.h"

#include <optional>

namespace lab {

/// One row a line. A null `separator` is worked out from the text.
TextTable cutLines(QStringView text, QChar separator);

/// Nothing unless the text has a LaTeX matrix or table.
std::optional<TextTable> cutLatex(const QString& text);

} // namespace lab
