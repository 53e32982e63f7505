// The worksheets on how attention is run: the size of a cache, and a row worked by blocks.
#pragma once

#include "core/analysis/online_softmax.h"
#include "core/teaching/worksheet.h"

namespace lab {

Worksheet cacheWorksheet(const Plan& plan, const WhatIf& whatIf);
/// A step for each block, and then the output. `keys` are their labels; only the first `coordinates` are worked.
std::vector<WorksheetStep> blockSteps(const OnlineSoftmax& online, const QStringList& keys, int coordinates);

} // namespace lab
