#include "core/files/table_cells.h"

#include "core/base/limits.h"

#include <QRegularExpression>
#include <cmath>
#include <span>

namespace lab {
namespace {

constexpr qsizetype mostCells = limits::givenNumbers + 100'000; // with room for labels

bool consistsOf(QStringView text, QStringView letters)
{
    return std::ranges::all_of(text, [&](QChar letter) { return letters.contains(letter); });
}

/// The quotation mark that closes the one at the start; a doubled one is text.
qsizetype closingQuote(QStringView text)
{
    qsizetype at = text.indexOf(u'"', 1);
    while (at > 0 && text.sliced(at).startsWith(u"\"\""))
        at = text.indexOf(u'"', at + 2);
    return at;
}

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
std::vector<QStringView> cellsOf(QStringView rest, QChar separator, qsizetype& room)
{
    std::vector<QStringView> cells;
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

/// Without blank lines, and the rules that are drawn under a header.
std::vector<TextRow> linesOf(QStringView text)
{
    std::vector<TextRow> rows;
    for (int number = 1; !text.isEmpty(); ++number) {
        const auto endsLine = [](QChar letter) { return letter == u'\n' || letter == u'\r'; };
        const QStringView line = text.first(std::ranges::find_if(text, endsLine) - text.begin());
        text = text.mid(line.size() + (text.sliced(line.size()).startsWith(u"\r\n") ? 2 : 1));
        if (line.trimmed().isEmpty() || (line.contains(u"---") && consistsOf(line, u"-+|: \t")))
            continue;
        if (std::ssize(rows) == mostCells)
            throw tooManyNumbers();
        rows.push_back({number, line});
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
    const std::vector<QStringView> cells = cellsOf(line, separator, room);
    if (cells.empty() || !line.contains(separator))
        return 0;
    const auto isNumber = [](QStringView cell) { return kindOf(cell) == CellKind::Number && !cell.endsWith(u','); };
    const std::span rest = std::span(cells).subspan(cells.size() > 1 ? 1 : 0);
    if (kindOf(cells.front()) != CellKind::Broken && std::ranges::all_of(rest, isNumber))
        return 2;
    return std::ranges::any_of(rest, isNumber) ? 1 : 0;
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

/// Where a printed array opens in a line, as in "[[1 2]", "tensor([[1.," or "Q = np.array([", or else −1.
qsizetype arrayStart(QStringView line)
{
    static const QRegularExpression opening(
        R"(^\s*(?:[^\[\]]*[=:]\s*)?(?:[\w.]*(?:array|[tT]ensor|matrix)\()?\K)"
        R"(\[(?:\s*\[|\s*$|\s*(?:[-+−]?(?:\.?\d|inf)|nan|True|False)[^\]]*(?:$|\]\s*(?:$|[,;)#]))))");
    constexpr qsizetype lettersTried = 400;
    line = line.left(lettersTried);
    return line.contains(u'[') ? opening.match(line.toString()).capturedStart() : -1;
}

/// Makes a row of each innermost list, however it is wrapped over lines.
class ArrayCutter {
    Q_DECLARE_TR_FUNCTIONS(lab::ArrayCutter)

public:
    std::vector<TextRow> cut(const std::vector<TextRow>& lines)
    {
        for (const TextRow& line : lines) {
            const qsizetype start = m_depth > 0 ? 0 : arrayStart(line.text);
            if (start >= 0)
                scan(line, line.text.sliced(start));
            else if (isBareNumbers(line.text))
                throw line.error(tr("these numbers are outside the brackets"));
            if (start >= 0 && m_named && !line.text.first(start).trimmed().isEmpty())
                throw line.error(secondTable());
            m_named = m_named || start >= 0;
        }
        if (m_depth > 0)
            throw lines.back().error(tr("a bracket is never closed, so the end of the table is missing"));
        return std::move(m_rows);
    }

private:
    static QString secondTable() { return tr("a second matrix begins here; take one matrix at a time"); }

    static bool isBareNumbers(QStringView line)
    {
        return consistsOf(line, u"0123456789.,;+-−e \t") && line.trimmed().size() > 1;
    }

    void scan(const TextRow& line, QStringView rest)
    {
        constexpr qsizetype shortestWrapped = 50; // NumPy wraps a long row at 75 letters
        rest = rest.left(rest.indexOf(u'#'));
        const bool endsRow = line.text.size() < shortestWrapped && !rest.trimmed().endsWith(u',');
        while (!rest.isEmpty()) {
            const auto isMark = [](QChar letter) { return letter == u'[' || letter == u']' || letter == u';'; };
            const qsizetype end = std::ranges::find_if(rest, isMark) - rest.begin();
            if (m_depth > 0)
                add(line, rest.first(end));
            if (end == rest.size())
                break;
            m_open = false;
            if (rest[end] == u'[')
                openList(line);
            else if (rest[end] == u']' && --m_depth < 0)
                throw line.error(tr("a bracket is closed that was never opened"));
            m_closed = m_closed || (!m_rows.empty() && m_depth < m_rowDepth - 1);
            rest = rest.sliced(end + 1);
        }
        m_open = m_open && (m_depth != 1 || !endsRow);
    }

    void openList(const TextRow& line)
    {
        if (m_closed)
            throw line.error(secondTable());
        ++m_depth;
    }

    void add(const TextRow& line, QStringView part)
    {
        part = part.trimmed();
        if (part.startsWith(u',') && !m_open) // the one between two lists
            part = part.sliced(1);
        const std::vector<QStringView> cells = cellsOf(part, part.contains(u',') ? u',' : u' ', m_room);
        if (cells.empty())
            return;
        if (m_rows.empty())
            m_rowDepth = m_depth;
        if (m_depth != m_rowDepth && !isEllipsis(cells.front()))
            throw line.error(tr("%1 is not in a row’s brackets").arg(inQuotes(cells.front().toString())));
        if (!std::exchange(m_open, true))
            m_rows.push_back({line.line, line.text});
        m_rows.back().cells.insert(m_rows.back().cells.end(), cells.begin(), cells.end());
    }

    std::vector<TextRow> m_rows;
    qsizetype m_room = mostCells;
    int m_depth = 0;
    int m_rowDepth = 0;
    bool m_open = false;   ///< the last row takes more cells
    bool m_closed = false; ///< the list of rows has ended
    bool m_named = false;  ///< an array has begun, so a name before a bracket is that of another
};

} // namespace

TextRows cutIntoCells(const QString& text, QChar separator)
{
    std::vector<TextRow> rows = linesOf(text);
    if (std::ranges::any_of(rows, [](const TextRow& row) { return arrayStart(row.text) >= 0; }))
        return {ArrayCutter().cut(rows), u',', true};

    if (!rows.empty() && rows.front().text.size() == 5 && rows.front().text.startsWith(u"sep=")) { // as Excel reads it
        separator = rows.front().text.back();
        rows.erase(rows.begin());
    }
    if (separator.isNull()) {
        openVectors(rows);
        separator = separatorOf(rows);
    }
    qsizetype room = mostCells;
    for (TextRow& row : rows) {
        row.cells = cellsOf(row.text, separator, room);
        if (separator != u' ' && std::ranges::any_of(row.cells, opensQuote))
            throw row.error(tr("a quoted cell goes on in the next line; take the line break out of it"));
    }
    std::erase_if(rows, [](const TextRow& row) { return row.cells.empty(); });
    return {std::move(rows), separator};
}

QString spelledPlainly(QStringView cell)
{
    static const QRegularExpression grouped(R"(^[+-]?\d{1,3}([,.'\h])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+$)");
    if (cell.compare(u"true", Qt::CaseInsensitive) == 0 || cell.compare(u"false", Qt::CaseInsensitive) == 0)
        return cell.size() == 4 ? "1" : "0";
    QString text = cell.toString().replace(u'−', u'-').replace(u'–', u'-');
    if (text.endsWith(u'%'))
        return text.chopped(1).trimmed() + "e-2";
    if (std::ranges::count_if(text, [](QChar letter) { return !letter.isLetterOrNumber() && letter != u'-'; }) > 1) {
        if (const QRegularExpressionMatch match = grouped.match(text); match.hasMatch())
            text.remove(match.captured(1));
    }
    return text;
}

CellKind kindOf(QStringView cell)
{
    static const QRegularExpression broken(
        R"(^(?:[-+]?(?:nan|inf|infinity|∞)|n/?a|null|[-?×]|#[A-Z/0]+[!?]|#N/A|[-+<(]?[.,]?\d[^\p{L}]*|[-+]?\d*[.,]\d.*)$)",
        QRegularExpression::CaseInsensitiveOption);
    if (cell.isEmpty())
        return CellKind::Empty;
    const auto isFinite = [](QStringView part) {
        bool ok = false;
        return std::isfinite(part.toDouble(&ok)) && ok;
    };
    if (isFinite(cell))
        return CellKind::Number;
    const QString plain = spelledPlainly(cell).replace(u',', u'.');
    const qsizetype slash = plain.indexOf(u'/');
    if (isFinite(plain.left(slash)) && (slash < 0 || isFinite(plain.mid(slash + 1))))
        return CellKind::Number;
    return isEllipsis(cell) || broken.match(plain).hasMatch() ? CellKind::Broken : CellKind::Word;
}

bool isEllipsis(QStringView cell)
{
    return cell.startsWith(u"..") || (!cell.isEmpty() && consistsOf(cell, u"…⋯⋮⋱"));
}

Error tooManyNumbers()
{
    return Error(tr("the table is past the limit of 4 million numbers"));
}

} // namespace lab
