// Measuring and drawing short texts. Shaping text is most of the cost of a frame, so shaped texts are kept.
#pragma once

#include <QFont>
#include <QRectF>

class QPainter;

namespace lab {

/// The smallest 1, 2 or 5 times a power of ten that is at least `rough`: a step whose multiples make short labels.
double niceStep(double rough);

double textWidth(const QFont& font, const QString& text);
double widestLabel(const QStringList& labels, const QFont& font);

/// Draws one line of plain text, in the painter's font and pen. Text that is wider than `rect` ends in "…" if it
/// may be cut, and else sticks out.
void writeText(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& text,
               bool mayCut = false);

} // namespace lab
