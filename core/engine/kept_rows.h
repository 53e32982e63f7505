// A matrix as a trace holds it. The rows that an earlier trace worked out are shared with that one, since copying them
// would take nearly as long as working out one more token.
#pragma once

#include "core/engine/packed.h"

namespace lab {

class KeptRows {
public:
    KeptRows() = default;
    KeptRows(const MatrixRef& rows, const Job& job) : KeptRows({}, 0, rows, job) {}
    /// The first `count` rows of `earlier`, and then `rows`.
    KeptRows(const KeptRows& earlier, int count, const MatrixRef& rows, const Job& job);

    int rows() const { return m_sharedRows + static_cast<int>(m_own->rows()); }
    const float* row(Index index) const;
    /// They must lie after those that are shared, as the rows that were given do.
    MatrixRef ownRows(Span wanted) const { return m_own->middleRows(wanted.first - m_sharedRows, wanted.count); }
    /// A copy, if any rows are shared.
    MatrixPtr whole() const;
    Packed packed(bool transposed) const;

private:
    MatrixPtr m_shared;
    int m_sharedRows = 0; ///< whole panels of the kernels
    MatrixPtr m_own;
};

/// What a part of a trace holds.
using Kept = std::map<MatrixId, KeptRows>;

} // namespace lab
