#include "ui/plots/wave_plot.h"

#include "core/engine/operations.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace lab {

void WavePlot::paint(QPainter& painter, const Snapshot& snapshot)
{
    constexpr int mostCurves = 4;
    constexpr int mostPositions = 40;
    const Theme& t = theme();
    const Grid positions = snapshot.grid(snapshot[Stage::Position]);
    const bool sines = snapshot.plan().architecture().positions == Positions::Sinusoidal;
    const int start = snapshot.plan().architecture().firstPosition;
    const std::optional<Cell>& selection = snapshot.view.selection;
    const int chosen = selection && selection->matrix.scope() == Scope::Text ? selection->col : 0;
    const int firstCurve = std::min(chosen, positions.cols() - 1) / mostCurves * mostCurves;
    const int curves = std::min(mostCurves, positions.cols() - firstCurve);
    const int reader = snapshot.reader();
    const int first = std::clamp(reader - (mostPositions / 2), 0, std::max(positions.rows() - mostPositions, 0));
    const int count = std::min(positions.rows(), mostPositions);

    double reach = sines || positions.largest() == 0 ? 1 : 0;
    for (int row = first; row < first + count; ++row) {
        for (int col = firstCurve; col < firstCurve + curves; ++col)
            reach = std::max(reach, std::abs(positions.rough(row, col)));
    }
    reach = std::max(reach, 1e-3) * 1.15;
    const Axes axes{{first - 0.2, -reach, std::max(count - 1, sines ? 6 : 1) + 0.4, 2 * reach},
                    QRectF(rect()).adjusted(px(44), px(24), -px(10), -px(38))};
    painter.fillRect(
        QRectF(axes.toPixels({1.0 * reader, 0}).x() - px(7), axes.pixels.top(), px(14), axes.pixels.height()),
        t.accentSoft);
    axes.paintGrid(painter, 1);
    painter.setPen(t.muted);
    painter.drawText(QRectF(axes.pixels.left(), 0, axes.pixels.width(), height()), Qt::AlignHCenter | Qt::AlignBottom,
                     start > 0 ? tr("place in the text, which begins at position %1").arg(start)
                               : tr("position in the text"));

    // Told apart by their dashes: the hues are taken by signs, shares, Q, K and V.
    constexpr std::array dashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine};
    const int dot = px(count > 12 ? 3 : 4.5);
    double legendX = axes.pixels.left();
    for (int curve = 0; curve < curves; ++curve) {
        const int col = firstCurve + curve;
        const QColor colour = col == chosen ? t.accentText : t.muted;
        QPolygonF line;
        const int samples = sines ? qRound(std::min(axes.pixels.width() / 3, axes.numbers.width() * 10)) : count - 1;
        for (int sample = 0; sample <= samples; ++sample) {
            const double x = first + (sines ? (axes.numbers.width() - 0.2) * sample / samples : sample);
            line << axes.toPixels(
                {x, sines ? positionWave(start + x, col, positions.cols()) : positions.rough(qRound(x), col)});
        }
        painter.setPen(QPen(colour, 2, dashes[curve], Qt::FlatCap));
        painter.drawPolyline(line);
        painter.drawLine(QLineF(legendX, px(9), legendX + px(24), px(9)));
        const QString name = (curves > 3 && curve > 0 ? QString("%1") : tr("coordinate %1")).arg(col);
        painter.drawText(QPointF(legendX + px(30), px(13)), name);
        legendX += px(46) + painter.fontMetrics().horizontalAdvance(name);

        painter.setPen(QPen(t.card, 1.5));
        painter.setBrush(colour);
        for (int row = first; row < first + count; ++row)
            painter.drawEllipse(axes.toPixels({1.0 * row, positions.rough(row, col)}), dot, dot);
    }
}

} // namespace lab
