// The one painter of matrices, for any paint device.
#pragma once

#include "ui/matrix/heat_image.h"
#include "ui/matrix/matrix_geometry.h"

class QPainter;

namespace lab {

void paintFigure(QPainter& painter, const Figure& figure, const MatrixGeometry& geometry, HeatImage& image);

/// The room that a figure's labels need, at cells of that width.
int rowLabelWidth(const Figure& figure, int textPixels);
int colLabelHeight(const Figure& figure, double cellWidth, int textPixels);
/// Whether column labels stand side by side, rather than turned.
bool areColLabelsLevel(const Figure& figure, double cellWidth, int textPixels);

} // namespace lab
