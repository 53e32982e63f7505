// Some rows of one head's shares, worked in double precision, and the way back from them to Wq and Wk.
#pragma once

#include "core/base/matrix.h"

#include <vector>

namespace lab {

/// Softmax of each row, as logarithms, which stay finite for the smallest share. A score of −∞ is excluded.
Table logSoftmax(Table scores);

/// How far each score lies beyond ±`free`, with its sign; 0 within. Training puts a penalty on the squares of these.
Table excessOver(const Table& scores, double free);

/// What training leaves as it is.
struct HeadRules {
    std::vector<Index> rows; ///< the readers that count, each once
    Table mask;              ///< those rows × sources; each has an allowed cell
    double factor = 1;       ///< from dots to rescaled scores
    std::vector<float> rotaryFrequencies;
};

class HeadPass {
public:
    /// `q` is readers × head size and `k` sources × head size, both before any rotation.
    HeadPass(const HeadRules& rules, const Table& q, const Table& k);

    Table scores; ///< rescaled; the rules' rows × sources
    Table logShares;
    Table shares;

    struct Gradients {
        Table qGradient;
        Table kGradient;
    };
    /// From the gradient by the rescaled scores, which is 0 in excluded cells.
    Gradients back(const Table& scoresGradient) const;

private:
    const HeadRules& m_rules;
    Table m_q;
    Table m_k;
};

} // namespace lab
