// The classroom model: a one-layer transformer that is small enough to check by hand.
#pragma once

#include "core/engine/model.h"

namespace lab {

/// Throws an Error if the settings are past a limit or contradict each other.
ModelPtr makeClassroom(const Settings& settings, bool withSecondText);

} // namespace lab
