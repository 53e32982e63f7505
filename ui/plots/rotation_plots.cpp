#include "ui/plots/rotation_plots.h"

#include "ui/plots/points.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>

namespace lab {
namespace {

void paintArrow(QPainter& painter, const QLineF& line, const QColor& colour)
{
    const QPointF along = line.length() > 0
        ? (line.p2() - line.p1()) / line.length() * std::min<double>(px(13), line.length())
        : QPointF();
    const QPointF aside = QPointF(-along.y(), along.x()) * 0.45;
    painter.setPen(QPen(colour, px(3)));
    painter.drawLine(QLineF(line.p1(), line.p2() - along));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{{line.p2(), line.p2() - along + aside, line.p2() - along - aside}});
}

/// From one line round to another, counter-clockwise, as rotary positions turn.
void paintTurn(QPainter& painter, const QLineF& from, const QLineF& to, const QColor& colour)
{
    const QPointF radius(from.length(), from.length());
    painter.setPen(QPen(colour, 1.2, Qt::DotLine));
    painter.drawArc(QRectF(from.p1() - radius, from.p1() + radius), qRound(16 * from.angle()),
                    qRound(16 * from.angleTo(to)));
}

} // namespace

std::optional<PairedVectors> vectorsInFocus(const Snapshot* snapshot)
{
    const Sheet* sheet = snapshot ? snapshot->sheetToTell(queriesAndKeys) : nullptr;
    if (!sheet || !snapshot->isReady((*snapshot)[Stage::Dots]) || sheet->plan().architecture().headSize < 2)
        return std::nullopt;
    return PairedVectors(*sheet, {(*snapshot)[Stage::Dots], snapshot->reader(), snapshot->source()});
}

int pairInView(const View& view, const PairedVectors& vectors)
{
    return std::min(view.pair, vectors.pairs() - 1);
}

ArrowPlot::ArrowPlot(Workspace& workspace)
    : DragPlot(workspace, tr("One pair of the query and of the key, as arrows"), queriesAndKeys)
{
    setObjectName("arrows");
}

void ArrowPlot::paint(QPainter& painter, const Snapshot& snapshot)
{
    const std::optional<PairedVectors> vectors = vectorsInFocus(&snapshot);
    if (!vectors)
        return;
    const int pair = pairInView(snapshot.view, *vectors);
    const std::array arrows{vectors->arrow(Stage::Q, pair), vectors->arrow(Stage::K, pair)};
    if (!dragged()) {
        m_reach = 1e-3;
        for (const PairedVectors::Arrow& arrow : arrows)
            m_reach
                = std::max({m_reach, 1.2 * QLineF({}, arrow.before).length(), 1.2 * QLineF({}, arrow.after).length()});
    }
    const QRectF room = QRectF(rect()).adjusted(px(44), px(4), -px(6), -px(22));
    QRectF square(0, 0, std::min(room.width(), room.height()), std::min(room.width(), room.height()));
    square.moveCenter(room.center());
    m_axes = {{-m_reach, -m_reach, 2 * m_reach, 2 * m_reach}, square};
    m_axes.paintGrid(painter);

    const auto lineTo = [&](QPointF tip) { return QLineF(square.center(), m_axes.toPixels(tip)); };
    const QLineF query = lineTo(arrows[0].after);
    const double between = std::remainder(query.angleTo(lineTo(arrows[1].after)), 360);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accentSoft);
    painter.drawPie(QRectF(square.center() - QPointF(px(38), px(38)), QSizeF(px(76), px(76))),
                    qRound(16 * query.angle()), qRound(16 * between));

    Labeller labels(painter, rect(), px(14));
    for (const PairedVectors::Arrow& arrow : arrows) {
        const QColor colour = theme().titleColour(arrow.x.matrix.stage);
        const QLineF before = lineTo(arrow.before);
        if (vectors->frequency(pair) > 0 && arrow.position > 0)
            paintTurn(painter, before, lineTo(arrow.after), colour);
        painter.setPen(QPen(colour, 1.5, Qt::DashLine));
        painter.drawLine(before);
        paintArrow(painter, lineTo(arrow.after), colour);
        paintPoint(painter, before.p2(), px(5), colour, true);
        for (const QPointF tip : {arrow.before, arrow.after})
            labels.avoid(m_axes.toPixels(tip), px(6));
    }
    for (const PairedVectors::Arrow& arrow : arrows) {
        const QString name = &arrow == arrows.data() ? "q" : "k";
        const QColor colour = theme().titleColour(arrow.x.matrix.stage);
        labels.write(m_axes.toPixels(arrow.after), px(6), tr("%1 at %2").arg(name).arg(arrow.position), colour,
                     QFont::Bold);
        if (QLineF(m_axes.toPixels(arrow.before), m_axes.toPixels(arrow.after)).length() > px(14))
            labels.write(m_axes.toPixels(arrow.before), px(6), tr("%1 before").arg(name), colour, QFont::Normal);
    }
    labels.write(square.center(), px(8), formatNumber(std::abs(between), {.decimals = 0}) + u'°', theme().accentText,
                 QFont::DemiBold);
}

