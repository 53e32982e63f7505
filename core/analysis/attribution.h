// What each part of a model adds straight to a difference of two logits (direct logit attribution).
//
// The difference is carried back from the logits, step by step, as the worth of one unit of each earlier number. A step
// that isn't linear is held as it really ran: a norm keeps its divisor, and an activation or a cap its ratio of result
// to source. So the parts add up exactly.
#pragma once

#include "core/analysis/target.h"

namespace lab {

/// What one unit of each cell, in some rows of a matrix, adds to the difference.
struct Worth {
    MatrixId id;
    int firstRow = 0;
    Table each;
    std::shared_ptr<const Worth> later; ///< that it was carried back from; null for the logits
    /// What the step to `later` is held at. For a norm, each row has its divisor and its mean. For a cap or an
    /// activation, each cell has the ratio of result to source.
    Table held;
};

/// Some columns of a matrix, with what they add.
struct Contribution {
    std::shared_ptr<const Worth> worth;
    int firstCol = 0;
    Table values;
    bool fixed = false; ///< only the cells that edits set

    Table addends() const { return values.cwiseProduct(worth->each.middleCols(firstCol, values.cols())); }
};

struct Attribution {
    /// Layers × heads, and then a column for the feed-forward step. A decoder's layer has its own heads and then those
    /// of its cross-attention.
    Table parts;
    double rest = 0; ///< the input, biases, shifts, the cells that edits set, and float32's rounding

    struct Workings {
        std::map<std::pair<int, int>, Contribution> parts;
        std::vector<Contribution> rest;
    };
    std::shared_ptr<const Workings> workings; ///< null for a mean

    int heads() const { return static_cast<int>(parts.cols()) - 1; }
    double total() const { return parts.sum() + rest; }
};

/// Where a norm follows each sum, every later layer reworks all that came before, and no part adds straight.
inline bool hasAttribution(const Architecture& model)
{
    return model.normPlace == NormPlace::Before;
}

Attribution attribute(const Trace& trace, const Contrast& contrast, const Job& job = {});

/// The head in a cell of `Attribution::parts`.
HeadId attributedHead(const Architecture& model, int layer, int col);

} // namespace lab
