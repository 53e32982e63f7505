// What a config says about rotary positions, in the keys of transformers 4 or 5.
#pragma once

#include "core/checkpoints/family.h"

namespace lab {

/// The object that holds the settings, where all layers have the same.
Checkpoint rotarySettings(const Checkpoint& checkpoint);
/// Where full and sliding layers each have their own. An older config's one "rope_scaling" is added if `scaled`.
Checkpoint rotarySettings(const Checkpoint& checkpoint, const QString& kindOfLayer, bool scaled);

/// For `size` coordinates of each head. `base` holds unless `rope` has its own.
std::vector<float> frequenciesOf(const Checkpoint& checkpoint, const Checkpoint& rope, int size, double base);

} // namespace lab
