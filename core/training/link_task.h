// Training one head's Wq and Wk until chosen tokens read each other.
#pragma once

#include "core/training/task.h"

namespace lab {

/// The token at `row` should read from the token at `col`.
struct Link {
    int row = 0;
    int col = 0;
    double importance = 1;

    bool operator==(const Link&) const = default;
};

/// Throws an Error that says why, if no weights could give this link a large share.
void checkLink(const Plan& plan, const HeadId& head, const Link& link);

/// "“the” reads “man”"
QString describe(const Plan& plan, const HeadId& head, const Link& link);

/// The head's input, mask, scale and positions stay as the scene has them. Whatever is set between its weights and
/// its scores would hide the training, so it is released, with a notice. Throws an Error for links that can't be met.
Task linkTask(const Plan& plan, const HeadId& head, const std::vector<Link>& links, int seed, const Job& job = {});

} // namespace lab
