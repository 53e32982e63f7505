#include "ui/why/why_pictures.h"

#include "core/analysis/effects_report.h"
#include "core/analysis/head_survey.h"
#include "core/analysis/why_report.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

namespace lab {
namespace {

/// With 0 for what hasn't been measured.
Table sizesOf(const Table& numbers)
{
    return numbers.array().isNaN().select(0, numbers.cwiseAbs());
}

Table wordSizes(const Why& why)
{
    Table sizes = sizesOf(why.words);
    const Axis tokens{Axis::First, static_cast<int>(sizes.cols())};
    for (int token = 0; token < tokens.size; ++token)
        sizes(0, token) *= isAttentionSink(*why.plan, tokens, token) ? 0 : 1;
    return sizes;
}

} // namespace

double wordsRange(const Why& why)
{
    return std::max(Grid(wordSizes(why)).largest(), 0.1);
}

QList<TokenChips::Chip> wordChips(const Why& why, int first, std::optional<WhyCell> chosen)
{
    const double range = wordsRange(why);
    QList<TokenChips::Chip> chips = chipsOf(*why.plan, Stack::Main, -1, false);
    for (int token = 0; token < chips.size(); ++token) {
        const WhyCell cell{&Why::words, 0, token};
        const double change = cell.in(why);
        TokenChips::Chip& chip = chips[token];
        chip.captions = {std::isnan(change) ? "…" : effectText(change, 2)};
        chip.current = chosen == cell;
        chip.tip = cell.inWords(why);
        if (!std::isnan(change))
            chip.fill = shadeOf(Shading::Signed, std::clamp(change, -range, range), range);
    }
    return chips.mid(first);
}

QList<BarList::Row> attributionBars(const std::vector<PartGroup>& groups, int current)
{
    QList<BarList::Row> rows;
    double total = 0;
    for (const PartGroup& group : groups) {
        total += group.adds;
        rows.append({.label = group.title,
                     .value = group.adds,
                     .trailing = {effectText(group.adds, 2)},
                     .current = rows.size() == current,
                     .colour = shadeOf(Shading::Signed, group.adds < 0 ? -1 : 1, 1)});
    }
    rows.append(
        {.label = tr("total"), .trailing = {effectText(total, 2)}, .current = rows.size() == current, .total = true});
    return rows;
}

int tokensAlike(const Why& why)
{
    int alike = 0;
    while (alike < why.tokens.cols() - 1 && (why.tokens.col(alike).array() == 0).all())
        ++alike;
    return alike;
}

LayerGrid::Cells patchCells(Table Why::* table, const Why& why, const Why& shown)
{
    const bool ofHeads = table == &Why::heads;
    const double gap = &shown == &why ? why.gap() : std::abs(why.gap());
    const OutgoingTable all = ofHeads ? headPatchesTable(shown, gap) : tokenPatchesTable(shown, gap);
    const int first = ofHeads ? 0 : tokensAlike(why);
    const Table percents = 100 * all.numbers.roughTable().rightCols(all.numbers.cols() - first);

    LayerGrid::Cells cells{
        .rowLabels = all.rowLabels, .colLabels = all.colLabels.mid(first), .ofHeads = ofHeads, .numbers = percents};
    cells.range = std::clamp(10 * std::round(Grid(sizesOf(percents)).largest() / 10), 10.0, 100.0);
    cells.staggered = !ofHeads && percents.cols() > 6;
    cells.leastWidth = ofHeads ? 0 : px(cells.staggered ? 26 : 42);
    for (int col = 0; !ofHeads && col < percents.cols(); ++col) {
        cells.colLabels[col] = labelAt(*why.plan, {Axis::First, all.numbers.cols()}, first + col);
        if (percents(0, col) != 0 && !std::isnan(percents(0, col))) // only the tokens that differ do so at the input
            cells.litCols << col;
    }
    cells.texts
        = [percents, least = std::min(cells.range / 6, 5.0), bare = ofHeads || cells.staggered](int row, int col) {
              const QString text = formatNumber(percents(row, col), {.decimals = 0});
              return std::abs(percents(row, col)) < least ? QStringList()
                  : bare                                  ? QStringList{text}
                                                          : QStringList{text + u'%', text};
          };
    cells.tip = [why, table, first](int row, int col) { return WhyCell{table, row, first + col}.inWords(why); };
    return cells;
}

std::optional<WhyCell> strongestCell(const Why& why, Table Why::* table)
{
    const Table sizes = table == &Why::words ? wordSizes(why) : sizesOf(why.*table);
    WhyCell cell{table};
    return sizes.size() > 0 && sizes.maxCoeff(&cell.row, &cell.col) > 0 ? std::optional(cell) : std::nullopt;
}

} // namespace lab
