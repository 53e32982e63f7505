// The order in which Tab visits the window. Pages and their matrices are made late, so Qt's own order would put them
// after everything else.
#pragma once

#include <QList>

class QWidget;

namespace lab {

/// Moves the focus on, or back, through these regions. Returns whether anything took it.
bool moveFocus(const QList<QWidget*>& regions, bool forward);

} // namespace lab
