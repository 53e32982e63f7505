// An edit sets cells of a named matrix. It is the only way in which a user changes a number.
#pragma once

#include "core/scene/names.h"

#include <climits>
#include <cstdlib>
#include <optional>

namespace lab {

/// Indices with both ends included. By default, all of them.
struct Range {
    int first = 0;
    int last = INT_MAX;

    static Range only(int index) { return {index, index}; }
    bool isAll() const { return last == INT_MAX; }
    bool isSingle() const { return first == last; }
    bool contains(int index) const { return index >= first && index <= last; }
    bool contains(Range other) const { return other.first >= first && other.last <= last; }
    bool operator==(const Range&) const = default;
};

/// None allows every cell; the others only exclude.
enum class Pattern : std::uint8_t { None, Causal, NoSelf, Window };

struct Edit {
    MatrixId at;
    Range rows;
    Range cols;
    double value = 0;
    std::optional<Pattern> pattern; ///< for a mask, in place of `value`
    int radius = 1;                 ///< of Pattern::Window

    static Edit ofCell(const Cell& cell, double value)
    {
        return {cell.matrix, Range::only(cell.row), Range::only(cell.col), value};
    }

    /// The number that this edit puts in a cell, if any.
    std::optional<double> valueAt(int row, int col) const
    {
        if (!rows.contains(row) || !cols.contains(col))
            return std::nullopt;
        if (!pattern)
            return value;
        if (pattern == Pattern::None)
            return 1;
        const bool excluded = pattern == Pattern::Causal ? col > row
            : pattern == Pattern::NoSelf                 ? col == row
                                                         : std::abs(col - row) > radius;
        return excluded ? std::optional(0.0) : std::nullopt;
    }

    bool switchesOff() const { return at.stage == Stage::Output && rows.isAll() && cols.isAll() && value == 0; }

    /// Whether nothing of an earlier edit is left after this one.
    bool replaces(const Edit& earlier) const
    {
        const bool setsEveryCell = !pattern || pattern == Pattern::None;
        return setsEveryCell && at.covers(earlier.at) && rows.contains(earlier.rows) && cols.contains(earlier.cols);
    }

    bool operator==(const Edit&) const = default;
};

} // namespace lab
