#include "ui/export/command_export.h"

#include "core/base/error.h"
#include "core/files/report.h"
#include "ui/document/snapshot_maker.h"
#include "ui/matrix/word_source.h"
#include "ui/pages/pages.h"

namespace lab {

View viewToExport(const Plan& plan, const ExportWishes& wishes)
{
    View view = fitted(allPages(), plan, plan.scene.view);
    if (wishes.paper || wishes.decimals)
        view.decimals = wishes.decimals.value_or(paperDecimalsOf(view));
    view.paper = wishes.paper || (view.paper && !wishes.forPrograms);
    view.words = view.words || wishes.words;
    const MatrixId id = wishes.matrix.value_or(view.head[Stage::Shares]);
    if (id.scope() >= Scope::Layer && id.place != view.head) {
        view.head = id.place;
        view.selection.reset();
    }
    if (!wishes.page)
        return view;
    view.page = *wishes.page;
    if (wishes.matrix)
        view.arcs = Reach::Head;
    if (view.page == matrixPage && (!view.selection || view.selection->matrix != id))
        view.selection = Cell{id};
    if (fitted(allPages(), plan, view).page != view.page
        || (pageNamed(allPages(), plan, view.page)->comparesWithPin && !plan.scene.pinned))
        throw Error(tr("This scene has no page %1.").arg(inQuotes(view.page)));
    return view;
}

void saveMatrix(const Trace& trace, const View& view, const MatrixId& id, const QString& path, int width)
{
    ViewRequest request{trace.sharedPlan(), view, {id}};
    if (id.stage == Stage::Shares || id.stage == Stage::Exponentials)
        request.wanted.push_back(id.place[Stage::Mask]);
    Numbers numbers{readySheet(trace, request, {}, {})};
    if (view.compare && !trace.plan().scene.edits.isEmpty()) {
        if (const std::optional<Trace> unedited = evaluateUnedited(trace, {}))
            numbers.unedited = readySheet(*unedited, request, {}, {});
    }

    Snapshot snapshot(numbers, view);
    snapshot.setHidden(trace.plan().scene.hidden);
    if (const std::optional<Cell>& cell = view.selection)
        snapshot.focus = {cell->row, Architecture::isKeyOrValue(cell->matrix.stage) ? cell->row : cell->col};
    saveExportable(
        exportableMatrix(snapshot, id == snapshot[Stage::Shares] ? sharesByWordsIfAsked(snapshot) : Source{id}), path,
        width);
}

} // namespace lab
