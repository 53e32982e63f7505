// Keeps a survey of all heads in step with the snapshot.
#pragma once

#include "core/analysis/head_survey.h"
#include "ui/document/side_job.h"

namespace lab {

class SurveyJob : public QObject {
    Q_OBJECT

public:
    SurveyJob(Results& results, QObject* parent);

    /// Not while any shares are hidden: the means and the rankings would tell them.
    static bool isAllowedFor(const Snapshot& snapshot);

    /// Starts a survey if the one at hand isn't of this snapshot, and returns whether it is.
    bool keepCurrent(const Snapshot& snapshot, const HeadSurvey::Options& options);
    /// The latest, which may be of an earlier scene, or null.
    const std::shared_ptr<const HeadSurvey>& survey() const { return m_survey; }
    /// The same, unless it is of another model, stack or text.
    const HeadSurvey* surveyOfText(const Snapshot& snapshot) const;

Q_SIGNALS:
    void finished();

private:
    SideJob* m_job;
    std::shared_ptr<const HeadSurvey> m_survey;
    PlanPtr m_surveyed;
};

} // namespace lab
