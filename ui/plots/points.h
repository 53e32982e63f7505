// Points in a plot, and their labels.
#pragma once

#include <QPainter>

namespace lab {

void paintPoint(QPainter& painter, QPointF centre, double radius, const QColor& colour, bool hollow);

/// Puts labels beside their points, wherever there is a free place.
class Labeller {
public:
    Labeller(QPainter& painter, const QRectF& bounds, int textPixels)
        : m_painter(painter)
        , m_bounds(bounds)
        , m_textPixels(textPixels)
    {
    }

    void avoid(const QRectF& rect) { m_taken << rect; }
    void avoid(QPointF point, double radius) { avoid({point - QPointF(radius, radius), QSizeF(2, 2) * radius}); }
    void write(QPointF point, double radius, const QString& whole, const QColor& colour, QFont::Weight weight);

private:
    QPainter& m_painter;
    QRectF m_bounds;
    int m_textPixels;
    QList<QRectF> m_taken;
};

} // namespace lab
