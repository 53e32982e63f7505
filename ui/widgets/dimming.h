// How a picture on a card shows that its numbers are old.
#pragma once

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QPainter>

namespace lab {

/// Fades what has been painted. Painting at an opacity looks alike, but then Qt waits for its thread pool at every
/// stroke, just when a pass has the cores.
inline void dim(QPainter& painter, const QRect& rect)
{
    QColor wash = theme().card;
    wash.setAlphaF(static_cast<float>(1 - staleOpacity));
    painter.fillRect(rect, wash);
}

} // namespace lab
