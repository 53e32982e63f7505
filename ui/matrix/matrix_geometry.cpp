#include "ui/matrix/matrix_geometry.h"

#include <cmath>

namespace lab {
namespace {

Span visible(double scroll, double length, double cell, int count)
{
    const int first = std::min(static_cast<int>(scroll / cell), count);
    return {first, std::min(static_cast<int>(std::ceil(((scroll + length) / cell) - 1e-6)), count) - first};
}

} // namespace

MatrixGeometry::MatrixGeometry(QSizeF size, Frame around, int rows, int cols, double zoom, QPointF wanted,
                               QSizeF leastCell)
    : frame(around)
    , m_rows(rows)
    , m_cols(cols)
{
    const QPointF corner(frame.rowLabels + Frame::margin, frame.title + frame.colLabels + Frame::margin);
    const QSizeF room = size - QSizeF(corner.x() + Frame::margin, corner.y() + frame.legend + Frame::margin);
    area = QRectF(corner, room.expandedTo({1, 1}));

    const QSizeF fit
        = QSizeF(area.width() / std::max(cols, 1), area.height() / std::max(rows, 1)).expandedTo(leastCell);
    cell = (fit * zoom).boundedTo(fit.expandedTo(roomyCell()));
    scroll = {std::clamp(wanted.x(), 0.0, largestScroll().x()), std::clamp(wanted.y(), 0.0, largestScroll().y())};
}

QPointF MatrixGeometry::largestScroll() const
{
    const auto excess = [](double length) { return length < 0.5 ? 0 : length; };
    return {excess((cell.width() * m_cols) - area.width()), excess((cell.height() * m_rows) - area.height())};
}

bool MatrixGeometry::isFullyZoomed() const
{
    return cell.width() >= roomyCell().width() && cell.height() >= roomyCell().height();
}

QRectF MatrixGeometry::cellRect(int row, int col) const
{
    return {area.topLeft() + QPointF(col * cell.width(), row * cell.height()) - scroll, cell};
}

QRectF MatrixGeometry::rowRect(int row) const
{
    return {area.left(), cellRect(row, 0).top(), area.width(), cell.height()};
}

QRectF MatrixGeometry::colRect(int col) const
{
    return {cellRect(0, col).left(), area.top(), cell.width(), area.height()};
}

Span MatrixGeometry::visibleRows() const
{
    return visible(scroll.y(), area.height(), cell.height(), m_rows);
}

Span MatrixGeometry::visibleCols() const
{
    return visible(scroll.x(), area.width(), cell.width(), m_cols);
}

QPoint MatrixGeometry::nearestCell(QPointF point) const
{
    const QPointF inside = point - area.topLeft() + scroll;
    return {static_cast<int>(std::clamp(inside.x() / cell.width(), 0.0, std::max(m_cols - 1.0, 0.0))),
            static_cast<int>(std::clamp(inside.y() / cell.height(), 0.0, std::max(m_rows - 1.0, 0.0)))};
}

std::optional<QPoint> MatrixGeometry::cellAt(QPointF point) const
{
    return m_rows > 0 && m_cols > 0 && area.contains(point) ? std::optional(nearestCell(point)) : std::nullopt;
}

std::optional<int> MatrixGeometry::rowLabelAt(QPointF point) const
{
    const bool beside = frame.rowLabels > 0 && point.x() < area.left() && cellAt({area.center().x(), point.y()});
    return beside ? std::optional(nearestCell(point).y()) : std::nullopt;
}

std::optional<int> MatrixGeometry::colLabelAt(QPointF point) const
{
    const bool above = frame.colLabels > 0 && point.y() >= frame.title && point.y() < area.top()
        && cellAt({point.x(), area.center().y()});
    return above ? std::optional(nearestCell(point).x()) : std::nullopt;
}

QPointF MatrixGeometry::scrollToShow(QPoint place) const
{
    const QRectF target = cellRect(place.y(), place.x());
    return scroll
        + QPointF(std::min(target.left() - area.left(), std::max(target.right() - area.right(), 0.0)),
                  std::min(target.top() - area.top(), std::max(target.bottom() - area.bottom(), 0.0)));
}

} // namespace lab
