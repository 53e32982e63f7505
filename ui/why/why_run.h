// Keeps the answer to "why?" up to date off the GUI thread: for the scene's text, or for all its pairs.
#pragma once

#include "core/analysis/pairs.h"
#include "ui/document/measuring.h"

namespace lab {

class WhyRun : public Measuring {
    Q_OBJECT

public:
    explicit WhyRun(Results& results) : Measuring(results) {}

    /// Goes on from what has been measured of the same plan. `trace` is complete.
    void ask(const Trace& trace, bool withWords);
    bool isAbout(const PlanPtr& plan) const { return m_asked == plan; }
    /// The latest, which may be of an earlier plan.
    const std::optional<Why>& why() const { return m_why; }
    /// Why that one has no patches, or nothing.
    const QString& mismatch() const { return m_mismatch; }

private:
    PlanPtr m_asked;
    bool m_withWords = false;
    std::optional<Why> m_why;
    QString m_mismatch;
};

class PairsRun : public Measuring {
    Q_OBJECT

public:
    explicit PairsRun(Results& results) : Measuring(results) {}

    /// Goes on with the next pair, unless the scene has changed in more than its own texts and target.
    void ask(const Trace& trace);
    /// Null until they have been checked.
    const PreparedPairs* pairs() const { return m_pairs.get(); }
    /// Of the pairs so far.
    const std::optional<PairsSummary>& summary() const { return m_summary; }
    bool isAbout(const Plan& plan) const;

private:
    PlanPtr m_asked;
    std::shared_ptr<const PreparedPairs> m_pairs;
    std::vector<Why> m_answers;
    std::optional<PairsSummary> m_summary;
};

} // namespace lab
