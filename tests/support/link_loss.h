// How badly one head misses a set of links, and the gradient of that.
#pragma once

#include "core/base/matrix.h"
#include "core/training/link_task.h"

namespace lab {

struct LinkLoss {
    double loss = 0;
    Table inputGradient; ///< the gradients, each in the shape of its matrix
    Table wqGradient;
    Table wkGradient;
};

/// The sum of −log(share) over the links, plus a penalty on scores beyond ±5. The penalty keeps shares away from 0
/// and 1, so that a mask or a rescaling visibly moves them.
LinkLoss linkLoss(const Table& input, const Table& wq, const Table& wk, const std::vector<Link>& links);

} // namespace lab
