#include "core/files/table_file.h"

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/files/file.h"

#include <QRegularExpression>

namespace lab {
namespace {

QChar separatorOf(const QString& text)
{
    for (const QChar separator : {u';', u'\t', u','}) {
        if (text.contains(separator))
            return separator;
    }
    return u' ';
}

} // namespace

Table parseTable(const QString& text)
{
    const QChar separator = separatorOf(text);
    std::vector<double> numbers;
    qsizetype cols = 0;
    int lineNumber = 0;
    for (const QString& line : text.split(QRegularExpression("\r\n|\r|\n"))) {
        ++lineNumber;
        if (QString(line).remove(separator).trimmed().isEmpty())
            continue;
        within(tr("line %1").arg(lineNumber), [&] {
            QStringList cells = (separator == u' ' ? line.simplified() : line).split(separator);
            if (cells.last().trimmed().isEmpty()) // a separator at the end of the line
                cells.removeLast();
            if (cols > 0 && cells.size() != cols)
                throw Error(tr("it has %1 cells, but the first row has %2").arg(num(cells.size()), num(cols)));
            cols = cells.size();
            if (std::ssize(numbers) + cols > limits::givenNumbers)
                throw Error(tr("the table is past the limit of 4 million numbers"));
            for (QString cell : cells)
                numbers.push_back(parseNumber(cell.remove(u'"')));
        });
    }
    if (numbers.empty())
        throw Error(tr("there are no numbers in it"));
    return Table::Map(numbers.data(), std::ssize(numbers) / cols, cols);
}

Table loadTable(const QString& path)
{
    return within(path, [&] { return parseTable(decodeText(readFile(path, limits::sceneBytes))); });
}

} // namespace lab
