#include "ui/plots/points.h"

#include "ui/theme/theme.h"

namespace lab {

void paintPoint(QPainter& painter, QPointF centre, double radius, const QColor& colour, bool hollow)
{
    painter.setPen(QPen(hollow ? colour : theme().card, hollow ? 2 : 1.5));
    painter.setBrush(hollow ? theme().card : colour);
    painter.drawEllipse(centre, radius, radius);
}

void Labeller::write(QPointF point, double radius, const QString& whole, const QColor& colour, QFont::Weight weight)
{
    m_painter.setFont(fontOf(m_textPixels, weight));
    const QString text = m_painter.fontMetrics().elidedText(whole, Qt::ElideRight, 17 * m_textPixels);
    QRectF box(QPointF(), QFontMetricsF(m_painter.font()).size(0, text));
    for (const double extra : {2.0, 1.0 * px(16)}) {
        for (const QPointF way :
             {QPointF(1, -0.7), {-1, 0.7}, {1, 0.7}, {-1, -0.7}, {1, 0}, {-1, 0}, {0, -1}, {0, 1}}) {
            box.moveCenter(point
                           + QPointF(way.x() * ((box.width() / 2) + radius + extra),
                                     way.y() * ((box.height() / 2) + radius + extra + 2)));
            if (m_bounds.contains(box)
                && std::ranges::none_of(m_taken, [&](const QRectF& other) { return other.intersects(box); })) {
                m_taken << box;
                QColor ground = theme().card; // over small points and lines
                ground.setAlphaF(0.8F);
                m_painter.fillRect(box, ground);
                m_painter.setPen(colour);
                m_painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, text);
                return;
            }
        }
    }
}

} // namespace lab
