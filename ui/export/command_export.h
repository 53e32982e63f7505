// Exports with no window: the numbers are worked out on the spot.
#pragma once

#include "ui/export/exportable.h"
#include "ui/pages/page_stack.h"

namespace lab {

/// What the command line asks of an export, over what the scene's view has.
struct ExportWishes {
    std::optional<MatrixId> matrix;
    std::optional<QString> page;
    bool paper = false;
    bool words = false;
    std::optional<int> decimals;
    bool forPrograms = false; ///< the file is read by other programs, so it is rounded only on request
};

/// Throws an Error if the scene has no such page.
View viewToExport(const Plan& plan, const ExportWishes& wishes);

/// Throws an Error, and then leaves any old file as it was.
void saveMatrix(const Trace& trace, const View& view, const MatrixId& id, const QString& path, int width);

} // namespace lab
