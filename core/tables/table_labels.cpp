#include "core/tables/table_labels.h"

#include "core/scene/names.h"
#include "core/tables/table_totals.h"

#include <QHash>
#include <QRegularExpression>
#include <optional>
#include <ranges>
#include <span>

namespace lab {
namespace {

using Rows = std::vector<TextRow>;

Cells afterFirst(const Cells& cells)
{
    return {cells.begin() + 1, cells.end()};
}

bool countsFrom(const Cells& cells, int first)
{
    return !cells.empty() && std::ranges::all_of(cells, [&](QStringView cell) { return cell == num(first++); });
}

bool countsUp(const Cells& cells)
{
    return countsFrom(cells, 0) || countsFrom(cells, 1);
}

QString firstFew(const Cells& cells)
{
    constexpr std::size_t most = 3;
    QStringList texts;
    for (const QStringView cell : cells | std::views::take(most))
        texts << cell.left(20).toString();
    return texts.join(", ") + (cells.size() > most ? ", …" : "");
}

Cells firstColumn(std::span<const TextRow> rows)
{
    Cells cells;
    for (const TextRow& row : rows)
        cells.push_back(row.cells.front());
    return cells;
}

/// Whether a corner cell says that labels stand below it.
bool headsLabels(QStringView corner)
{
    static const QRegularExpression names(
        R"(^(?:(?:token|word|row|label|name|position)s?|index|id|#|unnamed: 0|.+\\.+|)$)",
        QRegularExpression::CaseInsensitiveOption);
    return names.match(corner.toString()).hasMatch();
}

/// Whether a cell is a name such as "shares" or "layer.2.head.0.q", which an export puts in the corner.
bool namesAMatrix(QStringView cell)
{
    return stageNamed(cell.sliced(cell.lastIndexOf(u'.') + 1).toString()).has_value();
}

/// Whether a header's first cell is a corner, rather than the label of a column of numbers.
bool hasCornerCell(const TextRow& header)
{
    const Cells& cells = header.cells;
    const bool sentence = header.text.contains(u", ");
    return headsLabels(cells.front())
        || (namesAMatrix(cells.front()) && !sentence && !std::ranges::all_of(cells, namesAMatrix));
}

bool hasDecimals(QStringView cell)
{
    return (cell.contains(u'.') || cell.contains(u',')) && isNumber(cell);
}

/// As `np.savetxt` writes its header and footer.
bool isComment(const TextRow& row)
{
    return row.text.startsWith(u"# ") && !row.text.startsWith(u"#  ");
}

/// Whether a line is a title, a header or a note, beside a `typical` row of the table.
bool isProse(const TextRow& row, const TextRow& typical, bool spaced)
{
    const Cells& cells = row.cells;
    const bool sameWidth = cells.size() == typical.cells.size();
    if (std::ranges::all_of(cells, isEllipsis))
        return false;
    if (isComment(row) && (isComment(typical) || !isWord(typical.cells.front())))
        return true;
    if (std::ranges::none_of(cells, isNumber))
        return !sameWidth || isWord(cells.back()) || std::any_of(cells.begin() + 1, cells.end(), isWord);
    // Spaces also cut a sentence such as "Table 1" into cells.
    const auto numbers = std::ranges::count_if(cells, isNumber);
    if (!spaced || !isWord(cells.front()))
        return false;
    if (numbers >= std::ranges::count_if(typical.cells, isNumber)
        && (numbers > 1 || std::ranges::any_of(cells, hasDecimals)))
        return false;
    if (isWord(typical.cells.front()))
        return !sameWidth && isWord(cells.back());
    return 2 * numbers <= std::ssize(cells) && (!sameWidth || cells.front().size() > 2);
}

/// Removes the prose above and below the numbers, and returns the line just above them.
std::optional<TextRow> trimProse(Rows& rows, bool spaced)
{
    constexpr std::size_t linesTried = 50;
    const TextRow typical = *std::ranges::max_element(
        std::views::reverse(std::span(rows).first(std::min(rows.size(), linesTried))), {},
        [](const TextRow& row) { return isComment(row) ? 0 : std::ranges::count_if(row.cells, isNumber); });
    const auto prose = [&](const TextRow& row) { return isProse(row, typical, spaced); };
    const auto first = std::ranges::find_if_not(rows, prose);
    std::optional<TextRow> above = first == rows.begin() ? std::nullopt : std::optional(*(first - 1));
    rows.erase(rows.begin(), first);
    // A last line as wide as the table is more likely a damaged row than a note.
    while (!rows.empty() && prose(rows.back())
           && (spaced || isComment(rows.back()) || rows.back().cells.size() != typical.cells.size()))
        rows.pop_back();
    return above;
}

/// Drops the empty columns to the left of a table in the middle of a sheet.
void dropMargin(Rows& rows, std::optional<TextRow>& above)
{
    const auto marginOf = [](const TextRow& row) {
        return std::ranges::find_if_not(row.cells, &QStringView::isEmpty) - row.cells.begin();
    };
    auto margin = marginOf(std::ranges::min(rows, {}, marginOf));
    if (above && above->cells.size() == rows.front().cells.size()) // a column with a header is there, even if empty
        margin = std::min(margin, marginOf(*above));
    for (TextRow& row : rows)
        row.cells.erase(row.cells.begin(), row.cells.begin() + margin);
    if (above)
        above->cells.erase(above->cells.begin(), above->cells.begin() + std::min(margin, marginOf(*above)));
}

/// Whether a first row of 0, 1, 2 is the header that pandas gives to columns without names. It is if the writer gave
/// every other number a decimal point.
bool isCountedHeader(const Rows& rows, QStringList& notices)
{
    const TextRow& top = rows.front();
    const Cells counted = isWord(top.cells.front()) ? afterFirst(top.cells) : top.cells;
    const std::span body = std::span(rows).subspan(1);
    const auto inEachRow = [&](const auto& holds) { return std::ranges::all_of(body, holds, &TextRow::cells); };
    const bool pointed = inEachRow([](const Cells& cells) { return std::ranges::all_of(cells, hasDecimals); });
    const bool hasWhole = !inEachRow([](const Cells& cells) {
        return std::ranges::none_of(cells, [](QStringView cell) { return cell.endsWith(u".0"); });
    });
    if (!countsFrom(counted, 0) || (counted.size() == 1 && !pointed))
        return false;
    if (pointed && (hasWhole || (counted.size() > 1 && body.size() > 1)))
        return true;
    if (counted.size() > 2 && inEachRow([](const Cells& cells) { return std::ranges::any_of(cells, hasDecimals); }))
        throw top.error(tr("0, 1, 2 could be a header or a row of numbers. Remove the line if it is a header, or else "
                           "write its 0 as 0.0"));
    if (counted == top.cells)
        notices << tr("Line %1 (%2) was taken as a row of numbers. Remove it if it only numbers the columns.")
                       .arg(num(top.line), firstFew(counted));
    return false;
}

/// Whether the first row heads the columns although it has numbers in it, as coordinates and some tokens are.
bool startsWithHeader(const Rows& rows, bool spaced, QStringList& notices)
{
    if (rows.size() < 2)
        return false;
    const TextRow& top = rows.front();
    const std::span body = std::span(rows).subspan(1);
    const Cells side = firstColumn(body);
    const bool labelled = std::ranges::any_of(side, isWord);
    if (top.cells.size() < rows[1].cells.size() && !top.cells.front().isEmpty()) { // it has no corner
        const bool indented = spaced && top.text.front().isSpace();
        return (labelled || (indented && countsUp(side))) && (countsUp(top.cells) || top.cells == side);
    }
    const QStringView corner = top.cells.front();
    const Cells heads = afterFirst(top.cells);
    if (corner.isEmpty())
        return labelled || countsFrom(heads, 0) || heads == side || std::ranges::any_of(heads, isWord)
            || (countsUp(heads) && countsUp(side));
    if (isWord(corner) && hasCornerCell(top))
        return countsUp(heads) || heads == side || std::ranges::any_of(heads, isWord);
    if (isWord(corner) && corner.contains(u' ') && !spaced && heads.size() > 1 && countsFrom(heads, 0)) // a title
        return true;
    if (isWord(corner) && !labelled && countsUp(heads))
        return countsUp(side);
    return isCountedHeader(rows, notices);
}

/// Between spaces, a label may be several words.
void joinLeadingWords(TextRow& row)
{
    Cells& cells = row.cells;
    const auto end = std::find_if_not(cells.begin(), cells.end() - 1, isWord);
    if (end - cells.begin() > 1) {
        cells.front() = QStringView(cells.front().begin(), (end - 1)->end());
        cells.erase(cells.begin() + 1, end);
    }
}

/// Between spaces, only its layout tells a header from a title of as many words.
bool looksLikeHeader(const TextRow& line, const Cells& side)
{
    return line.text.front().isSpace() || line.text.trimmed().contains(u"  ") || line.cells == side
        || headsLabels(line.cells.front()) || namesATotal(line.cells.back())
        || std::ranges::all_of(line.cells, [](QStringView cell) { return cell.size() <= 3; });
}

/// Takes the "#" off a comment, which may name the columns.
void uncomment(TextRow& line)
{
    if (line.cells.front() == u'#' && line.cells.size() > 1)
        line.cells.erase(line.cells.begin());
    else
        line.cells.front() = line.cells.front().mid(2);
}

/// Whether the first column holds labels, given the header's cells. Numbers are labels only with good reason: words
/// such as "position" head columns of data too.
bool hasRowLabels(const Cells& side, const Cells& heads, std::size_t width, QStringList& notices)
{
    if (width == 1 || heads.empty() || std::ranges::all_of(side, isWord))
        return width > 1 && std::ranges::all_of(side, isWord);
    const bool counts = side.size() > 1 && countsUp(side);
    if (heads.size() + 1 == width) // it has no corner
        return counts || heads == side;

    const QStringView corner = heads.front();
    const bool exported = namesAMatrix(corner) && !std::ranges::all_of(heads, namesAMatrix);
    if (heads.size() != width || !(exported || headsLabels(corner)))
        return false;
    if (counts || corner.isEmpty() || afterFirst(heads) == side || !std::ranges::all_of(side, isNumber)
        || (exported && heads[1] == u"1st"))
        return true;
    notices << tr("The column headed %1 was taken as numbers, not as labels.").arg(inQuotes(corner.toString()));
    return false;
}

bool holdsNumbers(const Cells& labels)
{
    static const QRegularExpression ordinal(R"(^\d+(?:st|nd|rd|th)$)");
    return std::ranges::any_of(
        asLabels(labels), [](const QString& label) { return holdsNumber(label) && !ordinal.match(label).hasMatch(); });
}

} // namespace

QStringList asLabels(const Cells& cells)
{
    static const QRegularExpression guard(R"(^'(?=[=+\-@]))");
    QStringList labels;
    QStringList bare;
    QHash<QString, int> uses;
    for (const QStringView cell : cells) {
        const QString label = cell.toString().replace("\"\"", "\"").remove(guard);
        const QString position = " (" + num(labels.size()) + u')';
        labels << label;
        bare << (label.endsWith(position) ? label.chopped(position.size()) : label);
        ++uses[bare.last()];
    }
    for (qsizetype i = 0; i < labels.size(); ++i)
        labels[i] = uses[bare[i]] > 1 ? bare[i] : labels[i];
    return labels;
}

void takeOutLabels(TextTable& table)
{
    Rows& rows = table.rows;
    const bool spaced = table.separator == u' ';
    std::optional<TextRow> header = rows.empty() ? std::nullopt : trimProse(rows, spaced);
    if (rows.empty())
        return;
    dropMargin(rows, header);
    if (spaced)
        std::for_each(rows.begin() + (rows.size() > 1 && rows.front().text.front().isSpace() ? 1 : 0), rows.end(),
                      joinLeadingWords);

    const bool sure = startsWithHeader(rows, spaced, table.notices);
    if (sure) {
        header = rows.front();
        rows.erase(rows.begin());
    }
    const Cells side = firstColumn(rows);
    const std::size_t width = rows.front().cells.size();
    const bool comment = header && !sure && isComment(*header);
    if (comment)
        uncomment(*header);
    Cells heads = header && (sure || !spaced || looksLikeHeader(*header, side)) ? header->cells : Cells();
    if (comment && heads.size() != width)
        heads.clear();

    const bool exported = !heads.empty() && namesAMatrix(heads.front());
    // The one column of the totals has no label.
    const bool onlyCorner = width == 2 && heads.size() == 1 && exported && std::ranges::any_of(side, isWord);
    const bool surelyLabelled = sure && width > 1 && (heads.size() < width || !isNumber(heads.front()));
    if (onlyCorner || surelyLabelled || hasRowLabels(side, heads, width, table.notices)) {
        table.rowLabels = side;
        for (TextRow& row : rows)
            row.cells.erase(row.cells.begin());
        if (heads.size() == width || onlyCorner)
            heads = afterFirst(heads);
    }
    if (heads.size() == rows.front().cells.size())
        table.colLabels = heads;
    else if (sure)
        throw header->error(tr("it has %n labels, but the row below has %1", nullptr, std::ssize(heads))
                                .arg(tr("%n numbers", nullptr, std::ssize(rows.front().cells))));

    if (holdsNumbers(table.rowLabels))
        table.notices << tr("The first column (%1) was taken as labels, not as numbers.").arg(firstFew(side));
    if (holdsNumbers(table.colLabels))
        table.notices
            << tr("Line %1 (%2) was taken as labels, not as numbers.").arg(num(header->line), firstFew(heads));
    if (!exported || table.rowLabels.empty()) // an export's labels are tokens, and "total" is one too
        takeOutTotals(table);
}

} // namespace lab
