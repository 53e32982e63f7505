#include "core/tables/table_rows.h"

#include <QRegularExpression>
#include <span>

namespace lab {
namespace {

/// Where the cell at the start of `rest` ends.
qsizetype cellEnd(QStringView rest, QChar separator)
{
    static const QRegularExpression position(R"(^ \(\d+\))"); // of a repeated token: "the (4)"
    const auto parts = [&](QChar letter) { return separator == u' ' ? letter.isSpace() : letter == separator; };
    const qsizetype quoted = rest.startsWith(u'"') && separator != u' ' ? closingQuote(rest) + 1 : 0;
    const qsizetype end = std::find_if(rest.begin() + quoted, rest.end(), parts) - rest.begin();
    const bool repeated = separator == u' ' && rest.sliced(end).startsWith(u" (");
    return repeated ? end + position.match(rest.sliced(end).left(8).toString()).capturedLength() : end;
}

/// `room` is how many more cells the table may have.
Cells cellsOf(QStringView rest, QChar separator, qsizetype& room)
{
    Cells cells;
    while (true) {
        while (!rest.isEmpty() && rest.front().isSpace() && (separator != u'\t' || rest.front() != u'\t'))
            rest = rest.sliced(1);
        if (rest.isEmpty())
            break;
        if (--room < 0)
            throw tooManyNumbers();
        const qsizetype end = cellEnd(rest, separator);
        const QStringView cell = rest.first(end).trimmed();
        const bool quoted = cell.size() > 1 && cell.startsWith(u'"') && cell.endsWith(u'"');
        cells.push_back(quoted ? cell.sliced(1).chopped(1).trimmed() : cell);
        rest = rest.mid(end + 1);
    }
    while (!cells.empty() && cells.back().isEmpty())
        cells.pop_back();
    return cells;
}

/// Without the rules that are drawn around a table and under its header.
std::vector<TextRow> linesOf(QStringView text)
{
    std::vector<TextRow> rows;
    int number = 0;
    bool blank = false;
    for (const QStringView line : text.tokenize(u'\n')) {
        ++number;
        if (line.trimmed().isEmpty())
            blank = true;
        else if (!line.contains(u"---") || !consistsOf(line, u"-+|: \t"))
            rows.push_back({number, line, {}, std::exchange(blank, false)});
        if (std::ssize(rows) > mostCells)
            throw tooManyNumbers();
    }
    return rows;
}

/// Takes the brackets off rows that are all written as vectors are on screen: "(2, 1)".
void openVectors(std::vector<TextRow>& rows)
{
    // "(2)" and "(1,234)" are no vectors: that is how a spreadsheet may write a negative number.
    static const QRegularExpression vector(
        R"(^\s*\((?![1-9]\d{0,2}(?:(?:,\d{3})+(?:\.\d+)?|(?:[ .]\d{3})+,\d+)\))\s*[^()\s,;]+\s*[\s,;]\s*[^()\s][^()]*\)\s*,?\s*$)");
    const auto isVector = [](const TextRow& row) {
        return row.text.trimmed().startsWith(u'(') && vector.match(row.text.toString()).hasMatch();
    };
    if (!std::ranges::all_of(rows, isVector))
        return;
    for (TextRow& row : rows)
        row.text = row.text.first(row.text.indexOf(u')')).sliced(row.text.indexOf(u'(') + 1);
}

bool opensQuote(QStringView cell)
{
    return cell.size() > 1 && cell.startsWith(u'"') && cell.count(u'"') == 1;
}

/// 2 if a separator cuts a line into numbers after any label, 1 if it frees some, else 0.
int fitOf(QStringView line, QChar separator)
{
    qsizetype room = mostCells;
    const Cells cells = cellsOf(line, separator, room);
    if (cells.empty() || !line.contains(separator))
        return 0;
    const auto isAlone = [](QStringView cell) { return isNumber(cell) && !cell.endsWith(u','); };
    const std::span rest = std::span(cells).subspan(cells.size() > 1 ? 1 : 0);
    if (kindOf(cells.front()) != CellKind::Broken && std::ranges::all_of(rest, isAlone))
        return 2;
    return std::ranges::any_of(rest, isAlone) ? 1 : 0;
}

/// The one that fits the first lines best. Titles and labels may hold any of the others.
QChar separatorOf(const std::vector<TextRow>& rows)
{
    constexpr std::size_t linesTried = 50;
    constexpr qsizetype lettersTried = 2000;
    QChar best = u'\t'; // a single column
    int most = 0;
    for (const QChar separator : QStringView(u"\t;|, ")) {
        int score = 0;
        for (std::size_t i = 0; i < std::min(rows.size(), linesTried); ++i)
            score += fitOf(rows[i].text.left(lettersTried), separator);
        if (score > most)
            std::tie(best, most) = std::pair(separator, score);
    }
    return best;
}

TextTable withCells(std::vector<TextRow> lines, QChar separator)
{
    TextTable table{.separator = separator};
    qsizetype room = mostCells;
    bool blank = false; // a spreadsheet writes a blank row as separators alone
    for (TextRow& row : lines) {
        row.cells = cellsOf(row.text, separator, room);
        if (separator != u' ' && std::ranges::any_of(row.cells, opensQuote))
            throw row.error(tr("a quoted cell goes on in the next line; take the line break out of it"));
        row.afterBlank = std::exchange(blank, row.cells.empty()) || row.afterBlank;
        if (!blank)
            table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace

TextTable cutLines(QStringView text, QChar separator)
{
    std::vector<TextRow> rows = linesOf(text);
    if (!rows.empty() && rows.front().text.size() == 5 && rows.front().text.startsWith(u"sep=")) { // as Excel reads it
        separator = rows.front().text.back();
        rows.erase(rows.begin());
    }
    if (separator.isNull()) {
        openVectors(rows);
        separator = separatorOf(rows);
    }
    return withCells(std::move(rows), separator);
}

std::optional<TextTable> cutLatex(const QString& text)
{
    static const QRegularExpression opening(
        R"(\\begin\{(?:\w*matrix\*?\}(?:\[\w\])?|(?:array|tabular)\}\s*(\{(?:[^{}]|(?1))*\})))");
    static const QRegularExpression rules(R"(^(?:\[\d\w*\])?(?:\s*\\(?:hline|\w+rule))*\s*)");
    const QRegularExpressionMatch match = opening.match(text);
    if (!match.hasMatch() && !text.left(text.indexOf("\\\\") + 1).contains(" & "))
        return std::nullopt;

    QStringView body = text;
    if (match.hasMatch()) {
        if (const QRegularExpressionMatch second = opening.match(text, match.capturedEnd()); second.hasMatch())
            throw lineOf(body.sliced(second.capturedStart()), text).error(secondMatrix());
        body = body.sliced(match.capturedEnd());
        if (!body.contains(u"\\end{"))
            throw lineOf(body, text).error(tr("this \\begin has no \\end, so the end of the table is missing"));
        body = body.first(body.indexOf(u"\\end{"));
    }
    std::vector<TextRow> rows;
    QStringView counted = text;
    int line = 1;
    for (QStringView row : body.tokenize(u"\\\\")) {
        row = row.sliced(rules.match(row.left(100).toString()).capturedLength());
        line += lineOf(row, std::exchange(counted, row)).line - 1;
        if (!row.isEmpty())
            rows.push_back({line, row});
    }
    return withCells(std::move(rows), u'&');
}

} // namespace lab
