// A matrix as other programs take it: CSV, cells for a spreadsheet, a LaTeX table and .npy.
#pragma once

#include "core/explanation/grid.h"

#include "core/base/file.h"
#include <QStringList>

namespace lab {

struct OutgoingTable {
    QString corner; ///< the matrix's name
    QStringList rowLabels;
    QStringList colLabels;
    Grid numbers;
    Grid mask;   ///< where present, its zeros are excluded cells
    Grid hidden; ///< where present, its ones are written as "?", or as NaN
    NumberStyle style;
    QString caption;
    QList<QStringList> words; ///< where present, the token that each number is the probability of

    bool isHidden(int row, int col) const { return !hidden.isNull() && hidden.rough(row, col) != 0; }
};

/// Labels and every digit, parted by tabs, with an apostrophe before a label that a spreadsheet would run as a formula.
/// Throws an Error if it is too large for the clipboard.
QString cellsText(const OutgoingTable& table);
/// The same with commas, a row at a time, in UTF-8. Beyond ASCII it starts with a byte-order mark, without which Excel
/// misreads it.
void writeCsv(const OutgoingTable& table, const WritePiece& write);

/// Rows of text, written in the same way.
QByteArray csvOf(const QList<QStringList>& rows);

/// The numbers as they are shown, in a table that needs no package. Throws an Error if it is too large for any page.
QString latexTable(const OutgoingTable& table);

/// Format 1.0, float64.
void writeNpy(const OutgoingTable& table, const WritePiece& write);

} // namespace lab
