// How weights are stored. Every 16-bit number is exactly some float, so widening it changes nothing.
#pragma once

#include <cstdint>

namespace lab {

enum class Precision : std::uint8_t { Float32, BFloat16, Float16 };

/// A number of either 16-bit kind.
using Bits16 = std::uint16_t;

} // namespace lab
