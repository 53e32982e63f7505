// The sizes past which input is refused. Nothing is ever cut to fit.
#pragma once

#include <cstdint>

namespace lab::limits {

constexpr int tokens = 2048;
constexpr int classroomWidth = 512; ///< both the embedding size and heads × head size
constexpr int givenSide = 1024;
constexpr std::int64_t givenNumbers = 4'000'000;
constexpr std::int64_t attentionNumbers = 10'000'000; ///< given shares, which come for every head of a real model
constexpr int givenHeads = 10'000;                    ///< in all layers together
constexpr int firstPosition = 1'000'000;
constexpr int whatIfTokens = 1 << 20; ///< whose cache is only counted
constexpr int pairs = 1000;
constexpr double magnitude = 1e6;
constexpr std::int64_t sceneBytes = std::int64_t{128} * 1024 * 1024;
constexpr std::int64_t linkBytes = std::int64_t{8} * 1024 * 1024; ///< once unpacked
constexpr int decimals = 6;                                       ///< float32 holds about seven digits
constexpr double smallestShare = 0.001; ///< that a user can ask for; the largest is 1 minus this

} // namespace lab::limits
