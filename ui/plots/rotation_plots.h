// The pictures of the Rotation page: one pair of q and of k as arrows, and their score against distance.
#pragma once

#include "core/analysis/rotation.h"
#include "ui/plots/drag_plot.h"

namespace lab {

/// The matrices whose numbers these pictures tell.
inline const QList<Stage> queriesAndKeys{Stage::Q,        Stage::K,        Stage::QNormed, Stage::KNormed,
                                         Stage::QRotated, Stage::KRotated, Stage::Dots};

/// For the reader and the source in focus. Nothing while they are hidden, or if they have no pair.
std::optional<PairedVectors> vectorsInFocus(const Snapshot* snapshot);
int pairInView(const View& view, const PairedVectors& vectors);

/// Dashed before turning, where their tips can be dragged, and solid after it.
class ArrowPlot : public DragPlot<PairedVectors::Arrow> {
    Q_OBJECT

public:
    explicit ArrowPlot(Workspace& workspace);

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Axes m_axes;
    double m_reach = 1;
};

class DistancePlot : public Plot {
    Q_OBJECT

public:
    explicit DistancePlot(const Results& results);

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
};

} // namespace lab
