// The equations behind a single cell, one kind for each operation of the catalog.
#pragma once

#include "core/explanation/explanation.h"

namespace lab {

class Formulas {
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
    /// One step back from a cell. If an edit fixes the cell, the last result is what it would be without.
    Section derive(const Cell& cell) const;

private:
    static Term printed(double value, NumberStyle style);
    Term name(const MatrixId& id, int index, bool isRow) const;
    Equation equation(const Cell& cell, std::vector<Addend> addends, double computed) const;
    Equation equation(const Cell& cell, Formula formula, double computed) const;
    std::vector<Addend> shortened(const std::vector<double>& values, const std::function<Addend(int)>& addend) const;

    Section products(const Cell& cell, const Entry& entry) const;
    Section sum(const Cell& cell, const Entry& entry) const;
    Section copied(const Cell& cell, const Entry& entry) const;
    Section wave(const Cell& cell, const Entry& entry) const;
    Section rotation(const Cell& cell, const Entry& entry) const;
    Section division(const Cell& cell, const Entry& entry) const;
    Section softmaxStep(const Cell& cell, const Entry& entry) const;
    Section norm(const Cell& cell, const Entry& entry) const;
    Section activation(const Cell& cell, const Entry& entry) const;
    Section origin(const Cell& cell, const Entry& entry) const;

    const Sheet& m_sheet;
    const Plan& m_plan;
    int m_mostAddends;
    int m_decimals;
};

} // namespace lab
