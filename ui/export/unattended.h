// Exports with no window: the numbers are worked out on the spot.
#pragma once

#include "ui/export/exhibit.h"

namespace lab {

/// By its name in a scene file. Throws an Error that lists the names.
Page pageNamed(const QString& name);

/// Both throw an Error, and then leave any old file as it was. A page needs a QApplication.
void saveMatrix(const Trace& trace, const View& view, const MatrixId& id, const QString& path, int width);
void savePage(const Change& scene, const View& view, const QString& path, int width);

} // namespace lab
