// Llama's layout, which several families build on.
#pragma once

#include "core/checkpoints/family.h"

namespace lab {

/// What such a family takes where its config is silent.
struct LlamaDefaults {
    int vocabulary = 32000;
    int maxTokens = 2048;
    int width = 4096;
    int layers = 32;
    int heads = 32;
    int keyHeads = 0; ///< 0: as many as heads
    int headSize = 0; ///< 0: width ÷ heads
    int feedForwardWidth = 11008;
    bool tied = false;
};

/// All but the biases, the activation and the rotary frequencies.
Family llamaLayout(const Checkpoint& checkpoint, const LlamaDefaults& usual);
/// Gives those layers the config's "sliding_window", which is 4,096 unless it says otherwise. Null means none.
void addWindow(Architecture& model, const Checkpoint& checkpoint, const std::function<bool(int layer)>& slides);

} // namespace lab
