// Endless seeded problems with friendly numbers, in which each known mistake gives an answer of its own.
#pragma once

#include "core/base/random.h"
#include "core/scene/scene.h"

namespace lab {

struct Problem {
    Scene scene;  ///< given numbers; it may have several rows, but the question is always about row 0
    QString text; ///< what is given and what is wanted, in a sentence or two
};

enum class ProblemKind : std::uint8_t { Scores, Excluded, ZeroScore, QueriesAndKeys, TwoRows, Weights };
constexpr int problemKinds = 6;

/// Successive seeds go round the kinds, from the shortest to the longest.
Problem practiceProblem(int seed);
/// Takes its numbers from `random`, so each call gives another problem.
Problem practiceProblem(ProblemKind kind, Random& random);

/// Small whole numbers or halves that suit a given matrix of that stage.
Table friendlyNumbers(Stage stage, Index rows, Index cols, Random& random);

} // namespace lab
