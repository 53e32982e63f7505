// Keeps one table of effects up to date off the GUI thread, and hands over its cells as they finish.
#pragma once

#include "core/analysis/effects.h"
#include "ui/document/side_job.h"

namespace lab {

class EffectRun : public QObject {
    Q_OBJECT

public:
    struct Question {
        PlanPtr plan;
        EffectTarget target;
        HeadId head;
        std::optional<int> row; ///< of that head's mask; without one, all the heads of its stack are measured

        bool operator==(const Question&) const = default;
    };

    EffectRun(const SceneDocument& document, Results& results);

    /// Starts to measure, unless this was the last question. `trace` is the complete trace of its plan.
    void ask(const Question& question, const Trace& trace);
    /// Stops until another question is asked, and keeps what has been measured.
    void stop();
    /// Stops, and has unfinished work start again when it is next asked for.
    void suspend();

    bool isAbout(const PlanPtr& plan) const { return m_question.plan == plan; }
    bool isRunning() const { return m_state == Running; }
    bool isStopped() const { return m_state == Stopped; }
    /// The answer so far to the last question.
    const Effects& effects() const { return m_effects; }
    /// The same, with earlier answers in the cells that have no new one yet.
    const Effects& latest() const { return m_latest; }

Q_SIGNALS:
    void advanced();

private:
    enum State : std::uint8_t { Idle, Running, Stopped, Finished };

    void take(const Effects& effects);

    const SceneDocument& m_document;
    Question m_question;
    State m_state = Idle;
    Effects m_effects;
    Effects m_latest;
    SideJob m_job; ///< last, so that its thread ends before the rest goes
};

} // namespace lab
