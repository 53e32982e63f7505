// An answer's numbers as chips, bars and grids.
#pragma once

#include "core/analysis/attribution_steps.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/layer_grid.h"
#include "ui/plots/token_chips.h"
#include "ui/why/patch_note.h"

namespace lab {

/// Where the colours of the words end. A resting place would wash out the rest.
double wordsRange(const Why& why);
/// Those from `first` on.
QList<TokenChips::Chip> wordChips(const Why& why, int first, std::optional<WhyCell> chosen);
/// The groups, and then their total.
QList<BarList::Row> attributionBars(const std::vector<PartGroup>& groups, int current);

/// How many tokens at the start no patch of which changes anything.
int tokensAlike(const Why& why);
/// `shown` is `why`, or its spread over the pairs. The grid of tokens begins after those that are alike.
LayerGrid::Cells patchCells(Table Why::* table, const Why& why, const Why& shown);

/// The strongest measured cell of a table, if any.
std::optional<WhyCell> strongestCell(const Why& why, Table Why::* table);

} // namespace lab
