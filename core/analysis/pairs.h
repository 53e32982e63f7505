// The same question for many pairs of texts: their mean, and how much they disagree.
#pragma once

#include "core/analysis/why.h"

namespace lab {

/// A table with the columns text, compared_text, token and versus. Throws an Error that names the line and the cause.
QList<TextPair> parsePairs(const QString& table);
QList<TextPair> loadPairs(const QString& path);

/// The scene with this pair as its texts and target. Its edits stay at their positions.
Scene withPair(Scene scene, const TextPair& pair);

struct PreparedPairs {
    std::vector<PlanPtr> plans;
    bool oneLength = true;     ///< only then can tokens be averaged
    QString notice;            ///< about tokens that may lack their leading space
    QList<TextPair> corrected; ///< with those spaces
};

/// Checks all of a scene's pairs. Throws an Error that names the first that doesn't fit.
PreparedPairs preparePairs(const Plan& plan, const Job& job = {});
/// `other` is any trace of the same model.
Why answerPair(const PreparedPairs& pairs, std::size_t index, const Trace& other, const Job& job = {});

struct PairsSummary {
    Why mean;   ///< with the plan and the contrast of the first pair
    Why spread; ///< each number's standard deviation over the pairs
    int count = 0;
    int agreeing = 0; ///< the pairs whose gap has the sign of the mean's

    static PairsSummary of(std::span<const Why> answers);
    /// Throws an Error if the patches can't be divided by the mean's gap.
    void checkGap() const;

    Q_DECLARE_TR_FUNCTIONS(lab::PairsSummary)
};

} // namespace lab
