// Endless seeded problems with friendly numbers, in which each known mistake gives an answer of its own.
#pragma once

#include "core/base/random.h"
#include "core/scene/scene.h"

namespace lab {

struct Problem {
    Scene scene;  ///< given numbers, with a question about row 0; for a cache, the classroom model
    QString text; ///< what is given and what is wanted, in a sentence or two
};

enum class ProblemKind : std::uint8_t { Scores, Excluded, ZeroScore, QueriesAndKeys, TwoRows, Weights, Cache, Blocks };
constexpr int attentionKinds = 6; ///< those before Cache

enum class Practice : std::uint8_t { Attention, CacheAndBlocks };

/// Successive seeds go round its kinds, from the shortest to the longest.
Problem practiceProblem(int seed, Practice practice = Practice::Attention);
/// Takes its numbers from `random`, so each call gives another problem.
Problem practiceProblem(ProblemKind kind, Random& random);

/// Small whole numbers or halves that suit a given matrix of that stage. Assignments are graded by drawing them again,
/// so they are part of the lesson format.
Table friendlyNumbers(Stage stage, Index rows, Index cols, Random& random);
/// The same in the shape of `own`. Shares become twentieths that add up to 1, and a share of 0 stays.
Table friendlyLike(Stage stage, const Table& own, Random& random);
/// The mask and the scale are what a problem is about, so they are never drawn anew.
bool staysInVariants(const MatrixId& id);

} // namespace lab
