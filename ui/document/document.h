// The open scene: its undo history, its file, what is selected, and the latest numbers. Views repaint only from here.
#pragma once

#include "core/editing/changes.h"
#include "ui/document/evaluator.h"

#include <QUndoStack>

class QMenu;

namespace lab {

/// The pair of tokens that the selection is about.
struct Focus {
    int reader = 0;
    int source = 0;
    QList<int> moreReaders; ///< rows that were added to the selection
};

/// Which heads an edit made in the window applies to.
enum class Reach : std::uint8_t { Head, Layer, Model };

class Document : public QObject {
    Q_OBJECT

public:
    using Changer = std::function<Change(const Plan&)>;

    explicit Document(QObject* parent = nullptr);

    /// Changes to a scratch scene, such as a lesson's, aren't worth a prompt to save them.
    enum State : std::uint8_t { Saved, Unsaved, Scratch };

    /// Starts afresh, with no history.
    void open(const Change& scene, const QString& path = {}, State state = Saved);
    /// Throws an Error, and then nothing has changed.
    void save(const QString& path);
    const QString& path() const { return m_path; }
    /// A pin counts, though it is no undo step: it may hold the only copy of a scene.
    bool isModified() const;
    bool isScratch() const { return m_scratch; }
    /// From here on, changes to a scratch scene are the user's own work.
    void endScratch();
    /// The scene with its view, as a file would hold it.
    Scene sceneAsShown() const;
    QUndoStack& history() { return m_history; }

    /// The scene as it is now. The snapshot can lag behind it, and is null until the first numbers arrive.
    const Plan& plan() const { return *m_plan; }
    const PlanPtr& sharedPlan() const { return m_plan; }
    const Snapshot* snapshot() const { return m_snapshot ? &*m_snapshot : nullptr; }
    bool isCurrent() const { return m_snapshot && m_snapshot->now.trace().sharedPlan() == m_plan; }
    bool isEvaluating() const { return m_evaluator.isBusy(); }
    bool isBusy() const { return isEvaluating() || m_sideJobs > 0; }
    void countSideJobs(int more) { m_sideJobs += more; }
    /// Whether the numbers on screen have been out of date for long enough to be dimmed.
    bool isStale() const { return m_stale; }
    /// Stops the evaluation until the next change, or goes on with it.
    void setStopped(bool stopped);
    bool isStopped() const { return m_stopped; }

    /// Steps with the same key merge into one.
    static constexpr int neverMerges = -1;
    int newGesture() { return ++m_gesture; }

    /// One undo step. If `changer` throws an Error, the scene stays as it was and the user is told why.
    bool apply(const QString& label, const Changer& changer, int mergeKey = neverMerges);
    bool edit(QList<Edit> edits);
    bool setCell(const Cell& cell, double value);
    bool setCell(const Cell& cell, const QString& typed);
    void removeEdit(int index);
    bool changeSettings(const std::function<void(Settings&)>& adjust);

    /// Keystrokes merge into one undo step, and an edit dropped by one of them returns if the text does.
    bool type(const QString& text, const QString& secondText);
    void endTyping() { m_typingFrom.reset(); }

    /// Everything between these merges into one undo step.
    void beginDrag();
    void endDrag();
    void cancelDrag();
    bool isDragging() const { return m_dragFrom != nullptr; }

    Reach reach() const { return m_reach; }
    void setReach(Reach reach);
    /// A head's matrix, with "*" for whatever the reach covers.
    MatrixId reached(MatrixId id) const;

    const View& view() const { return m_view; }
    void changeView(const std::function<void(View&)>& adjust);
    /// The page to go back to from an enlarged matrix.
    Page lastPage() const { return m_lastPage; }
    void showHead(const HeadId& head);
    void select(const Cell& cell);
    /// Selects a row's largest share.
    void selectReader(int row);
    void toggleExtraReader(int row);
    const Focus& focus() const { return m_focus; }

    /// What the last action had to say; it lasts until the next change.
    const QString& refusal() const { return m_refusal; }
    const QStringList& notices() const { return m_notices; }
    void refuse(const QString& reason);
    void tell(const QString& notice);
    /// Returns whether the action succeeded. If it didn't, the user is told why.
    bool attempt(const std::function<void()>& action);
    /// Has everything that shows the document look again.
    void announce();

Q_SIGNALS:
    /// The scene, the view, the numbers or the messages have changed.
    void changed();
    /// What the pages paint has changed. An edit sends this only with its numbers, so that it costs one frame.
    void repaintDue();
    /// `what` is empty when the work has ended.
    void progressed(const QString& what, double fraction);
    /// A view asks the window to offer a download, and hears when one is done.
    void downloadWanted(const QString& model);
    void downloaded();
    /// The menu of a cell, whose parent is the cell's view, is being filled. The window may add to it.
    void cellMenuOpening(QMenu* menu);

private:
    class Swap;

    void markSaved();
    void push(const QString& label, const Change& change, int mergeKey);
    void setPlan(PlanPtr plan);
    void evaluate();
    void onPublished(const Snapshot& snapshot);
    void followSelection();

    QUndoStack m_history;
    QString m_path;
    bool m_scratch = false;
    std::shared_ptr<const Scene> m_savedPin;
    PlanPtr m_plan;
    View m_view;
    Page m_lastPage = Page::Overview;
    bool m_selectedByUser = false; ///< until then, the selection is chosen afresh for each text
    bool m_reselect = false;
    Focus m_focus;
    Reach m_reach = Reach::Head;
    std::optional<Snapshot> m_snapshot;

    PlanPtr m_dragFrom;
    bool m_dragStartedCurrent = false;
    PlanPtr m_typingFrom;
    int m_gesture = 0;

    QString m_refusal;
    QStringList m_notices;
    bool m_stale = false;
    bool m_stopped = false;
    int m_sideJobs = 0;
    QTimer m_staleTimer;
    Evaluator m_evaluator;
};

} // namespace lab
