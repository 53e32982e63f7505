// Making given numbers, and adding or removing their positions and coordinates.
#pragma once

#include "core/editing/changes.h"

namespace lab {

/// A size of given numbers. Several matrices share each, and change together.
enum class Dimension : std::uint8_t { Readers, Sources, Width, HeadSize, ValueSize };

inline constexpr std::array allDimensions{Dimension::Readers, Dimension::Sources, Dimension::Width, Dimension::HeadSize,
                                          Dimension::ValueSize};
QString titleOf(Dimension dimension);

/// The dimensions of a matrix's rows and columns, where they are one.
std::pair<std::optional<Dimension>, std::optional<Dimension>> dimensionsOf(Stage stage, Start start);

/// How many there are; 0 for a dimension that these given numbers don't have.
int sizeOf(const Plan& plan, Dimension dimension);

/// Appends zeros, or removes from the end.
Change withSize(const Plan& plan, Dimension dimension, int size);
/// Removes some. Edits follow their cells.
Change withRemoved(const Plan& plan, Dimension dimension, Span removed);

} // namespace lab
