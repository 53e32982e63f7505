#include "ui/matrix/marks.h"

#include "core/base/text.h"
#include "ui/theme/paint_target.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QPainterPath>

namespace lab {
namespace {

QString endOfScale(Shading shading, double range)
{
    if (range >= 1e5)
        return QString::number(range, 'g', 2);
    if (shading == Shading::Shares)
        return formatNumber(range, {.decimals = range < 0.01 ? 3 : 2, .trim = true});
    return formatNumber(range, {.decimals = range >= 10 ? 0 : range >= 1 ? 1 : 2});
}

} // namespace

void paintCross(QPainter& painter, QPointF centre, double reach, const QColor& colour)
{
    painter.setPen(QPen(colour, std::max(reach / 2.6, 1.0), Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre - QPointF(reach, reach), centre + QPointF(reach, reach));
    painter.drawLine(centre - QPointF(reach, -reach), centre + QPointF(reach, -reach));
}

void paintDot(QPainter& painter, QPointF centre, double radius, const QColor& colour)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(centre, radius, radius);
}

void paintEditMark(QPainter& painter, const QRectF& cell, double size, const QColor& colour)
{
    const QPointF corner = cell.topRight();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({corner, corner - QPointF(size, 0), corner + QPointF(0, size)}));
}

void paintHatchLines(QPainter& painter, const QRectF& rect, double spacing, const QPen& pen)
{
    QPainterPath lines;
    for (int step = 1; step * spacing < rect.width() + rect.height(); ++step) {
        const double reach = step * spacing;
        lines.moveTo(rect.topLeft() + QPointF(std::max(reach - rect.height(), 0.0), std::min(reach, rect.height())));
        lines.lineTo(rect.topLeft() + QPointF(std::min(reach, rect.width()), std::max(reach - rect.width(), 0.0)));
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.strokePath(lines, pen);
    painter.restore();
}

void paintHatching(QPainter& painter, const QRectF& rect)
{
    painter.fillRect(rect, theme().neutral);
    if (isLikeScreen(painter))
        painter.fillRect(rect, QBrush(theme().faint, Qt::BDiagPattern));
    else // a brush's pattern is made of pixels, which neither grow with a picture nor print well
        paintHatchLines(painter, rect, 8, QPen(theme().faint, 0.7, Qt::SolidLine, Qt::FlatCap));
}

void paintScale(QPainter& painter, const QRectF& line, Shading shading, double range, bool exceeded, int textPixels)
{
    const bool shares = shading == Shading::Shares;
    const QString end = endOfScale(shading, range);
    const QString high = (exceeded ? "≥" : "") + end;
    const QString low = shares ? "0" : (exceeded ? "≤−" : "−") + end;
    painter.setFont(fontOf(std::max(textPixels - 1, smallestText)));
    const double left = textWidth(painter.font(), low) + 5;
    const double right = textWidth(painter.font(), high) + 5;
    const double width = std::min(line.width() - left - right, 12.0 * textPixels);
    if (width < 14)
        return;

    const QRectF bar(line.center().x() + ((left - right - width) / 2), line.center().y() - (textPixels * 0.3), width,
                     textPixels * 0.6);
    QLinearGradient gradient(bar.topLeft(), bar.topRight());
    for (const double stop : {0.0, 0.5, 1.0})
        gradient.setColorAt(stop, shadeOf(shading, shares ? stop : (2 * stop) - 1, 1));
    painter.fillRect(bar, gradient);
    painter.setPen(theme().muted);
    writeText(painter, {bar.left() - left, line.top(), left, line.height()}, Qt::AlignLeft, low);
    writeText(painter, {bar.right(), line.top(), right, line.height()}, Qt::AlignRight, high);
}

void paintMaskLegend(QPainter& painter, const QRectF& line, int textPixels)
{
    painter.setFont(fontOf(std::max(textPixels - 1, smallestText)));
    const double symbol = textPixels;
    const auto widthOf = [&](const QString& text) { return symbol + textWidth(painter.font(), text); };
    const double allowed = widthOf(tr("allowed")) + 10;
    const double excluded = widthOf(tr("excluded"));
    const bool both = allowed + excluded <= line.width();
    double x = line.center().x() - (((both ? allowed : 0) + excluded) / 2);
    const auto word = [&](const QString& text) {
        painter.setPen(theme().muted);
        writeText(painter, {x + symbol, line.top(), line.width(), line.height()}, Qt::AlignVCenter, text);
    };
    if (both) {
        paintDot(painter, {x + 4, line.center().y()}, textPixels * 0.28, theme().muted);
        word(tr("allowed"));
        x += allowed;
    }
    if (excluded <= line.width()) {
        paintCross(painter, {x + 4, line.center().y()}, textPixels * 0.24, theme().text);
        word(tr("excluded"));
    }
}

} // namespace lab
