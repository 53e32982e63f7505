// A training that can be watched: it plays, pauses and goes back, and puts each step's weights in the document.
#pragma once

#include "core/training/trainer.h"
#include "ui/document/side_job.h"

namespace lab {

/// All of a run is one undo step. It ends when anything else changes the scene.
class TrainingRun : public QObject {
    Q_OBJECT

public:
    /// Runs on another thread, so it holds only values.
    using TaskMaker = std::function<Task(const Plan& plan, int seed, const Job& job)>;

    TrainingRun(SceneDocument& document, Results& results, QObject* parent);

    /// Ends the run; the next one learns this.
    void setTask(TaskMaker maker);
    /// Shows the random start, from the same seed as before or from the next.
    void start(bool nextSeed = false);
    void play();
    void pause();
    void step();
    /// Goes to one of the recorded moments.
    void showMoment(int index);
    /// Unset: a rate that suits the task. The steps after the one in view were made at the old rate, and are forgotten.
    void setRate(std::optional<double> rate);
    /// A change that belongs to the run, and so doesn't end it.
    bool apply(const SceneDocument::Changer& changer);

    bool isPlaying() const { return m_playing; }
    /// Whether the moment in view is the last, and playing would go no further.
    bool isAtEnd() const;
    /// Null before the start.
    const Trainer* trainer() const { return m_trainer ? &*m_trainer : nullptr; }
    const std::vector<WeightsAtStep>& moments() const { return m_moments; }
    int momentInView() const { return m_inView; }
    int stepInView() const { return m_moments.empty() ? 0 : m_moments[m_inView].step; }
    std::optional<double> rate() const;
    /// Why the run couldn't start or go on.
    const QString& failure() const { return m_failure; }

Q_SIGNALS:
    void changed();

private:
    void end();
    void tick();
    void advance(int steps);
    void record(const Trainer& trainer, const WeightsAtStep& moment);
    void show(int index);
    void fail(const QString& message);
    bool hasLaterMoment() const { return m_inView + 1 < std::ssize(m_moments); }

    SceneDocument& m_document;
    const Results& m_results;
    TaskMaker m_maker;
    std::optional<Trainer> m_trainer; ///< at the last moment
    std::vector<WeightsAtStep> m_moments;
    int m_inView = 0;
    std::optional<int> m_seed;    ///< of the last start
    std::optional<double> m_rate; ///< unset: the task's own
    QString m_failure;
    bool m_playing = false;

    PlanPtr m_known; ///< the document's plan, as the run last left or saw it
    bool m_applying = false;
    int m_mergeKey = Document::neverMerges;
    QTimer m_timer;
    SideJob m_job;
};

} // namespace lab
