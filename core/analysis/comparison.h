// The difference between a matrix of a pinned scene and the same matrix of the current one.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// The stage that is compared: that of the selection, or the shares where it makes no picture. Scores are compared as
/// they go into softmax.
Stage comparedStage(const Plan& plan, const View& view);

struct Comparison {
    Grid difference;       ///< now − pinned, in the current order; null where the two can't be subtracted
    QList<int> pinnedRows; ///< for each current row, the pinned one that it is compared with
    QList<int> pinnedCols;
    bool same = false; ///< to the rounding of float32
    QString verdict;   ///< the largest difference, or why there is none
    QString matching;  ///< how rows and columns were paired, where that needs saying

    /// Rows and columns are paired by word if the tokens are the same in another order, and else by place.
    static Comparison of(const Sheet& pinned, const HeadId& pinnedHead, const Sheet& now, const HeadId& head,
                         Stage stage);

    Q_DECLARE_TR_FUNCTIONS(lab::Comparison)
};

/// What sets a scene apart, besides its text: "classroom · head 1 · positions off · no edits".
QString particularsOf(const Plan& plan, const HeadId& head, const HiddenCells& hidden);

} // namespace lab
