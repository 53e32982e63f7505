// Putting a pasted or loaded table into a matrix.
#pragma once

#include "core/editing/changes.h"
#include "core/tables/table_file.h"

namespace lab {

struct Placement {
    enum Extent : std::uint8_t {
        Block,    ///< a smaller table is a part of the matrix
        Whole,    ///< the table is all of it
        NewShape, ///< the same, even where it looks transposed
    };

    Cell corner;     ///< where a smaller block begins
    HeadId reach;    ///< the matrix's place, with "*" for the heads that edits apply to
    QList<int> rows; ///< those on show, which a block runs along; empty for all
    QList<int> cols;
    Extent extent = Block;
};

/// Whether a table of another shape can replace this matrix: it is one that given numbers start from.
bool takesAnyShape(const Plan& plan, const MatrixId& id);

bool fitsOnlyTransposed(const Plan& plan, const MatrixId& id, const Table& numbers);

/// The table becomes one edit, and a second of the mask where it excludes cells: shares are set through their scores.
/// A whole table for what given numbers start from brings its labels, and the other matrices follow its shape.
Change withTable(const Plan& plan, LabelledTable table, const Placement& placement);

/// Makes a table a matrix's starting values. Given numbers take its labels too. Returns what the user should be told.
QStringList supplyTable(Scene& scene, const MatrixId& id, const LabelledTable& table);

/// Replaces labels by those of a table for `stage`, with a warning if only their order differs.
QStringList relabel(QStringList& kept, const QStringList& labels, Stage stage);
/// Says that a matrix, which had that many numbers, now follows the shape of another.
QString resizedToMatch(Stage stage, Index numbersBefore, const Table& now);
/// Says that a table hasn't the shape of a matrix.
QString shapeMismatch(const Table& numbers, const Plan& plan, const MatrixId& id);

} // namespace lab
