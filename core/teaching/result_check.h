// Compares a student's own result for a matrix with the scene's, and finds the first cell that differs.
#pragma once

#include "core/tables/table_file.h"
#include "core/teaching/checking.h"

namespace lab {

struct ResultCheck {
    std::optional<Cell> difference; ///< the first in reading order; none if all agree
    QString message;                ///< it never holds the right number, which may be hidden
};

/// Each number is judged as an answer in a lesson is: exact or on paper, at the decimals that were typed. An excluded
/// score may be −inf. The trace is complete. Throws an Error if the table has another shape.
ResultCheck checkOwnResult(const Trace& trace, const MatrixId& id, LabelledTable table, const Job& job = {});

} // namespace lab
