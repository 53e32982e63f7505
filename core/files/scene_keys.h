// What reading and writing a scene agree on: the format's number, and the words for each choice.
#pragma once

#include <array>

namespace lab {

constexpr int sceneFormat = 1;

// Each in the order of its enum.
inline constexpr std::array positionNames{"sinusoidal", "rotary", "none"};
inline constexpr std::array weightNames{"trained", "random"};
inline constexpr std::array reachNames{"head", "layer", "all"};
inline constexpr std::array patternNames{"none", "causal", "no-self", "window", "invert", "prefix"};

} // namespace lab
