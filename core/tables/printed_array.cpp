#include "core/tables/printed_array.h"

#include <QRegularExpression>

namespace lab {
namespace {

constexpr QStringView openers = u"[{(";
constexpr QStringView closers = u"]})";

bool matches(const QRegularExpression& pattern, QStringView text)
{
    return pattern.match(text.toString()).hasMatch();
}

bool isInName(QChar letter)
{
    return letter.isLetterOrNumber() || letter == u'_';
}

/// The length of the comment that `text` begins with, or 0.
qsizetype commentLength(QStringView text)
{
    return text.startsWith(u'#') ? text.left(text.indexOf(u'\n')).size() : 0;
}

/// How far it is to just after the bracket that closes `depth` open ones; −1 if there is none.
qsizetype closedAfter(QStringView text, int depth = 0)
{
    for (qsizetype at = 0; at < text.size(); at += std::max<qsizetype>(commentLength(text.sliced(at)), 1)) {
        if (openers.contains(text[at]))
            ++depth;
        else if (closers.contains(text[at]) && --depth == 0)
            return at + 1;
    }
    return -1;
}

/// Whether a list begins here. Other brackets are text: "[CLS]", "{"scores":", "shape=(3, 3)".
bool opensList(QStringView before, QStringView rest)
{
    static const QRegularExpression list(R"(^(?:\[\s*\[|(?:[\[{]|\(\s*\()[\s\[{(]*(?:-?[\w.]+\([\s\[('"]*)?)"
                                         R"([-+−]?(?:\.?\d|∞|(?:\w+\.)?(?:inf|infinity|nan|true_?|false_?)\b)))",
                                         QRegularExpression::CaseInsensitiveOption);
    if (!openers.contains(rest.front()) || (rest.front() == u'(' && !before.isEmpty() && isInName(before.back())))
        return false;
    return matches(list, rest.left(200));
}

