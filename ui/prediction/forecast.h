// A snapshot's prediction for one row of logits, now and without edits.
#pragma once

#include "core/analysis/prediction.h"
#include "ui/document/snapshot.h"
#include "ui/plots/bar_list.h"

namespace lab {

struct Forecast {
    Distribution now;
    std::optional<Distribution> unedited;

    /// Nothing until the logits are ready.
    static std::optional<Forecast> of(const Snapshot& snapshot, int row);

    /// The likeliest tokens, each with its probability after the bar.
    QList<BarList::Row> rows(const Snapshot& snapshot, int row, int count) const;
};

/// The row of logits in view: that of the selected logit, or of the selected [MASK].
int predictedRow(const Snapshot& snapshot, int reader);
/// "Next token", or which place is filled in.
QString predictionTitle(const Plan& plan, int row);

} // namespace lab
