// Prints a sheet's numbers as the terms and equations that explain a cell.
#pragma once

#include "core/explanation/explanation.h"

namespace lab {

inline Term signTerm(const QString& text)
{
    return {text};
}

inline double valueOf(const Term& term)
{
    return term.value.value_or(0);
}

/// A negative number after a sign goes in brackets.
Term guarded(Term term);

class Formulas {
    Q_DECLARE_TR_FUNCTIONS(lab::Formulas)

public:
    Formulas(const Sheet& sheet, int mostAddends);

    /// A cell's number, as a link to it.
    Term term(const Cell& cell) const;
    /// The same for showing alone: a tiny share is "<.001", an excluded one "0", and a mask cell a word.
    Term shown(const Cell& cell) const;
    /// Another number, printed as that cell would be.
    Term inPlaceOf(const Cell& cell, double value) const;
    QString shiftNote(double shift) const;
    /// A number that is no cell. On paper it keeps enough decimals for the next line to be reproduced.
    Term number(double value) const;
    /// The same for a share, which never prints as 0 unless it is.
    Term share(double value) const;
    /// One step back from a cell. If an edit fixes the cell, the last result is what it would be without.
    Section derive(const Cell& cell) const;

    // What recipes build their sections from.

    /// A number that is no cell, to as many decimals as cells have.
    Term rounded(double value) const;
    /// A row or a column of a matrix, by name.
    Term name(const MatrixId& id, int index, bool isRow) const;
    /// Its result is the cell, or `computed` if the cell is fixed.
    Equation equation(const Cell& cell, std::vector<Addend> addends, double computed) const;
    Equation equation(const Cell& cell, Formula formula, double computed) const;
    /// The addends of the largest values, and the rest as one.
    std::vector<Addend> shortened(const std::vector<double>& values, const std::function<Addend(int)>& addend) const;

    const Sheet& sheet;
    const Plan& plan;
    const int decimals;

private:
    int m_mostAddends;
};

} // namespace lab
