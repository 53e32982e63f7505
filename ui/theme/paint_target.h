// What a painter paints on: the screen takes short cuts that an enlarged picture or a document would show up.
#pragma once

#include <QPaintEngine>
#include <QPainter>

namespace lab {

/// SVG or PDF, rather than pixels.
inline bool isVector(const QPainter& painter)
{
    return painter.paintEngine()->type() != QPaintEngine::Raster;
}

/// Pixels at their natural size, level or turned on their side.
inline bool isLikeScreen(const QPainter& painter)
{
    const QTransform& transform = painter.deviceTransform();
    return !isVector(painter)
        && qFuzzyCompare(std::abs(transform.m11() + transform.m12()), painter.device()->devicePixelRatio());
}

/// Stretches a part of an image over a rectangle so that its pixels stay sharp, which in SVG and PDF they don't by
/// themselves.
void paintPixels(QPainter& painter, const QRectF& rect, const QImage& image, const QRectF& part);

} // namespace lab
