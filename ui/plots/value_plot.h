// The values as points, with the output among them. With up to two coordinates the points can be dragged.
#pragma once

#include "core/explanation/projection.h"
#include "ui/plots/drag_plot.h"
#include "ui/widgets/glide.h"

namespace lab {

class ValuePlot : public DragPlot<int> {
    Q_OBJECT

public:
    explicit ValuePlot(Workspace& workspace);

    /// How the points were projected, and whether they can be dragged.
    QString hint();
    QString howTo();
    QPointF pixelsOfValue(int index);
    QPointF pixelsOf(QPointF numbers);

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    /// Projects the snapshot's values. The projection and the axes hold still during a drag.
    bool project();
    QPointF pointOf(const Grid& outputs, int row) const;
    std::optional<int> valueAt(QPointF point);
    bool isFlat() const { return m_values.cols() <= 2; }

    Grid m_values;
    Projection m_projection;
    Table m_points; ///< values × 2
    Axes m_axes;
    Glide m_glide{*this}; ///< of the output
    bool m_heldStill = false;
};

} // namespace lab
