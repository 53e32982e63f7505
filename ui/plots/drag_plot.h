// A plot whose points can be dragged. A drag is one undo step, and Esc takes it back.
#pragma once

#include "ui/document/workspace.h"
#include "ui/plots/plot.h"

#include <QKeyEvent>

namespace lab {

/// `Point` says which one is held.
template <class Point>
class DragPlot : public Plot {
protected:
    DragPlot(Workspace& workspace, const QString& spokenName, const QList<Stage>& tells)
        : Plot(workspace.results, spokenName, tells)
        , m_workspace(workspace)
    {
        setFocusPolicy(Qt::ClickFocus);
    }

    Workspace& workspace() const { return m_workspace; }
    const std::optional<Point>& dragged() const { return m_dragged; }

    void beginDrag(const Point& point)
    {
        m_dragged = point;
        m_workspace.document.beginDrag();
    }

    void mouseReleaseEvent(QMouseEvent*) override
    {
        if (std::exchange(m_dragged, std::nullopt))
            m_workspace.document.endDrag();
    }

    void keyPressEvent(QKeyEvent* event) override
    {
        if (event->key() == Qt::Key_Escape && std::exchange(m_dragged, std::nullopt))
            m_workspace.document.cancelDrag();
        else
            Plot::keyPressEvent(event);
    }

private:
    Workspace& m_workspace;
    std::optional<Point> m_dragged;
};

} // namespace lab
