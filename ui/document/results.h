// The latest numbers of the scene, whether they are out of date, and the work that is under way.
#pragma once

#include "ui/document/evaluator.h"

#include <QTimer>
#include <set>

namespace lab {

class Results : public QObject {
    Q_OBJECT

public:
    Results(const SceneDocument& document, ViewState& view);

    /// It can lag behind the scene, and is null until the first numbers arrive.
    const Snapshot* snapshot() const { return m_snapshot ? &*m_snapshot : nullptr; }
    bool isCurrent() const { return m_snapshot && m_snapshot->sharedPlan() == m_document.sharedPlan(); }
    /// Whether the numbers on screen have been out of date for long enough to be dimmed.
    bool isStale() const { return m_stale; }
    /// Colours and axes hold still meanwhile.
    bool isDragging() const { return m_document.isDragging(); }
    /// The largest share of a row of the head in view, or its first while that is unknown.
    Cell largestShareIn(int row) const;

    /// What the document hides, and what is locked.
    const HiddenCells& hidden() const { return m_hidden; }
    /// Hides what would give away an open question. That isn't work: no file holds it, and undo doesn't reveal it.
    void setLocked(const std::set<MatrixId>& matrices, bool quantities = false);

    bool isEvaluating() const { return m_evaluator.isBusy(); }
    bool isBusy() const { return isEvaluating() || m_sideJobs > 0; }
    /// Stops the evaluation until the next change, or goes on with it.
    void setStopped(bool stopped);
    bool isStopped() const { return m_stopped; }

Q_SIGNALS:
    /// What the views paint has changed. An edit sends this only with its numbers, so that it costs one frame.
    void changed();
    /// `what` is empty when the work has ended.
    void progressed(const QString& what, double fraction);

private:
    friend class SideJob;

    void follow();
    void evaluate();
    void take(const Snapshot& snapshot);
    void suggestSelection();
    /// Gives the snapshot the hidden cells and the focus, and the view too if it has the numbers for that.
    void updateSnapshot();

    const SceneDocument& m_document;
    ViewState& m_view;
    std::optional<Snapshot> m_snapshot;
    PlanPtr m_requested;
    std::set<MatrixId> m_locked;
    bool m_locksQuantities = false;
    HiddenCells m_hidden;
    bool m_suggesting = false;
    bool m_stale = false;
    bool m_stopped = false;
    int m_sideJobs = 0;
    QTimer m_staleTimer;
    Evaluator m_evaluator;
};

} // namespace lab
