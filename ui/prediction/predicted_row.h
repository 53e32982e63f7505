// A snapshot's prediction for one row of logits, now and without edits.
#pragma once

#include "core/analysis/prediction.h"
#include "ui/document/workspace.h"
#include "ui/plots/bar_list.h"

namespace lab {

struct PredictedRow {
    std::shared_ptr<const Distribution> now;
    std::shared_ptr<const Distribution> unedited; ///< may be null
    bool late = false;                            ///< it is that of an earlier edit, and has to be dimmed

    /// Until the logits are ready, a late one if there is any, so that the bars move during a drag.
    static std::optional<PredictedRow> latest(const Snapshot& snapshot, int row);

    /// The likeliest tokens, each with its probability after the bar.
    QList<BarList::Row> rows(const Snapshot& snapshot, int row, int count) const;
};

/// The row of logits in view: that of the selected logit, or of the selected [MASK].
int logitsRowInView(const Snapshot& snapshot);
/// Does nothing while the prediction is still that of an earlier scene.
void addTopToken(Workspace& workspace, int row);
/// "Next token", or which place is filled in.
QString predictionTitle(const Plan& plan, int row);

} // namespace lab
