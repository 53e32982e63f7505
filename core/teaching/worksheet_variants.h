// Seeded worksheets that are equally long and have different numbers, so that neighbours can't copy.
#pragma once

#include "core/teaching/practice.h"
#include "core/teaching/worksheet.h"

namespace lab {

struct Variants {
    static constexpr int most = 200;

    int seed = 0;
    int count = 1; ///< asking for more leaves the first ones as they were
};

/// Practice problems of one kind.
std::vector<Worksheet> practiceWorksheets(ProblemKind kind, Variants variants);

/// The scene with its shapes, labels, mask and scale, and with other given numbers or other random weights. Throws an
/// Error for a pretrained model, or if the scene is too small to have that many variants.
std::vector<Worksheet> variantWorksheets(const Plan& plan, const WorksheetPart& part, Variants variants);

} // namespace lab
