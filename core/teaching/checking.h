// Judges a learner's answer, and works out which known mistake gives a wrong one.
#pragma once

#include "core/teaching/mistakes.h"

namespace lab {

struct Verdict {
    enum Kind : std::uint8_t {
        Right,
        Incomplete, ///< empty, not a number, or too few decimals to judge; not counted as wrong
        Wrong,
    };
    Kind kind = Incomplete;
    /// For the learner. It never holds the right answer, unless that was given.
    QString message;
    /// Set where exactly one known mistake gives the answer.
    std::optional<Mistake> mistake;
    /// Where several fit, or none: the cells to ask for first. Empty if nothing comes before.
    std::vector<Cell> stepBefore;
    /// Which of the typed numbers are right.
    std::vector<bool> right;
};

/// `typed` has one text for each of `cells`, which are cells of one matrix of a complete trace. Exact and on-paper
/// numbers both count, at the decimals that were typed (at least two, unless the number ends sooner).
Verdict judge(const Trace& trace, const std::vector<Cell>& cells, const QStringList& typed);

/// The same judgement of each number, without the search for a mistake. What isn't a number isn't right.
std::vector<bool> whichAreRight(const Trace& trace, const std::vector<Cell>& cells, const QStringList& typed);

} // namespace lab
