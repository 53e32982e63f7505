// Masks, scores and shares as people and their code write them, turned into what the engine takes.
#pragma once

#include "core/engine/plan.h"

namespace lab {

/// Throws an Error that says which matrix doesn't fit.
StartingValues startingValuesOf(const Scene& scene, const Catalog& catalog);

/// A mask of 1 and 0 from one that may be additive, or one row for all `rows`. Throws an Error for other numbers.
Table plainMask(const Table& written, Index rows, QStringList& notices);
QString noticeThatTrueAllows();

struct MaskedScores {
    Table scores; ///< 0 in an excluded cell
    Table mask;
};
/// A score of −inf, or of less than −10^6, excludes its cell.
MaskedScores withoutExclusions(const Table& scores, QStringList& notices);
/// Softmax undoes a logarithm, so these scores give the shares back. A share of 0 has none, and is excluded. Throws an
/// Error if a number can't be a share.
MaskedScores scoresOfShares(const Table& shares, QStringList& notices);

/// Throws an Error if a table that is neither scores nor a mask has such a number.
void checkNoExclusions(const Table& numbers);

} // namespace lab
