// Follows a word through the layers, as a position between the same word in two other sentences.
#pragma once

#include "core/engine/trace.h"
#include "core/explanation/whole_words.h"

#include <span>

namespace lab {

using Eigen::VectorXd;

/// Two sentences that use a word in different senses. What tells the sense comes before the word, for causal models.
struct ReadyPair {
    QString word;
    QStringList sentences;
    std::array<const char*, 2> senses; ///< to be translated in the context "lab"
    QString example;                   ///< a third one, to be placed between them
};

std::span<const ReadyPair> readyPairs();
/// Null if there is none for this word.
const ReadyPair* readyPairFor(const QString& word);

/// The first token of the text that is known to have two senses.
std::optional<int> firstWithTwoSenses(const Plan& plan);

/// A word's row of each layer's result: layers × width. For a word of several tokens, the mean of their rows.
Table resultsOf(const Trace& trace, Span tokens, const Job& job = {});
/// The same for the first place where a word stands in another sentence, in the unedited model of this trace. Throws
/// an Error if it isn't there.
Table resultsIn(const QString& sentence, const QString& word, const Trace& model, const Job& job = {});

/// (x − a)·(b − a) ÷ |b − a|² for each layer: 0 at a, and 1 at b. Throws an Error if a and b are the same in a layer.
VectorXd positionsBetween(const Table& x, const Table& a, const Table& b);

} // namespace lab
