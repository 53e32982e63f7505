// Tables of numbers as people save, print or copy them.
#pragma once

#include "core/base/matrix.h"

#include <QStringList>

namespace lab {

struct LabelledTable {
    Table numbers;
    QStringList rowLabels; ///< empty, or one for each row
    QStringList colLabels;
    QStringList typed; ///< the numbers with the decimals that they were written with, row by row; empty for .npy

    LabelledTable transposed() const;
};

/// Reads CSV, a spreadsheet's cells, aligned columns, a Markdown table, or a printed array or tensor, with any title
/// and labels. Throws an Error with the line and the cause for what is ambiguous, ragged or abridged.
/// `separator` is for a caller that knows what parts the cells.
LabelledTable parseTable(const QString& text, QChar separator = {});
/// The same from a file's bytes, which may also be .npy.
LabelledTable decodeTable(const QByteArray& bytes);
LabelledTable loadTable(const QString& path);

} // namespace lab
