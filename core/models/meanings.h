// The Word meanings model: one head with designed weights, whose coordinates are topics such as water and money.
#pragma once

#include "core/engine/model.h"

namespace lab {

/// Its numbers are part of the scene format.
ModelPtr wordMeanings();

} // namespace lab
