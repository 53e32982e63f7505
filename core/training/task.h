// Something to learn: which weights move, where they start, and how wrong any choice of them is.
#pragma once

#include "core/editing/changes.h"

namespace lab {

struct Loss {
    double value = 0;             ///< the mean of −ln(what should be 1), plus any penalty
    std::vector<double> reached;  ///< what should be 1: each link's share, or each right word's probability
    std::vector<Table> gradients; ///< one for each matrix that moves

    double weakest() const { return std::ranges::min(reached); }
};

struct Task {
    Change setting; ///< the scene in which the weights will stand, and what was changed to make room for them
    std::vector<MatrixId> ids;
    std::vector<Table> start; ///< small random weights, one for each id
    double rate = 0;          ///< a learning rate that suits these sizes
    std::function<Loss(const std::vector<Table>& weights)> loss;
};

/// Whether the scene has a Wq and a Wk of its own to train: the classroom model, or given numbers that start from X and
/// make their queries and keys without biases.
inline bool isTrainable(const Plan& plan)
{
    const Architecture& model = plan.architecture();
    return plan.scene.isClassroom() || (model.start == Start::Input && !model.has(Stage::Bq) && !model.has(Stage::Bk));
}

} // namespace lab
