// What a table's text is cut into, and which cells are numbers.
#pragma once

#include "core/base/error.h"
#include "core/base/limits.h"

#include <QRegularExpression>
#include <QStringList>
#include <vector>

namespace lab {

/// Views into the text that was cut, so that whatever else that text holds can be found afterwards.
using Cells = std::vector<QStringView>;

struct TextRow {
    int line = 0; ///< counted from 1
    QStringView text;
    Cells cells; ///< without quotation marks, or the empty ones at the end
    bool afterBlank = false;

    Error error(const QString& cause) const { return Error(lab::tr("line %1: %2").arg(num(line), cause)); }
};

struct TextTable {
    std::vector<TextRow> rows; ///< none is blank
    QChar separator;           ///< a space stands for any run of spaces
    Cells rowLabels;           ///< empty, or one for each row
    Cells colLabels;
    Cells explained;     ///< no part of the matrix, and already named in a notice
    QStringList notices; ///< what was assumed or left out
};

constexpr qsizetype mostCells = limits::givenNumbers + 100'000; // with room for labels

enum class CellKind : std::uint8_t {
    Empty,
    Number, ///< also True, False and −inf
    Broken, ///< stands where a number would: "nan", "...", "1.2.3", "#DIV/0!"
    Word,
};
CellKind kindOf(QStringView cell);

inline bool isNumber(QStringView cell)
{
    return kindOf(cell) == CellKind::Number;
}

inline bool isWord(QStringView cell)
{
    return kindOf(cell) == CellKind::Word;
}

/// A cell as `parseNumber` reads it: "12%" becomes "12e-2", "1,234.5" loses its comma and "np.float64(2.0)" its type.
/// Every spelling of −∞ becomes "-inf".
QString spelledPlainly(QStringView cell);
bool isTrueOrFalse(QStringView cell);
/// Whether a cell is the dots that stand for numbers that were left out.
bool isEllipsis(QStringView cell);
/// Whether there is a digit in it that isn't part of a name such as "float32".
bool holdsNumber(QStringView text);
bool consistsOf(QStringView text, QStringView letters);
/// The quotation mark that closes the one at the start, or −1; a doubled one is text.
qsizetype closingQuote(QStringView text);

/// The line that `place` begins on, to make an error of.
TextRow lineOf(QStringView place, QStringView text);
QString secondMatrix();
Error tooManyNumbers();

/// The end of a line, as any system writes it.
const QRegularExpression& lineEnd();

} // namespace lab
