// Keeps one table of effects up to date off the GUI thread, and hands over its cells as they finish.
#pragma once

#include "core/analysis/effects.h"
#include "ui/document/measuring.h"

namespace lab {

class EffectRun : public Measuring {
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

    bool isAbout(const PlanPtr& plan) const { return m_question.plan == plan; }
    /// The answer so far to the last question.
    const Effects& effects() const { return m_effects; }
    /// The same, with earlier answers in the cells that have no new one yet.
    const Effects& latest() const { return m_latest; }

private:
    void take(const Effects& effects);

    Question m_question;
    Effects m_effects;
    Effects m_latest;
};

} // namespace lab
