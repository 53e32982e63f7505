#include "ui/document/snapshot_maker.h"

namespace lab {
namespace {

Sheet readySheet(const Trace& trace, const View& view, const std::optional<Sheet>& last, const Job& job)
{
    Sheet sheet(trace, arithmeticOf(trace.plan().scene, view));
    const std::vector<MatrixId> wanted = wantedFor(trace.plan(), view);
    if (last)
        sheet.inherit(*last, wanted);
    for (const MatrixId& id : wanted)
        sheet.grid(id, job);
    return sheet;
}

} // namespace

Scene withoutEdits(Scene scene)
{
    scene.edits.clear();
    return scene;
}

std::vector<Trace> Evaluated::traces() const
{
    std::vector<Trace> all;
    for (const std::optional<Trace>* trace : {&latest, &complete, &unedited}) {
        if (trace->has_value())
            all.push_back(**trace);
    }
    return all;
}

bool Evaluated::hasUnedited(const Plan& plan) const
{
    return unedited && unedited->plan().scene == withoutEdits(plan.scene);
}

std::optional<Snapshot> SnapshotMaker::next(const ViewRequest& newest, const Evaluated& evaluated, const Job& job)
{
    const std::optional<Trace>& latest = evaluated.latest;
    std::optional<Trace> trace;
    if (latest && latest->sharedPlan() == newest.plan && latest->partOf(newest.view.head[Stage::Shares]))
        trace = latest;
    else if (newest.plan->architecture().layers > 1) // a single layer is shown once, when it is complete
        trace = Trace::ofHead(newest.plan, newest.view.head, evaluated.traces(), job);

    if (trace && showsTheChange(*trace, newest.view))
        return make(newest, *trace, evaluated, job);
    if (latest && showsTheChange(*latest, evaluated.request.view))
        return make(evaluated.request, *latest, evaluated, job);
    return std::nullopt;
}

/// A number that is dragged further on, in a feed-forward step say, has to move with the mouse too.
bool SnapshotMaker::showsTheChange(const Trace& trace, const View& view) const
{
    if (!trace.partOf(view.head[Stage::Shares]))
        return false;
    const auto isMissing = [&](const MatrixId& id) { return id.scope() != Scope::Head && !trace.partOf(id); };
    return !m_sheet || m_sheet->plan().model != trace.plan().model
        || !trace.plan().overlay.firstRowApart(m_sheet->plan().overlay, isMissing);
}

std::optional<Snapshot> SnapshotMaker::make(const ViewRequest& request, const Trace& trace, const Evaluated& evaluated,
                                            const Job& job)
{
    const View& view = request.view;
    const bool compares = !trace.plan().scene.edits.isEmpty() && evaluated.hasUnedited(trace.plan());
    const std::tuple progress{request.number, trace.isComplete(), compares};
    if (progress <= m_progress)
        return std::nullopt;

    Snapshot snapshot{.now = readySheet(trace, view, m_sheet, job), .view = view};
    snapshot.remarks = snapshot.now.remarks(view.head);
    if (trace.isComplete())
        snapshot.odds = Odds(snapshot.now, view.sampling, evaluated.odds, job);
    else if (evaluated.odds.isAbout(trace.plan()))
        snapshot.odds = evaluated.odds;

    if (compares) {
        snapshot.unedited = readySheet(evaluated.unedited.value(), view, m_uneditedSheet, job);
        snapshot.uneditedOdds = Odds(*snapshot.unedited, {view.sampling.temperature}, m_uneditedOdds, job);
    }
    // Before the first edit, what is on screen is the unedited scene.
    const bool bare = trace.plan().scene.edits.isEmpty();
    m_uneditedSheet = bare ? snapshot.now : snapshot.unedited;
    m_uneditedOdds = bare ? snapshot.odds : snapshot.uneditedOdds;
    m_sheet = snapshot.now;
    m_progress = progress;
    return snapshot;
}

} // namespace lab
