// The masks that have a name and a size: a window, a prefix and padding, and how many scores a mask saves.
#pragma once

#include "core/editing/changes.h"

namespace lab {

struct NamedMask {
    enum Kind : std::uint8_t { Window, Prefix, Padding };
    Kind kind = Window;
    int size = 1; ///< a window's radius, or the columns of a prefix or of padding
    int keep = 0; ///< the first columns, which a window never excludes

    /// Nothing if the edit is none of them. `columns` is the width of its mask.
    static std::optional<NamedMask> of(const Edit& edit, int columns);
    Edit edit(const MatrixId& mask, int columns) const;
};

/// The cells that the model's own mask allows in a head, and those that are allowed now.
struct ScoreCount {
    qint64 own = 0;
    qint64 now = 0;

    static ScoreCount of(const Architecture& model, const HeadId& head, const Grid& mask);
};

} // namespace lab
