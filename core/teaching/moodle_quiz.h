// Worksheets as numerical questions in Moodle's XML format.
#pragma once

#include "core/teaching/worksheet.h"

namespace lab {

/// A question for each result of each sheet, in a category for its kind.
QByteArray moodleQuiz(const std::vector<Worksheet>& worksheets);

} // namespace lab
