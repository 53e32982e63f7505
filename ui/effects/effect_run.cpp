#include "ui/effects/effect_run.h"

namespace lab {

EffectRun::EffectRun(const SceneDocument& document, Results& results) : m_document(document), m_job(results, nullptr)
{
    // A new scene gets the processor at once.
    connect(&document, &Document::changed, this, [this] {
        if (!isAbout(m_document.sharedPlan()))
            suspend();
    });
}

void EffectRun::ask(const Question& question, const Trace& trace)
{
    if (question == m_question && m_state != Idle)
        return;
    if (!m_question.plan || m_question.plan->model != question.plan->model || m_question.head != question.head)
        m_latest = {};
    m_question = question;
    m_state = Running;
    m_effects = {};
    m_job.run(
        [this, question, trace](const Job& job) {
            const EffectListener onBatch
                = [this](const Effects& effects) { m_job.post([this, effects] { take(effects); }); };
            return [this,
                    effects = question.row
                        ? cellEffects(trace, question.head, *question.row, question.target, job, onBatch)
                        : headEffects(trace, question.head.stack, question.target, job, onBatch)] {
                m_state = Finished;
                take(effects);
            };
        },
        [this](const QString& failure) {
            m_state = Stopped;
            m_document.messages().refuse(failure);
            Q_EMIT advanced();
        });
}

void EffectRun::take(const Effects& effects)
{
    const Table earlier = m_latest.changes;
    m_effects = m_latest = effects;
    if (earlier.rows() == effects.changes.rows() && earlier.cols() == effects.changes.cols() && m_state != Finished)
        m_latest.changes = effects.changes.array().isNaN().select(earlier, effects.changes);
    Q_EMIT advanced();
}

void EffectRun::stop()
{
    m_job.cancel();
    if (m_state == Running)
        m_state = Stopped;
}

void EffectRun::suspend()
{
    m_job.cancel();
    if (m_state != Finished)
        m_state = Idle;
}

} // namespace lab
