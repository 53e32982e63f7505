#include "ui/document/snapshot_maker.h"

#include "core/base/error.h"
#include "core/models/prepare.h"

namespace lab {
namespace {

Scene uneditedScene(const Plan& plan)
{
    Scene scene = plan.scene;
    scene.edits.clear();
    return scene;
}

} // namespace

std::optional<Trace> evaluateUnedited(const Trace& edited, const Job& job)
{
    try {
        return Trace::evaluate(prepare(uneditedScene(edited.plan()), &edited.plan()), &edited, job);
    } catch (const Error&) {
        return std::nullopt;
    }
}

Sheet readySheet(const Trace& trace, const ViewRequest& request, const std::optional<Sheet>& last, const Job& job)
{
    Sheet sheet(trace, arithmeticOf(trace.plan().scene, request.view));
    if (last)
        sheet.inherit(*last, request.wanted);
    for (const MatrixId& id : request.wanted)
        sheet.grid(id, job);
    return sheet;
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
    return unedited && unedited->plan().scene == uneditedScene(plan);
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

    Numbers numbers{readySheet(trace, request, m_sheet, job)};
    numbers.remarks = numbers.now.remarks(view.head);
    if (trace.isComplete())
        numbers.probabilities = Probabilities(numbers.now, view.sampling, evaluated.probabilities, job);
    else if (evaluated.probabilities.isAbout(trace.plan()))
        numbers.probabilities = evaluated.probabilities;

    if (compares) {
        numbers.unedited = readySheet(evaluated.unedited.value(), request, m_uneditedSheet, job);
        numbers.uneditedProbabilities
            = Probabilities(*numbers.unedited, {view.sampling.temperature}, m_uneditedProbabilities, job);
    }
    // Before the first edit, what is on screen is the unedited scene.
    const bool bare = trace.plan().scene.edits.isEmpty();
    m_uneditedSheet = bare ? numbers.now : numbers.unedited;
    m_uneditedProbabilities = bare ? numbers.probabilities : numbers.uneditedProbabilities;
    m_sheet = numbers.now;
    m_progress = progress;
    return Snapshot(numbers, view);
}

} // namespace lab
