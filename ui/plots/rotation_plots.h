// The pictures of the Rotation page: one pair of q and of k as arrows, and their score against distance.
#pragma once

#include "core/analysis/rotation.h"
#include "ui/document/workspace.h"
#include "ui/plots/plot.h"

namespace lab {

/// The matrices whose numbers these pictures tell.
inline const QList<Stage> queriesAndKeys{Stage::Q,        Stage::K,        Stage::QNormed, Stage::KNormed,
                                         Stage::QRotated, Stage::KRotated, Stage::Dots};

/// For the reader and the source in focus. Nothing while they are hidden, or if they have no pair.
std::optional<PairedVectors> vectorsInFocus(const Snapshot* snapshot);
int pairInView(const View& view, const PairedVectors& vectors);

/// Dashed before turning, where their tips can be dragged, and solid after it.
class ArrowPlot : public Plot {
    Q_OBJECT

public:
    explicit ArrowPlot(Workspace& workspace);

    const Axes& axes() const { return m_axes; }

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    Workspace& m_workspace;
    Axes m_axes;
    double m_reach = 1;
    std::optional<PairedVectors::Arrow> m_dragged;
};

class DistancePlot : public Plot {
    Q_OBJECT

public:
    explicit DistancePlot(const Results& results);

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
};

} // namespace lab
