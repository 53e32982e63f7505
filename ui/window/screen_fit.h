// Keeps a window, with its frame, within the part of the screen that panels leave free.
#pragma once

#include <QWidget>

namespace lab {

/// The nearest geometry whose frame lies within `available`.
QRect fittedInto(QRect geometry, const QMargins& frame, const QRect& available);

/// Shows a window, and fits it once the window manager has given it its frame.
void showOnScreen(QWidget& window);

} // namespace lab
