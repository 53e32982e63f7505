// Putting a pasted or loaded table into a matrix.
#pragma once

#include "core/editing/changes.h"
#include "core/files/table_file.h"

namespace lab {

struct Placement {
    Cell corner;     ///< where a smaller block begins
    HeadId reach;    ///< the matrix's place, with "*" for the heads that edits apply to
    QList<int> rows; ///< those on show, which a block runs along; empty for all
    QList<int> cols;
    bool whole = false; ///< the table is all of the matrix, even if it is smaller
};

/// Whether a table of another shape can replace this matrix: it is one that given numbers start from.
bool takesAnyShape(const Plan& plan, const MatrixId& id);

/// A whole table replaces what given numbers start from, with its labels, and the other matrices follow its shape.
/// Anything else becomes edits, unless it is too large for them. Shares are set through their scores and the mask.
Change withTable(const Plan& plan, const LabelledTable& table, const Placement& placement);

/// Makes a table a matrix's starting values. Given numbers take its labels too. Returns what the user should be told.
QStringList supplyTable(Scene& scene, const MatrixId& id, const LabelledTable& table);

/// Replaces labels by those of a table for `stage`, with a warning if only their order differs.
QStringList relabel(QStringList& kept, const QStringList& labels, Stage stage);
/// Says that a matrix, which had that many numbers, now follows the shape of another.
QString resizedToMatch(Stage stage, Index numbersBefore, const Table& now);
/// Says that a table hasn't the shape of a matrix.
QString shapeMismatch(const Table& numbers, const Plan& plan, const MatrixId& id);

} // namespace lab