/// Whether a list is an index, a shape or a remark: "Out[3]", "torch.Size([3, 3])", "[3 rows x 3 columns]".
bool isAside(QStringView before, QStringView list, QStringView after)
{
    static const QRegularExpression index(R"(^.\d+(?:\s*[,:]\s*-?\d*)*.$)");
    static const QRegularExpression indexed(R"((?:\w|\w\[[^\[\]]*\]|(?:size|shape)\W{1,4})\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression counter(R"(^\[\d+,?\]\h*(?:[-"\d.]|TRUE|FALSE))"); // R's "[1] 0.5"
    static const QRegularExpression newLine(R"((?:\A|(?<![\]\n])\n+)\h*\z)");          // and not below a list
    static const QRegularExpression gaps(R"([\s,;\[\]{}()]+)");
    constexpr qsizetype longest = 200;
    if (list.size() > longest)
        return !holdsNumber(list) && !isTrueOrFalse(list) && !list.contains(u"inf");
    if (matches(index, list) && (matches(indexed, before.right(20)) || after.startsWith(u':'))) // or "In [2]:"
        return true;
    if (matches(counter, {list.begin(), after.left(longest).end()})
        && (list.contains(u',') || matches(newLine, before.right(20))))
        return true;

    const QStringList cells = list.toString().split(gaps, Qt::SkipEmptyParts);
    const auto numbers = std::ranges::count_if(cells, isNumber);
    const QStringView inside = list.sliced(1).chopped(1);
    if (inside.contains(u'[') || inside.contains(u'(') || inside.contains(u'{') || inside.contains(u", "))
        return numbers == 0 && std::ranges::all_of(cells, isWord) && !holdsNumber(list);
    return numbers == 0 ? !list.contains(u"nan") : 2 * numbers < cells.size();
}

/// The outermost lists of numbers, with their brackets.
Cells listsIn(QStringView text)
{
    Cells lists;
    int depth = 0; // of square brackets in the text around them
    std::optional<QStringView> stray;
    for (qsizetype at = 0; at < text.size(); ++at) {
        const QStringView rest = text.sliced(at);
        if (!opensList(text.first(at), rest)) {
            depth += rest.front() == u'[' ? 1 : rest.front() == u']' ? -1 : 0;
            if (depth < 0 && !stray)
                stray = rest;
            continue;
        }
        const qsizetype length = closedAfter(rest);
        if (length < 0)
            throw lineOf(text.trimmed().last(1), text)
                .error(tr("a bracket is never closed, so the end of the table is missing"));
        if (!isAside(text.first(at), rest.first(length), rest.sliced(length)))
            lists.push_back(rest.first(length));
        at += length - 1;
    }
    if (stray && !lists.empty())
        throw lineOf(*stray, text)
            .error(tr("a bracket is closed that was never opened, so the start of the table is missing"));
    return lists;
}

/// Makes a row of each innermost list, however it is wrapped over lines.
class ListCutter {
    Q_DECLARE_TR_FUNCTIONS(lab::ListCutter)

public:
    explicit ListCutter(QStringView text) : m_counted(text) {}

    void cut(QStringView list)
    {
        constexpr qsizetype shortestWrapped = 50; // NumPy wraps a long row at 75 letters
        m_wraps = list.indexOf(u'\n') >= shortestWrapped && !list.contains(u';');
        for (m_rest = list; !m_rest.isEmpty();) {
            const QChar mark = m_rest.front();
            if (const qsizetype comment = commentLength(m_rest); comment > 0)
                skip(comment);
            else if (!isMark(mark))
                takeCell();
            else
                takeMark(mark);
        }
    }

    int rowDepth() const { return m_rowDepth; }

    TextTable table;
    bool assumedAtLineEnd = false; ///< a line ended within a lone list, with nothing to say if the row ends too

private:
    enum class Last : std::uint8_t { Opener, Cell, Comma };

    static bool isMark(QChar letter) { return letter.isSpace() || QStringView(u"[]{}(),;").contains(letter); }

    QStringView skip(qsizetype length) { return std::exchange(m_rest, m_rest.sliced(length)).first(length); }

    TextRow here()
    {
        m_line += lineOf(m_rest, std::exchange(m_counted, m_rest)).line - 1;
        return {m_line};
    }

    void takeMark(QChar mark)
    {
        if (mark == u',' && m_last != Last::Cell)
            throw here().error(tr("a cell is empty; write 0 if that is meant"));
        if (openers.contains(mark) && (m_depth < m_rowDepth - 1 || (m_depth > 0 && m_depth == m_rowDepth)))
            throw here().error(secondMatrix());
        skip(1);
        if (mark == u',') {
            m_last = Last::Comma;
        } else if (mark == u'\n') {
            m_atLineEnd = m_inRow && m_depth == 1 && m_last == Last::Cell;
        } else if (!mark.isSpace()) {
            m_inRow = false;
            m_last = closers.contains(mark) ? Last::Cell : Last::Opener;
            m_depth += openers.contains(mark) ? 1 : closers.contains(mark) ? -1 : 0;
        }
        if (closers.contains(mark) && !m_calls.empty() && m_calls.back() == m_depth) {
            m_calls.pop_back();
            skip(std::max<qsizetype>(closedAfter(m_rest, 1), 0)); // such as ", dtype=float32)"
        }
    }

    void takeCell()
    {
        static const QRegularExpression array(R"(^[\w.]*(?:array|tensor)\(\s*\[)",
                                              QRegularExpression::CaseInsensitiveOption);
        qsizetype length = std::ranges::find_if(m_rest, isMark) - m_rest.begin();
        if (m_rest.sliced(length).startsWith(u'(')) {
            if (matches(array, m_rest.left(length + 8))) { // a list of arrays
                m_calls.push_back(m_depth);
                skip(length + 1);
                return;
            }
            length += std::max<qsizetype>(closedAfter(m_rest.sliced(length)), 0); // "np.float64(1.5)"
        }
        if (std::exchange(m_atLineEnd, false) && m_inRow && m_last == Last::Cell) {
            assumedAtLineEnd = true;
            m_inRow = m_wraps;
        }
        if (!std::exchange(m_inRow, true)) {
            table.rows.push_back(here());
            m_rowDepth = m_rowDepth > 0 ? m_rowDepth : m_depth;
        }
        add(skip(length));
    }

    void add(QStringView cell)
    {
        Cells& cells = table.rows.back().cells;
        if (m_depth != m_rowDepth && !isEllipsis(cell))
            throw here().error(tr("%1 is not in a row’s brackets").arg(inQuotes(cell.toString())));
        if (cells.size() > 1 && m_parted != m_last && !isWord(cell) && !isWord(cells.back()))
            throw here().error(tr("both commas and spaces part the numbers of this row; use decimal points"));
        if (--m_room < 0)
            throw tooManyNumbers();
        m_parted = std::exchange(m_last, Last::Cell);
        const bool quoted = cell.size() > 2 && cell.front() == cell.back() && consistsOf(cell.first(1), u"'\"");
        cells.push_back(quoted ? cell.sliced(1).chopped(1) : cell);
    }

    QStringView m_rest;
    QStringView m_counted; ///< begins on line `m_line`
    int m_line = 1;
    qsizetype m_room = mostCells;
    int m_depth = 0;
    int m_rowDepth = 0;
    std::vector<int> m_calls; ///< the depth at each "array(" that is open
    Last m_last = Last::Opener;
    Last m_parted = Last::Opener; ///< what came before the last cell
    bool m_inRow = false;
    bool m_atLineEnd = false;
    bool m_wraps = false;
};

} // namespace

std::optional<TextTable> cutPrintedArray(QStringView text)
{
    const Cells lists = listsIn(text);
    if (lists.empty())
        return std::nullopt;

    // Several lists are one matrix only as a loop prints its rows: plain ones, with nothing in between.
    ListCutter cutter(text);
    for (std::size_t index = 0; index < lists.size(); ++index) {
        const QStringView between(index > 0 ? lists[index - 1].end() : lists[index].begin(), lists[index].begin());
        const bool follows = consistsOf(between, u", \t\n") && between.count(u'\n') < 2 && cutter.rowDepth() <= 1;
        if (follows)
            cutter.cut(lists[index]);
        if (!follows || (index > 0 && cutter.table.rows.size() != index + 1))
            throw lineOf(lists[index], text).error(secondMatrix());
    }
    const qsizetype rows = std::ssize(cutter.table.rows);
    if (lists.size() > 1)
        cutter.table.notices << tr("The %n lists were taken as the rows of one matrix.", nullptr, rows);
    else if (cutter.assumedAtLineEnd)
        cutter.table.notices << (rows > 1 ? tr("Each line within the brackets was taken as a row.")
                                          : tr("The lines within the brackets were taken as one long row."));
    return std::move(cutter.table);
}

} // namespace lab
