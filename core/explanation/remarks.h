// What there is to say about some rows of a head.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// "“the”", or "“the” and 3 more".
QString rowsInWords(const Plan& plan, const HeadId& head, const std::vector<int>& rows);

/// Says from which rows the largest score is subtracted; empty if from none.
QStringList shiftRemarks(const Sheet& sheet, const HeadId& head);

} // namespace lab
