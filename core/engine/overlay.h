// A scene's starting values and edits, checked against its model and ready to be laid over any matrix.
#pragma once

#include "core/base/job.h"
#include "core/engine/catalog.h"
#include "core/engine/compared_run.h"

namespace lab {

class Overlay {
    Q_DECLARE_TR_FUNCTIONS(lab::Overlay)

public:
    /// The starting values fit, and are under their canonical names. Throws an Error that says which edit doesn't fit.
    Overlay(const Catalog& catalog, Supplied supplied, const QList<Edit>& edits);

    /// Throw an Error if the edit, or the shape of the starting matrix, doesn't fit.
    static void check(const Catalog& catalog, const Edit& edit);
    static void check(const Catalog& catalog, const MatrixId& id, const Table& numbers);
    static QString transposingAdvice(const MatrixId& id);

    /// Lays the starting values and then the edits over `block`, a part of the matrix that begins at the given cell.
    template <class Number>
    void apply(const MatrixId& id, Eigen::Ref<MatrixOf<Number>> block, int firstRow = 0, int firstCol = 0) const;
    template <class Number>
    void apply(const MatrixId& id, MatrixOf<Number>& block, int firstRow = 0, int firstCol = 0) const
    {
        apply<Number>(id, Eigen::Ref<MatrixOf<Number>>(block), firstRow, firstCol);
    }

    TablePtr supplied(const MatrixId& id) const;
    /// The edits on a matrix, in order.
    std::vector<Edit> editsOn(const MatrixId& id) const;
    /// The place in the scene's list of the last edit that sets this cell.
    std::optional<int> editAt(const Cell& cell) const;

    /// The rows or columns that hold everything laid over a matrix of that size; empty if it is untouched.
    Span touchedRows(const MatrixId& id, int rows) const { return touched(id, &Edit::rows, rows); }
    Span touchedCols(const MatrixId& id, int cols) const { return touched(id, &Edit::cols, cols); }

    /// The first row that the two overlays may treat differently, in any matrix for which `chosen` holds; 0 if a weight
    /// differs, and nothing if they agree. It may be asked about "*".
    std::optional<int> firstRowApart(const Overlay& other, const std::function<bool(const MatrixId&)>& chosen) const;

    /// Where a mask may be opened: some rows, and the end of the columns that they are allowed to read.
    std::vector<std::pair<Range, int>> openedIn(const MatrixId& mask) const;

    /// Where its patches get their numbers; null if it has none.
    std::shared_ptr<ComparedRun> compared;

private:
    Span touched(const MatrixId& id, Range Edit::* side, int size) const;
    std::vector<int> indicesOn(const MatrixId& id) const;

    Architecture m_architecture;
    Supplied m_supplied; // both under canonical names
    QList<Edit> m_edits;
    std::multimap<Stage, int> m_editsByStage;
};

} // namespace lab
