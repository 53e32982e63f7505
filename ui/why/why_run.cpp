#include "ui/why/why_run.h"

namespace lab {

void WhyRun::ask(const Trace& trace, bool withWords)
{
    if (isAbout(trace.sharedPlan()) && (m_withWords || !withWords) && !isIdle())
        return;
    m_asked = trace.sharedPlan();
    m_withWords = withWords;
    start([this, trace, withWords, known = m_why && m_why->plan == m_asked ? m_why : std::nullopt](const Job& job) {
        Why why = known ? *known : beginWhy(trace, job);
        std::optional<Trace> compared;
        QString mismatch;
        if (!trace.plan().scene.comparedText.isEmpty())
            mismatch = failureOf([&] { compared = compareTexts(why, trace, job); });
        job.check();
        const auto tell = [&] {
            hand([this, why, mismatch] {
                m_why = why;
                m_mismatch = mismatch;
            });
        };
        tell();
        if (withWords)
            measureWords(why, trace, job, tell);
        if (compared)
            measurePatches(why, trace, *compared, job, tell);
        tell();
    });
}

bool PairsRun::isAbout(const Plan& plan) const
{
    return m_asked && withPair(m_asked->scene, {}) == withPair(plan.scene, {});
}

void PairsRun::ask(const Trace& trace)
{
    if (isAbout(trace.plan()) && !isIdle())
        return;
    if (!isAbout(trace.plan())) {
        m_asked = trace.sharedPlan();
        m_pairs.reset();
        m_answers.clear();
        m_summary.reset();
    }
    start([this, trace, known = m_pairs, done = m_answers](const Job& job) {
        const auto pairs = known ? known : std::make_shared<const PreparedPairs>(preparePairs(trace.plan(), job));
        hand([this, pairs] { m_pairs = pairs; });
        std::vector<Why> answers = done;
        while (answers.size() < pairs->plans.size()) {
            answers.push_back(answerPair(*pairs, answers.size(), trace, job));
            hand([this, answer = answers.back(), summary = PairsSummary::of(answers)] {
                m_answers.push_back(answer);
                m_summary = summary;
            });
        }
    });
}

} // namespace lab
