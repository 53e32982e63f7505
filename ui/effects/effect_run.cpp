#include "ui/effects/effect_run.h"

namespace lab {

EffectRun::EffectRun(const SceneDocument& document, Results& results) : Measuring(results)
{
    // A new scene gets the processor at once.
    connect(&document, &Document::changed, this, [this, &document] {
        if (!isAbout(document.sharedPlan()))
            suspend();
    });
    connect(this, &Measuring::failed, &document.messages(), &Messages::refuse);
}

void EffectRun::ask(const Question& question, const Trace& trace)
{
    if (question == m_question && !isIdle())
        return;
    if (!m_question.plan || m_question.plan->model != question.plan->model || m_question.head != question.head)
        m_latest = {};
    m_question = question;
    m_effects = {};
    start([this, question, trace](const Job& job) {
        const EffectListener tell = [this](const Effects& effects) { hand([this, effects] { take(effects); }); };
        tell(question.row ? cellEffects(trace, question.head, *question.row, question.target, job, tell)
                          : headEffects(trace, question.head.stack, question.target, job, tell));
    });
}

void EffectRun::take(const Effects& effects)
{
    const Table earlier = m_latest.changes;
    m_effects = m_latest = effects;
    if (earlier.rows() == effects.changes.rows() && earlier.cols() == effects.changes.cols()
        && effects.measured() < effects.wanted)
        m_latest.changes = effects.changes.array().isNaN().select(earlier, effects.changes);
}

} // namespace lab
