#include "core/files/table_file.h"

#include "core/base/decimal.h"
#include "core/base/file.h"
#include "core/base/limits.h"
#include "core/files/npy_file.h"
#include "core/files/table_labels.h"

#include <QRegularExpression>

namespace lab {
namespace {

/// "1,234" or "1.234", whose mark may group thousands.
bool mayBeThousands(const QString& number)
{
    static const QRegularExpression grouped(R"(^[+-]?[1-9]\d{0,2}[.,]\d{3}$)");
    return grouped.match(number).hasMatch();
}

/// Whether the table's other numbers, or else its semicolons, show that commas mark decimals.
bool usesDecimalCommas(const QStringList& numbers, QChar separator)
{
    const auto proves = [&](QChar mark) {
        return std::ranges::any_of(numbers,
                                   [&](const QString& one) { return one.contains(mark) && !mayBeThousands(one); });
    };
    const auto hasPoint = [](const QString& one) { return one.contains(u'.'); };
    return proves(u',') ? !proves(u'.') : separator == u';' && std::ranges::none_of(numbers, hasPoint);
}

void checkShape(const std::vector<TextRow>& rows)
{
    if (rows.empty() || rows.front().cells.empty())
        throw Error(tr("there are no numbers in it"));
    for (const TextRow& row : rows) {
        if (std::ranges::any_of(row.cells, isEllipsis))
            throw row.error(
                tr("“...” stands for numbers that were left out. Print the table in full, or save it as .npy"));
    }
    const qsizetype cols = std::ssize(rows.front().cells);
    for (const TextRow& row : rows) {
        if (std::ssize(row.cells) == cols)
            continue;
        if (cols > 1 && !row.cells.empty() && kindOf(row.cells.back()) == CellKind::Word)
            throw row.error(tr("%1 is not a number. Take one table at a time, without notes inside it")
                                .arg(inQuotes(row.cells.back().toString())));
        throw row.error(tr("it has %n cells, but the first row has %1", nullptr, std::ssize(row.cells)).arg(cols));
    }
    if (std::ssize(rows) * cols > limits::givenNumbers)
        throw tooManyNumbers();
}

double readCellNumber(QString& text, bool decimalCommas, QChar separator)
{
    if (text.isEmpty())
        throw Error(tr("a cell is empty; write 0 if that is meant"));
    if (text.compare("-inf", Qt::CaseInsensitive) == 0 || text == "-∞")
        throw Error(tr("%1 is not a number. Write 0, and exclude the cell in the mask.").arg(inQuotes(text)));
    if (separator == u',' && text.size() > 1 && text[0] == u'0' && text[1].isDigit())
        throw Error(tr("%1 looks like the end of a number with a comma in it. Part the cells with semicolons, or use "
                       "decimal points.")
                        .arg(inQuotes(text)));
    if (decimalCommas && text.contains(u'.') && mayBeThousands(text))
        throw Error(tr("%1 could mean two numbers, since the others have decimal commas.").arg(inQuotes(text)));
    if (decimalCommas && mayBeThousands(text))
        text.replace(u',', u'.');
    return parseNumber(text);
}

} // namespace

LabelledTable LabelledTable::transposed() const
{
    LabelledTable turned{numbers.transpose(), colLabels, rowLabels};
    for (Index at = 0; at < typed.size(); ++at)
        turned.typed << typed[(at % numbers.rows() * numbers.cols()) + (at / numbers.rows())];
    return turned;
}

LabelledTable parseTable(const QString& text, QChar separator)
{
    const QString whole = text.startsWith(QChar::ByteOrderMark) ? text.sliced(1) : text;
    TextRows cut = cutIntoCells(whole, separator);
    const TableLabels labels = takeOutLabels(cut);
    checkShape(cut.rows);

    LabelledTable table{Table(cut.rows.size(), cut.rows.front().cells.size()), labels.rows, labels.cols};
    for (const TextRow& row : cut.rows)
        std::ranges::transform(row.cells, std::back_inserter(table.typed), spelledPlainly);
    const bool decimalCommas = usesDecimalCommas(table.typed, cut.separator);
    for (Index row = 0; row < table.numbers.rows(); ++row) {
        within(tr("line %1").arg(cut.rows[row].line), [&] {
            for (Index col = 0; col < table.numbers.cols(); ++col)
                table.numbers(row, col)
                    = readCellNumber(table.typed[(row * table.numbers.cols()) + col], decimalCommas, cut.separator);
        });
    }
    return table;
}

LabelledTable decodeTable(const QByteArray& bytes)
{
    if (bytes.startsWith("PK\x03\x04"))
        throw Error(tr("this is a workbook or an archive. Copy its cells, or save one table as CSV or .npy"));
    return isNpy(bytes) ? LabelledTable{parseNpy(bytes)} : parseTable(decodeText(bytes));
}

LabelledTable loadTable(const QString& path)
{
    return within(path, [&] { return decodeTable(readFile(path, limits::sceneBytes)); });
}

} // namespace lab
