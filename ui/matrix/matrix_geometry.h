// Where the parts and the cells of a figure are. Pure arithmetic, apart from painting.
#pragma once

#include "core/base/job.h"

#include <QRectF>

#include <optional>

namespace lab {

/// The room around the cells, in pixels. A part with no room isn't shown.
struct Frame {
    int title = 0;
    int colLabels = 0;
    int rowLabels = 0;
    int legend = 0;
    int textPixels = 13; ///< the size of the title and the labels

    static constexpr int margin = 4; ///< for the outlines around cells
    bool operator==(const Frame&) const = default;
};

class MatrixGeometry {
public:
    MatrixGeometry() = default;
    /// At zoom 1 the whole matrix fits, unless `leastCell` is larger. Zooming stops where a number has room.
    MatrixGeometry(QSizeF size, Frame around, int rows, int cols, double zoom = 1, QPointF wanted = {},
                   QSizeF leastCell = {0, 0});

    Frame frame;
    QRectF area; ///< where cells are seen
    QSizeF cell;
    QPointF scroll;

    QPointF largestScroll() const;
    bool isFullyZoomed() const;

    QRectF cellRect(int row, int col) const;
    QRectF rowRect(int row) const;
    QRectF colRect(int col) const;
    Span visibleRows() const;
    Span visibleCols() const;

    /// The cell under a point, with x as the column.
    std::optional<QPoint> cellAt(QPointF point) const;
    QPoint nearestCell(QPointF point) const;
    std::optional<int> rowLabelAt(QPointF point) const;
    std::optional<int> colLabelAt(QPointF point) const;
    /// The smallest move of the scroll position that brings a cell into view.
    QPointF scrollToShow(QPoint place) const;

private:
    QSizeF roomyCell() const { return QSizeF(5, 2.2) * frame.textPixels; }

    int m_rows = 0;
    int m_cols = 0;
};

} // namespace lab
