// How a trace is cut into parts, and how much of an earlier trace still holds for another scene.
#pragma once

#include "core/engine/plan.h"

namespace lab {

/// The parts in order: input, each layer, final norm; the same again for a second text; then the prediction.
struct PartOrder {
    const Architecture& model;

    int secondText() const { return model.layers + 2; }
    int prediction() const { return secondText() + (model.crossLayers > 0 ? model.crossLayers + 2 : 0); }
    int count() const { return prediction() + 1; }
    /// For "*", the first of its parts.
    int of(const MatrixId& id) const;
};

/// In place of a number of rows: the part is the same in both.
constexpr int wholePart = INT_MAX;

/// For each part, how many of its first rows have the same numbers in `plan` as in `before`. An edit reaches only
/// later layers, and under a causal mask only later rows.
std::vector<int> unchangedRows(const Plan& plan, const Plan& before);

} // namespace lab
