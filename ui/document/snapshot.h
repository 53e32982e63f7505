// Everything that the views paint from: one scene's numbers, edited and unedited, made ready off the GUI thread.
#pragma once

#include "ui/document/odds.h"
#include "ui/document/view_rules.h"

namespace lab {

struct Snapshot {
    Sheet now;
    std::optional<Sheet> unedited; ///< present when the scene has edits
    View view;                     ///< that these numbers were made ready for
    QStringList remarks;           ///< about the head in view
    Odds odds;                     ///< until the logits are ready, those of an earlier edit of the same text, if any
    Odds uneditedOdds;

    const Plan& plan() const { return now.plan(); }
    MatrixId operator[](Stage stage) const { return view.head[stage]; }
    bool has(Stage stage) const { return plan().catalog.has(view.head[stage]); }

    /// These never work: they are null for a matrix that isn't ready.
    Grid grid(const MatrixId& id) const { return now.isReady(id) ? now.grid(id) : Grid(); }
    Grid before(const MatrixId& id) const { return unedited && unedited->isReady(id) ? unedited->grid(id) : Grid(); }

    /// Whether any cell of the head's matrix is hidden. Whatever would tell such a number must not be shown.
    bool hides(Stage stage) const { return view.veil.hides(view.head[stage]); }
    /// The row in focus, kept within a snapshot that may lag behind the scene.
    int readerNear(int row) const { return std::min(row, plan().catalog.at(view.head[Stage::Shares]).rows.size - 1); }

    /// Whether this snapshot can serve another view as it is.
    bool serves(const View& other) const;
};

} // namespace lab
