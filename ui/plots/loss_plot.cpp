#include "ui/plots/loss_plot.h"

#include "ui/theme/theme.h"

#include <QPainter>

namespace lab {

LossPlot::LossPlot(const Results& results) : Plot(results, tr("The loss after each step"))
{
    setObjectName("trainLoss");
}

void LossPlot::present(const std::vector<double>& losses, int step, const QString& note)
{
    m_losses = losses;
    m_step = step;
    m_note = note;
    update();
}

void LossPlot::paint(QPainter& painter, const Snapshot&)
{
    constexpr double leastSteps = 50;
    const Theme& t = theme();
    painter.setFont(fontOf(px(13)));
    painter.setPen(t.muted);
    const double highest = (m_losses.empty() ? 2 : std::max(std::ranges::max(m_losses), 0.01)) * 1.08;
    const Axes axes{{0, 0, std::max(static_cast<double>(m_losses.size()), leastSteps), highest},
                    QRectF(rect()).adjusted(px(highest < 1000 ? 36 : 60), px(8), -px(16), -px(36))};
    axes.paintGrid(painter, 1);
    painter.setPen(t.muted);
    painter.drawText(QRectF(axes.pixels.left(), 0, axes.pixels.width(), height()), Qt::AlignHCenter | Qt::AlignBottom,
                     tr("step"));

    if (m_losses.empty()) {
        const QRectF room = axes.pixels.adjusted(px(16), 0, -px(16), 0);
        const QTextOption centred(Qt::AlignCenter);
        painter.setFont(fontOf(px(13)));
        painter.fillRect(painter.boundingRect(room, m_note, centred).adjusted(-6, -4, 6, 4), t.card);
        painter.drawText(room, m_note, centred);
        return;
    }

    QPolygonF curve;
    for (const double loss : m_losses)
        curve << axes.toPixels({static_cast<double>(curve.size()), loss});
    painter.setPen(QPen(t.control, 2));
    painter.drawPolyline(curve.mid(m_step));
    painter.setPen(QPen(t.accentText, 2.5));
    painter.drawPolyline(curve.mid(0, m_step + 1));
    painter.setPen(QPen(t.card, 1.5));
    painter.setBrush(t.accentText);
    painter.drawEllipse(curve[m_step], px(5), px(5));
}

} // namespace lab
