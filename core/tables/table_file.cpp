#include "core/tables/table_file.h"

#include "core/base/decimal.h"
#include "core/base/file.h"
#include "core/base/file_kind.h"
#include "core/base/limits.h"
#include "core/tables/array_file.h"
#include "core/tables/left_out.h"
#include "core/tables/printed_array.h"
#include "core/tables/table_labels.h"
#include "core/tables/table_rows.h"

#include <QFile>
#include <QRegularExpression>
#include <span>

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

/// A blank line parts two tables, unless there is one after every row.
void checkBlankLines(TextTable& table)
{
    const std::span rest = std::span(table.rows).subspan(1);
    const auto first = std::ranges::find_if(rest, &TextRow::afterBlank);
    if (first == rest.end())
        return;
    if (!std::ranges::all_of(rest, &TextRow::afterBlank))
        throw first->error(tr("a blank line comes before it, so a second matrix begins here. Take one of the two at a "
                              "time, or remove the blank line"));
    table.notices << tr("The rows have blank lines between them, and were taken as one matrix.");
}

void checkShape(TextTable& table)
{
    const std::vector<TextRow>& rows = table.rows;
    if (rows.empty() || rows.front().cells.empty())
        throw Error(tr("there are no numbers in it"));
    for (const TextRow& row : rows) {
        if (std::ranges::any_of(row.cells, isEllipsis))
            throw row.error(
                tr("“...” stands for numbers that were left out. Print the table in full, or save it as .npy"));
    }
    checkBlankLines(table);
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
    if (text.startsWith(u'-')) {
        if (const double value = QString(text).replace(u',', u'.').toDouble(); isExclusion(value))
            return std::max(value, minusInfinity);
    }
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

/// With one kind of line end, and without a terminal's colours, or the lines and tall brackets drawn around some
/// tables.
QString withoutDrawing(QString text)
{
    if (text.contains(u'\r'))
        text.replace(lineEnd(), "\n");
    if (text.contains(u'\x1b'))
        text.remove(QRegularExpression(R"(\x1b\[[\d;]*m)"));
    for (QChar& letter : text) {
        if (letter >= u'⎛' && letter <= u'⎦')
            letter = u' ';
        else if (letter >= u'─' && letter <= u'╿')
            letter = QStringView(u"│┃┆║").contains(letter) ? u'|' : u'-';
    }
    return text;
}

/// MATLAB and PyTorch may print "1.0e+03 *" above numbers that are all to be multiplied by it.
struct CommonFactor {
    Q_DECLARE_TR_FUNCTIONS(lab::CommonFactor)

public:
    /// Takes it out of the text.
    explicit CommonFactor(QString& text)
    {
        static const QRegularExpression pattern(R"((?m)^\h*(?:\w+\()?\K(\d+(?:\.\d*)?(?:e[-+]?\d+)?)\h*\*\h*$)");
        if (const QRegularExpressionMatch match = pattern.match(text); match.hasMatch()) {
            written = match.captured(1);
            place = lineOf(QStringView(text).sliced(match.capturedStart()), text);
            text.remove(match.capturedStart(), match.capturedLength());
        }
    }

    void multiply(LabelledTable& table, const TextRow& firstRow) const
    {
        if (written.isEmpty())
            return;
        if (place.line > firstRow.line)
            throw place.error(secondMatrix());
        for (double& number : table.numbers.reshaped()) {
            if (isExclusion(number))
                continue;
            number = QString::number(number * written.toDouble(), 'g', 15).toDouble(); // so that 0.0125 × 10 is 0.125
            if (!isExclusion(number))
                checkMagnitude(number);
        }
        table.typed.clear();
        table.notices << tr("Every number was multiplied by %1, the factor in line %2.").arg(written, num(place.line));
    }

    QString written;
    TextRow place;
};

TextTable cutTable(const QString& text, QChar separator)
{
    std::optional<TextTable> table = cutLatex(text);
    if (std::optional<TextTable> array = table ? std::nullopt : cutPrintedArray(text))
        return std::move(*array);
    if (!table)
        table = cutLines(text, separator);
    takeOutLabels(*table);
    return std::move(*table);
}

} // namespace

LabelledTable LabelledTable::transposed() const
{
    LabelledTable turned{numbers.transpose(), colLabels, rowLabels, {}, trueOrFalse, notices};
    for (Index at = 0; at < typed.size(); ++at)
        turned.typed << typed[(at % numbers.rows() * numbers.cols()) + (at / numbers.rows())];
    return turned;
}

LabelledTable parseTable(const QString& text, QChar separator)
{
    QString whole = withoutDrawing(text.startsWith(QChar::ByteOrderMark) ? text.sliced(1) : text);
    const CommonFactor factor(whole);
    TextTable cut = cutTable(whole, separator);
    checkShape(cut);

    LabelledTable table{Table(cut.rows.size(), cut.rows.front().cells.size()), asLabels(cut.rowLabels),
                        asLabels(cut.colLabels)};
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
    table.trueOrFalse = isTrueOrFalse(cut.rows.front().cells.front());
    table.notices = cut.notices << noticeOnWhatIsLeftOut(whole, cut);
    table.notices.removeAll(QString());
    factor.multiply(table, cut.rows.front());
    return table;
}

TableStack decodeTables(const QByteArray& bytes)
{
    const FileKind kind = kindOfFile(bytes);
    if (kind == FileKind::Npy || kind == FileKind::Safetensors)
        return kind == FileKind::Npy ? parseNpy(bytes) : parseSafetensors(bytes);
    checkIsText(bytes, tr("a table"));
    return {.tables = {parseTable(decodeText(bytes))}};
}

LabelledTable onlyTableOf(TableStack stack)
{
    if (stack.tables.size() > 1)
        throw Error(tr("it holds several matrices (%1 in all). Save one of them, such as array[0], or open it as the "
                       "shares of given numbers")
                        .arg(stack.tables.size()));
    if (stack.tables.front().numbers.size() > limits::givenNumbers)
        throw tooManyNumbers();
    return std::move(stack.tables.front());
}

TableStack loadTables(const QString& path)
{
    return within(path, [&] {
        // By its start, since a model's weights are past the limit too.
        if (QFile file(path); file.size() > limits::sceneBytes && file.open(QIODevice::ReadOnly))
            checkIsText(file.read(4096), tr("a table of up to 128 MB"));
        return decodeTables(readFile(path, limits::sceneBytes));
    });
}

LabelledTable loadTable(const QString& path)
{
    return within(path, [stack = loadTables(path)] { return onlyTableOf(stack); });
}

QStringList loadLabels(const QString& path)
{
    return within(path, [&] {
        const QByteArray bytes = readFile(path, 1 << 20);
        checkIsText(bytes, tr("a list of tokens"));
        QStringList labels = decodeText(bytes).split(lineEnd());
        while (!labels.isEmpty() && labels.last().isEmpty())
            labels.removeLast();
        return labels.replaceInStrings(QRegularExpression(R"((?<=\S)\h+$)"), {});
    });
}

} // namespace lab
