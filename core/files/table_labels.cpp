#include "core/files/table_labels.h"

#include "core/scene/names.h"

#include <QHash>
#include <QRegularExpression>
#include <optional>
#include <ranges>
#include <span>

namespace lab {
namespace {

using Cells = std::vector<QStringView>;
using Rows = std::vector<TextRow>;

bool isNumber(QStringView cell)
{
    return kindOf(cell) == CellKind::Number;
}

bool isWord(QStringView cell)
{
    return kindOf(cell) == CellKind::Word;
}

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

/// Whether a line is a title, a header or a note, beside a `typical` row of the table.
bool isProse(const TextRow& row, const TextRow& typical, bool spaced)
{
    const Cells& cells = row.cells;
    const bool sameWidth = cells.size() == typical.cells.size();
    if (std::ranges::all_of(cells, isEllipsis))
        return false;

    if (std::ranges::none_of(cells, isNumber))
        return !sameWidth || isWord(cells.back()) || std::any_of(cells.begin() + 1, cells.end(), isWord);
    // Spaces also cut a sentence such as "Table 1" into cells.
    const auto numbers = std::ranges::count_if(cells, isNumber);
    if (!spaced || !isWord(cells.front())
        || numbers >= std::max<std::ptrdiff_t>(std::ranges::count_if(typical.cells, isNumber), 2))
        return false;
    if (isWord(typical.cells.front()))
        return !sameWidth && isWord(cells.back());
    return 2 * numbers <= std::ssize(cells) && (!sameWidth || cells.front().size() > 2);
}

/// Removes the prose above and below the numbers, and returns the line just above them.
std::optional<TextRow> trimProse(Rows& rows, bool spaced)
{
    constexpr std::size_t linesTried = 50;
    const TextRow typical
        = *std::ranges::max_element(std::views::reverse(std::span(rows).first(std::min(rows.size(), linesTried))), {},
                                    [](const TextRow& row) { return std::ranges::count_if(row.cells, isNumber); });
    const auto prose = [&](const TextRow& row) { return isProse(row, typical, spaced); };
    const auto first = std::ranges::find_if_not(rows, prose);
    std::optional<TextRow> above = first == rows.begin() ? std::nullopt : std::optional(*(first - 1));
    rows.erase(rows.begin(), first);
    // A last line as wide as the table is more likely a damaged row than a note.
    while (!rows.empty() && prose(rows.back()) && (spaced || rows.back().cells.size() != typical.cells.size()))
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

/// A token may be called "total" too, so only a row that does hold the sums is refused.
void refuseTotals(const Rows& rows, QStringView lastLabel)
{
    static const QRegularExpression names(R"(^(?:grand )?(?:totals?|sum):?$)",
                                          QRegularExpression::CaseInsensitiveOption);
    const auto firstOf = [](const TextRow& row) {
        return row.cells.empty() ? 0 : spelledPlainly(row.cells.front()).replace(u',', u'.').toDouble();
    };
    if (rows.size() < 3 || !names.match(lastLabel.toString()).hasMatch())
        return;
    double sum = 0;
    for (const TextRow& row : std::span(rows).first(rows.size() - 1))
        sum += firstOf(row);
    if (sum != 0 && std::abs(sum - firstOf(rows.back())) <= 0.01 * std::abs(sum))
        throw rows.back().error(tr("%1 adds up the rows above it, so it is no row of the matrix; remove it")
                                    .arg(inQuotes(lastLabel.toString())));
}

/// Whether the first row heads the columns although it has numbers in it, as coordinates and some tokens are.
bool startsWithHeader(const Rows& rows, bool spaced)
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

    const Cells& counted = isWord(corner) ? heads : top.cells;
    const auto hasDecimals = [](const TextRow& row) {
        return std::ranges::any_of(row.cells,
                                   [](QStringView cell) { return cell.contains(u'.') || cell.contains(u','); });
    };
    if (counted.size() > 2 && countsFrom(counted, 0) && std::ranges::all_of(body, hasDecimals))
        throw top.error(tr("0, 1, 2 could be a header or a row of numbers. Remove the line if it is a header, or else "
                           "write its 0 as 0.0"));
    return false;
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
        || headsLabels(line.cells.front())
        || std::ranges::all_of(line.cells, [](QStringView cell) { return cell.size() <= 3; });
}

/// Undoes what an export adds: the apostrophe that keeps a label from being a formula, and a repeated token's position.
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

} // namespace

TableLabels takeOutLabels(TextRows& table)
{
    Rows& rows = table.rows;
    if (table.bracketed || rows.empty())
        return {};
    const bool spaced = table.separator == u' ';
    std::optional<TextRow> header = trimProse(rows, spaced);
    if (rows.empty())
        return {};
    dropMargin(rows, header);
    if (spaced)
        std::for_each(rows.begin() + (rows.size() > 1 && rows.front().text.front().isSpace() ? 1 : 0), rows.end(),
                      joinLeadingWords);

    const bool sure = startsWithHeader(rows, spaced);
    if (sure) {
        header = rows.front();
        rows.erase(rows.begin());
    }
    const Cells side = firstColumn(rows);
    const std::size_t width = rows.front().cells.size();
    Cells heads = header && (sure || !spaced || looksLikeHeader(*header, side)) ? header->cells : Cells();
    const bool hasCorner = heads.size() == width && (sure || hasCornerCell(*header));
    // The one column of the totals has no label.
    const bool onlyCorner
        = width == 2 && heads.size() == 1 && namesAMatrix(heads.front()) && std::ranges::any_of(side, isWord);
    const bool lacksCorner = !heads.empty() && heads.size() + 1 == width
        && (sure || heads == side || (spaced && header->text.front().isSpace() && countsFrom(side, 0)));
    const bool labelled = width > 1 && (hasCorner || onlyCorner || lacksCorner || std::ranges::all_of(side, isWord));
    if (labelled) {
        for (TextRow& row : rows)
            row.cells.erase(row.cells.begin());
        if (heads.size() == width || onlyCorner)
            heads = afterFirst(heads);
        refuseTotals(rows, side.back());
    }
    const bool headed = heads.size() == rows.front().cells.size();
    if (sure && !headed)
        throw header->error(tr("it has %n labels, but the row below has %1", nullptr, std::ssize(heads))
                                .arg(tr("%n numbers", nullptr, std::ssize(rows.front().cells))));
    return {labelled ? asLabels(side) : QStringList(), headed ? asLabels(heads) : QStringList()};
}

} // namespace lab
