// The rule that no number is dropped silently: whatever a reader didn't take from a text is looked through here.
#pragma once

#include "core/tables/table_cells.h"

namespace lab {

/// Says what else in the text holds a number; empty if nothing does. Throws an Error if that is another table.
QString noticeOnWhatIsLeftOut(QStringView text, const TextTable& table);

} // namespace lab
