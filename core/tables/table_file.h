// Tables of numbers as people save, print or copy them. Each number of a text is in its matrix, or else a notice or an
// error says what became of it.
#pragma once

#include "core/base/matrix.h"

#include <QStringList>

namespace lab {

struct LabelledTable {
    Table numbers;         ///< within the limit on size, but for exclusions: see `isExclusion`
    QStringList rowLabels; ///< empty, or one for each row
    QStringList colLabels;
    QStringList typed; ///< the numbers with the decimals that they were written with, row by row; may be empty
    bool trueOrFalse = false;
    QStringList notices; ///< what was assumed or left out; whoever takes the numbers has to pass these on

    LabelledTable transposed() const;
};

/// The matrices of one file. Only a .npy or safetensors array can hold several, which go layer by layer.
struct TableStack {
    int heads = 1;
    std::vector<LabelledTable> tables;
};

/// Reads CSV, a spreadsheet's cells, aligned columns, Markdown, LaTeX, or a printed array, with any title and labels.
/// Throws an Error with the line and the cause for what is ragged, abridged or two matrices.
/// `separator` is for a caller that knows what parts the cells.
LabelledTable parseTable(const QString& text, QChar separator = {});

/// The same from a file, which may also be .npy or safetensors.
TableStack decodeTables(const QByteArray& bytes);
TableStack loadTables(const QString& path);
/// Both throw an Error if there are several.
LabelledTable onlyTableOf(TableStack stack);
LabelledTable loadTable(const QString& path);

/// One a line, with any spaces before it, since those are part of a token.
QStringList loadLabels(const QString& path);

} // namespace lab
