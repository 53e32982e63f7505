#include "ui/document/survey_job.h"

namespace lab {
namespace {

const Trace* traceForSurvey(const Snapshot& snapshot)
{
    return snapshot.view.weighted ? snapshot.traceToTell({Stage::Shares, Stage::Mask, Stage::V, Stage::Wo})
                                  : snapshot.traceToTell({Stage::Shares, Stage::Mask});
}

} // namespace

SurveyJob::SurveyJob(Results& results, QObject* parent) : QObject(parent), m_job(new SideJob(results, this))
{
}

bool SurveyJob::isAllowedFor(const Snapshot& snapshot)
{
    return traceForSurvey(snapshot) != nullptr;
}

bool SurveyJob::keepCurrent(const Snapshot& snapshot, const HeadSurvey::Options& options)
{
    const Trace* trace = traceForSurvey(snapshot);
    if (!trace) {
        m_job->cancel();
        m_survey.reset();
        return false;
    }
    // Parts are shared only from the front, so the last one stands for them all.
    const HeadId lastLayer{options.stack, snapshot.plan().architecture().layersOf(options.stack) - 1};
    const Trace::Part last = trace->partOf(lastLayer[Stage::Result]);
    if (!last)
        return false;
    const auto [row, col] = options.cell.value_or(std::pair{-1, -1});
    QVariantList question{static_cast<int>(options.stack), options.focus, options.weighted, options.folded, row, col};
    std::ranges::copy(options.hiddenColumns, std::back_inserter(question));
    m_job->runIfNew(last, question, [this, trace = *trace, options, previous = m_survey](const Job& job) {
        const auto survey = std::make_shared<const HeadSurvey>(HeadSurvey::of(trace, options, previous.get(), job));
        return [this, survey, plan = trace.sharedPlan()] {
            m_survey = survey;
            m_surveyed = plan;
            Q_EMIT finished();
        };
    });
    const bool current = m_survey && m_survey->options == options && m_survey->layers.back().part == last;
    if (current) // a text can change without changing a number
        m_surveyed = snapshot.sharedPlan();
    return current;
}

const HeadSurvey* SurveyJob::surveyOfText(const Snapshot& snapshot) const
{
    const Plan& plan = snapshot.plan();
    const bool fits = m_survey && m_survey->options.stack == snapshot.view.head.stack && m_surveyed->hasTokensOf(plan);
    return fits ? m_survey.get() : nullptr;
}

} // namespace lab
