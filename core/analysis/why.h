// Why one token and not another: which words matter, who writes the answer, and what patches bring back.
#pragma once

#include "core/analysis/attribution.h"
#include "core/editing/changes.h"

namespace lab {

/// Its tables hold NaN where nothing has been measured yet, and those that aren't wanted are empty.
struct Why {
    PlanPtr plan;
    Contrast contrast;
    double difference = 0;
    std::optional<Attribution> attribution;
    Table words; ///< 1 × tokens: the change in `difference` when no head may read that token

    std::optional<double> compared; ///< the difference on the compared text, with the same edits
    Table heads;  ///< `layersOfAllStacks` × heads: the change in `compared` when that head's output is the text's
    Table tokens; ///< layers × tokens: the same for one token's row of what that layer receives

    /// What a patch that brings everything back changes. Such changes are reported as parts of this.
    double gap() const { return difference - compared.value_or(0); }
    /// Whether that is more than float32's rounding, so that it can be divided by.
    bool hasGap() const { return compared && std::abs(gap()) > 1e-4; }
};

/// Is called whenever more cells have been measured.
using WhyListener = std::function<void()>;

/// The difference and its attribution, from a complete trace. Throws an Error if there is no question to answer.
Why beginWhy(const Trace& trace, const Job& job = {});
/// The run that patches go into, with the scene's edits but for its own patches. Throws an Error that says where the
/// texts part, unless they have as many tokens.
Trace traceOfCompared(const Trace& trace, const Job& job = {});
/// The same, and sets `why.compared`. It also throws unless `why.hasGap()`.
Trace compareTexts(Why& why, const Trace& trace, const Job& job = {});

/// Each measures the cells that are still missing, so work that was stopped can go on.
void measureWords(Why& why, const Trace& trace, const Job& job = {}, const WhyListener& onBatch = [] {});
void measurePatches(
    Why& why, const Trace& trace, const Trace& compared, const Job& job = {}, const WhyListener& onBatch = [] {});

/// All of it, and the patches if the scene has a compared text.
Why answerWhy(const Trace& trace, const Job& job = {});

/// The first head of each layer: those of the text, and then a decoder's own and its cross-attention's.
std::vector<HeadId> layersOfAllStacks(const Architecture& model);

/// The edits behind a cell of `words`, `heads` and `tokens`.
QList<Edit> withoutReading(const Plan& plan, int token);
Edit patchOfHead(const Plan& plan, int row, int head);
Edit patchOfToken(const Plan& plan, int layer, int token);

/// Makes the run that a patch's cell stands for the scene: the two texts change places, and the patch is an edit.
Change withPatch(const Trace& trace, const Contrast& contrast, const Edit& patch);

} // namespace lab
