// The small marks of a matrix, which the screen, exports and worksheets share.
#pragma once

#include "ui/matrix/figure.h"

class QPainter;
class QPen;

namespace lab {

/// The cross of an excluded cell, and the dot of an allowed one.
void paintCross(QPainter& painter, QPointF centre, double reach, const QColor& colour);
void paintDot(QPainter& painter, QPointF centre, double radius, const QColor& colour);
/// The corner of an edited cell.
void paintEditMark(QPainter& painter, const QRectF& cell, double size, const QColor& colour);

void paintHatchLines(QPainter& painter, const QRectF& rect, double spacing, const QPen& pen);
/// Fills a rectangle with the look of an excluded cell.
void paintHatching(QPainter& painter, const QRectF& rect);

/// A bar of colours in the middle of `line`, with the numbers at its ends. `exceeded`: some numbers lie beyond them.
void paintScale(QPainter& painter, const QRectF& line, Shading shading, double range, bool exceeded, int textPixels);
void paintMaskLegend(QPainter& painter, const QRectF& line, int textPixels);

} // namespace lab
