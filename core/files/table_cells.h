// Cuts a table's text into rows of cells, without judging which are labels.
#pragma once

#include "core/base/error.h"

#include <vector>

namespace lab {

/// Its views point into the text that was cut.
struct TextRow {
    int line = 0; ///< counted from 1
    QStringView text;
    std::vector<QStringView> cells; ///< without quotation marks, or the empty ones at the end

    Error error(const QString& cause) const { return Error(lab::tr("line %1: %2").arg(num(line), cause)); }
};

struct TextRows {
    std::vector<TextRow> rows; ///< none is blank
    QChar separator;           ///< a space stands for any run of spaces
    bool bracketed = false;    ///< a printed array, which has only numbers
};

/// Throws an Error past the limit on size, and for brackets that hold no single matrix.
/// A null `separator` is worked out from the text.
TextRows cutIntoCells(const QString& text, QChar separator);

enum class CellKind : std::uint8_t {
    Empty,
    Number,
    Broken, ///< stands where a number would: "nan", "...", "1.2.3", "#DIV/0!"
    Word,
};
CellKind kindOf(QStringView cell);

/// A cell as `parseNumber` reads it: "12%" becomes "12e-2", and "1,234.5" loses its comma.
QString spelledPlainly(QStringView cell);

/// Whether a cell is the dots that stand for numbers that were left out.
bool isEllipsis(QStringView cell);

Error tooManyNumbers();

} // namespace lab
