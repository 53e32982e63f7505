// Judges a learner's answer, and works out which known mistake gives a wrong one.
#pragma once

#include "core/teaching/lesson.h"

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

/// What a question's numbers may come to.
struct AnswerKey {
    /// A number that some way of working gives.
    struct Possible {
        double value;
        Arithmetic arithmetic;
    };
    using Slips = std::vector<std::pair<Slip, Arithmetic>>;

    std::vector<std::vector<Possible>> right; ///< for each number; the exact one comes first
    bool counts = false;                      ///< they are whole, and may be long and have separators
    std::function<Slips()> slips;             ///< worked out only when they are asked for
    std::function<std::vector<Cell>(const std::vector<bool>& right)> stepBefore;

    /// The trace is complete, and `view` is that of the question's step.
    static AnswerKey of(const Trace& trace, const std::vector<Cell>& cells);
    static AnswerKey of(const Trace& trace, const View& view, const Question& question);
};

Verdict judge(const AnswerKey& key, const QStringList& typed);

/// `typed` has one text for each of `cells`, which are cells of one matrix of a complete trace. Exact and on-paper
/// numbers both count, at the decimals that were typed (at least two, unless the number ends sooner).
Verdict judge(const Trace& trace, const std::vector<Cell>& cells, const QStringList& typed);

/// The same judgement of each number, without the search for a mistake. What isn't a number isn't right.
std::vector<bool> whichAreRight(const Trace& trace, const std::vector<Cell>& cells, const QStringList& typed);

} // namespace lab
