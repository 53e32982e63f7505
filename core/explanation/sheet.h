// A Sheet is a trace's numbers as they are shown: exact, or worked on paper.
#pragma once

#include "core/base/decimal.h"
#include "core/engine/trace.h"
#include "core/explanation/grid.h"

namespace lab {

struct Arithmetic {
    /// On paper, each named matrix is rounded and the next is made from the rounded numbers.
    bool paper = false;
    int decimals = 3;

    /// A number as the next step gets it.
    double carried(double value) const { return paper ? roundDecimal(value, decimals) : value; }
    bool operator==(const Arithmetic&) const = default;
};

/// Makes each matrix when it is first asked for. Use it from one thread at a time.
class Sheet {
    Q_DECLARE_TR_FUNCTIONS(lab::Sheet)

public:
    Sheet(Trace trace, Arithmetic arithmetic) : m_trace(std::move(trace)), m_arithmetic(arithmetic) {}

    const Trace& trace() const { return m_trace; }
    const Plan& plan() const { return m_trace.plan(); }
    Arithmetic arithmetic() const { return m_arithmetic; }

    /// Null if a partial trace hasn't reached the matrix. Throws an Error if the scene has no such matrix.
    Grid grid(const MatrixId& id, const Job& job = {}) const;
    /// The engine's own numbers, whatever the arithmetic.
    Grid exact(const MatrixId& id, const Job& job) const;
    /// Reads weights cell by cell, since a whole table can be huge.
    double value(const Cell& cell) const;
    /// Whether `grid` and `value` would answer without work.
    bool isReady(const MatrixId& id) const;
    /// Takes over what another sheet has made of the wanted matrices, where that still holds.
    void inherit(const Sheet& other, const std::vector<MatrixId>& wanted);

    /// Paper arithmetic is for the head in view, and never flows on to later layers: those are only rounded.
    bool isWorkedOnPaper(const MatrixId& id) const;
    NumberStyle styleOf(const MatrixId& id) const;

    /// The column of a row's largest allowed score.
    std::optional<int> largestScore(const HeadId& head, int row) const;
    /// What is subtracted from a row's scores before e is raised to them: its largest allowed score if that is below 0
    /// or above 20, and else 0.
    double shiftOf(const HeadId& head, int row) const;
    /// Things to say about a head: rows with nothing allowed, rounded shares that don't total 1, shifted rows.
    QStringList remarks(const HeadId& head) const;

private:
    Grid make(const MatrixId& id, const Job& job) const;

    Trace m_trace;
    Arithmetic m_arithmetic;
    mutable Record m_fetched;
    mutable std::map<MatrixId, Grid> m_grids;
};

} // namespace lab
