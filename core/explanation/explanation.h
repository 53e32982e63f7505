// How a cell was made: its formula, its operands as references to other cells, and its result.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// A number or a sign in a formula.
struct Term {
    QString text;
    std::optional<double> value; ///< of a number
    std::optional<Cell> cell;    ///< where the number comes from
    bool rounded = false;        ///< whether `text` is a rounded `value`
};

using Formula = std::vector<Term>;

struct Addend {
    QString label;
    Formula formula;
    QString subtotal; ///< what the formula comes to, if it is more than one number
};

/// The addends add up to the result. Most equations have one.
struct Equation {
    std::vector<Addend> addends;
    Term result;

    /// "≈" where a printed operand is rounded.
    QString relation() const;
};

/// A row of the softmax table.
struct ShareRow {
    QString label;
    Term score;
    Term power;
    Term share;
    bool selected = false;
};

struct Section {
    QString heading;
    std::vector<Term> sources; ///< the vectors or cells that go in, by name
    std::vector<Equation> equations;
    std::vector<ShareRow> table; ///< ends with the totals
    QString powerHeading;        ///< of the table's exponentials: it says if the largest score is subtracted first
    QString note;
    bool foldable = false; ///< its addends are a detail, which a view may leave closed
};

struct Explanation {
    QString title;
    Term value;
    std::vector<Section> sections;
    QString note;
    std::optional<int> edit;     ///< the edit that fixes this cell
    std::optional<Term> wouldBe; ///< the cell without that edit
};

/// Long sums show this many addends, the largest first, and the rest as one.
constexpr int usualAddends = 8;
/// Which addends a sum lists: a few in their own order, or else the `most` largest in size.
std::vector<int> listedOf(const std::vector<double>& addends, int most);

/// The matrices, other than weights, that the explanation of a cell of `id` reads.
std::vector<MatrixId> neededToExplain(const Plan& plan, const MatrixId& id);

Explanation explain(const Sheet& sheet, const Cell& cell, int mostAddends = usualAddends);

} // namespace lab
