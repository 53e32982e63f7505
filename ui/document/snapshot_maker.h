// Turns what has been evaluated so far into the newest snapshot that is worth showing.
#pragma once

#include "ui/document/snapshot.h"

namespace lab {

struct ViewRequest {
    PlanPtr plan;
    View view;
    std::vector<MatrixId> wanted; ///< the matrices to make ready
    qint64 number = 0;            ///< a later request has a higher one
};

/// What the passes through the model have left.
struct Evaluated {
    ViewRequest request;           ///< that `latest` is for
    std::optional<Trace> latest;   ///< partial while its pass runs, and if that was stopped
    std::optional<Trace> complete; ///< the last one that was
    std::optional<Trace> unedited;
    Probabilities probabilities; ///< of `complete`

    std::vector<Trace> traces() const;
    /// Whether `unedited` is that of this plan's scene.
    bool hasUnedited(const Plan& plan) const;
};

/// Nothing if the scene overflows without its edits.
std::optional<Trace> evaluateUnedited(const Trace& edited, const Job& job);

/// With the wanted matrices made, or taken from the `last` sheet where they still hold.
Sheet readySheet(const Trace& trace, const ViewRequest& request, const std::optional<Sheet>& last, const Job& job);

/// Use it from one thread at a time.
class SnapshotMaker {
public:
    /// For the newest request if its head can be had quickly, or else for the request of the latest pass. Nothing if
    /// that would be older than the last snapshot, or would add nothing to it.
    std::optional<Snapshot> next(const ViewRequest& newest, const Evaluated& evaluated, const Job& job);

private:
    bool showsTheChange(const Trace& trace, const View& view) const;
    std::optional<Snapshot> make(const ViewRequest& request, const Trace& trace, const Evaluated& evaluated,
                                 const Job& job);

    /// The request's number, whether its trace was complete, and whether the unedited numbers came with it.
    std::tuple<qint64, bool, bool> m_progress;
    std::optional<Sheet> m_sheet;
    std::optional<Sheet> m_uneditedSheet;
    Probabilities m_uneditedProbabilities;
};

} // namespace lab
