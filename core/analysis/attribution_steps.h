// How the numbers of an attribution were made, for the inspector.
#pragma once

#include "core/analysis/attribution.h"
#include "core/explanation/explanation.h"

namespace lab {

/// Some parts that are shown as one bar, as cells of `Attribution::parts`; none stands for the rest.
struct PartGroup {
    QString title;
    std::vector<std::pair<int, int>> cells;
    double adds = 0;
};

/// The `most` strongest heads, then the other heads, the feed-forward steps and the rest.
std::vector<PartGroup> groupsOf(const Plan& plan, const Attribution& attribution, int most);

/// The sheet is that of the attributed trace; only its weights and its logits are read.
Explanation explainGroup(const Sheet& sheet, const Attribution::Workings& workings, const PartGroup& group,
                         int mostAddends);
Explanation explainDifference(const Sheet& sheet, const Contrast& contrast);

} // namespace lab
