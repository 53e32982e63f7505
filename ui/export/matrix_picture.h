// A whole matrix laid out for a slide, with its colour scale and a key to its marks.
#pragma once

#include "ui/export/picture.h"
#include "ui/matrix/figure.h"

namespace lab {

/// The figure must have cells.
Picture matrixPicture(Figure figure, const QStringList& caption);

} // namespace lab