void ArrowPlot::mousePressEvent(QMouseEvent* event)
{
    const std::optional<PairedVectors> vectors = vectorsInFocus(ready());
    if (!vectors || event->button() != Qt::LeftButton || !results().isCurrent())
        return;
    for (const Stage stage : {Stage::Q, Stage::K}) {
        const PairedVectors::Arrow arrow = vectors->arrow(stage, pairInView(ready()->view, *vectors));
        if (QLineF(event->position(), m_axes.toPixels(arrow.before)).length() < px(14)) {
            beginDrag(arrow);
            workspace().view.select(arrow.x);
            return;
        }
    }
}

void ArrowPlot::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = m_axes.toRoundNumbers(event->position());
    if (const std::optional<PairedVectors::Arrow>& arrow = dragged())
        workspace().edit({Edit::ofCell(arrow->x, point.x()), Edit::ofCell(arrow->y, point.y())});
}

DistancePlot::DistancePlot(const Results& results) : Plot(results, tr("The score against distance"), queriesAndKeys)
{
    setObjectName("distances");
}

void DistancePlot::paint(QPainter& painter, const Snapshot& snapshot)
{
    constexpr int mostPoints = 400;
    const std::optional<PairedVectors> vectors = vectorsInFocus(&snapshot);
    if (!vectors)
        return;
    const int own = vectors->distance();
    const int farthest = std::max(2 * std::abs(own), 32);
    const int nearest = own < 0 ? -farthest : 0;
    QPolygonF whole;
    QPolygonF part;
    for (int distance = nearest; distance <= farthest; distance += 1 + ((farthest - nearest) / mostPoints)) {
        const Eigen::RowVectorXd parts = vectors->scorePartsAt(distance);
        whole << QPointF(distance, parts.sum());
        part << QPointF(distance, parts[pairInView(snapshot.view, *vectors)]);
    }
    const QRectF bounds = QPolygonF(whole + part).boundingRect();
    const double margin = std::max(bounds.height() * 0.08, 1e-3);
    const Axes axes{bounds.adjusted(0, -margin, 0, margin), QRectF(rect()).adjusted(px(44), px(4), -px(12), -px(38))};
    axes.paintGrid(painter, 1);
    painter.setPen(theme().muted);
    writeText(painter, QRectF(axes.pixels.left(), 0, axes.pixels.width(), height()), Qt::AlignHCenter | Qt::AlignBottom,
              tr("places from the key to the query"));
    const bool crowded = whole.size() > 100; // wide lines would be a smear, and many times as slow
    for (QPolygonF* line : {&part, &whole}) {
        std::ranges::transform(*line, line->begin(), [&](QPointF point) { return axes.toPixels(point); });
        painter.setPen(line == &whole ? QPen(theme().accentText, crowded ? 1 : 2.5)
                                      : QPen(theme().muted, crowded ? 1 : 1.5, Qt::DashLine));
        painter.drawPolyline(*line);
    }
    paintPoint(painter, axes.toPixels({1.0 * own, vectors->scorePartsAt(own).sum()}), px(6), theme().accentText, false);
}

} // namespace lab
