// An edit sets cells of a named matrix. It is the only way in which a user changes a number.
#pragma once

#include "core/base/matrix.h"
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

/// None allows every cell, Invert flips each, Prefix allows its columns and is causal after them, and the others only
/// exclude.
enum class Pattern : std::uint8_t { None, Causal, NoSelf, Window, Invert, Prefix };

/// Numbers that are shared between copies, and compared by what they hold.
struct EditBlock {
    TablePtr numbers;

    explicit operator bool() const { return numbers != nullptr; }
    const Table* operator->() const { return numbers.get(); }
    bool operator==(const EditBlock& other) const
    {
        return numbers == other.numbers
            || (numbers && other && numbers->rows() == other->rows() && numbers->cols() == other->cols()
                && *numbers == *other.numbers);
    }
};

struct Edit {
    MatrixId at;
    Range rows;
    Range cols;
    double value = 0;
    std::optional<Pattern> pattern; ///< for a mask, in place of `value`
    int radius = 1;                 ///< of Pattern::Window
    int firstColumns = 0;           ///< that a window keeps, or that a prefix has
    EditBlock block;                ///< a number for each cell, in place of `value`
    bool compared = false;          ///< a patch: the cells of the compared text's unedited run, in place of `value`

    static Edit ofCell(const Cell& cell, double value)
    {
        return {cell.matrix, Range::only(cell.row), Range::only(cell.col), value};
    }

    /// A pasted table, whose top left corner is that cell.
    static Edit ofBlock(const Cell& corner, Table numbers)
    {
        Edit edit = ofCell(corner, 0);
        edit.block = {std::make_shared<const Table>(std::move(numbers))};
        return edit.bounded();
    }

    /// With the rows and columns of a block written out, where they were "all".
    Edit bounded() const
    {
        Edit edit = *this;
        if (block) {
            edit.rows.last = rows.first + static_cast<int>(block->rows()) - 1;
            edit.cols.last = cols.first + static_cast<int>(block->cols()) - 1;
        }
        return edit;
    }

    /// The number that this edit puts in a cell, if any. Only Invert asks what was there `before`. The numbers of a
    /// patch are not known here, but to the Overlay.
    std::optional<double> valueAt(int row, int col, double before = 1) const
    {
        if (!rows.contains(row) || !cols.contains(col))
            return std::nullopt;
        if (block)
            return block->coeff(row - rows.first, col - cols.first);
        if (pattern == Pattern::Invert)
            return 1 - before;
        if (!pattern)
            return value;
        if (pattern == Pattern::None || (pattern == Pattern::Prefix && col < firstColumns))
            return 1;
        const bool excluded = pattern == Pattern::Causal || pattern == Pattern::Prefix ? col > row
            : pattern == Pattern::NoSelf                                               ? col == row
                                         : std::abs(col - row) > radius && col >= firstColumns;
        return excluded ? std::optional(0.0) : std::nullopt;
    }

    bool switchesOff() const
    {
        return at.stage == Stage::Output && rows.isAll() && cols.isAll() && value == 0 && !block && !compared;
    }
    /// Whether it may allow a cell of a mask that was excluded.
    bool mayAllow() const
    {
        return pattern ? pattern == Pattern::None || pattern == Pattern::Invert || pattern == Pattern::Prefix
                       : block || value != 0;
    }

    /// Whether nothing of an earlier edit is left after this one.
    bool replaces(const Edit& earlier) const
    {
        const bool setsEveryCell = !pattern || pattern == Pattern::None;
        return setsEveryCell && at.covers(earlier.at) && rows.contains(earlier.rows) && cols.contains(earlier.cols);
    }

    /// Whether both are windows on the same cells, of whatever size.
    bool resizes(const Edit& other) const
    {
        return pattern == Pattern::Window && other.pattern == pattern && at == other.at && rows == other.rows
            && cols == other.cols;
    }

    bool operator==(const Edit&) const = default;
};

} // namespace lab
