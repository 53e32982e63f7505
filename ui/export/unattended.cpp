#include "ui/export/unattended.h"

#include "core/base/error.h"
#include "core/files/report.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "ui/document/snapshot_maker.h"
#include "ui/pages/page_stack.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>

namespace lab {
namespace {

Sheet readySheet(const Trace& trace, const View& view, const MatrixId& id)
{
    Sheet sheet(trace, arithmeticOf(trace.plan().scene, view));
    sheet.grid(id);
    if (id.stage == Stage::Shares || id.stage == Stage::Exponentials)
        sheet.grid(id.place[Stage::Mask]);
    return sheet;
}

} // namespace

View viewToExport(const Plan& plan, const ExportWishes& wishes)
{
    View view = fitted(plan, plan.scene.view);
    if (wishes.paper || wishes.decimals)
        view.decimals = wishes.decimals.value_or(paperDecimalsOf(view));
    view.paper = wishes.paper || (view.paper && !wishes.forPrograms);
    const MatrixId id = wishes.matrix.value_or(view.head[Stage::Shares]);
    if (id.scope() >= Scope::Layer && id.place != view.head) {
        view.head = id.place;
        view.selection.reset();
    }
    if (!wishes.page)
        return view;
    view.page = *wishes.page;
    if (view.page == Page::Matrix && (!view.selection || view.selection->matrix != id))
        view.selection = Cell{id};
    if (fitted(plan, view).page != view.page)
        throw Error(tr("This scene has no page %1.").arg(inQuotes(namesOfPages()[static_cast<int>(view.page)])));
    return view;
}

void saveMatrix(const Trace& trace, const View& view, const MatrixId& id, const QString& path, int width)
{
    Snapshot snapshot{.now = readySheet(trace, view, id), .view = view};
    if (const Plan& plan = trace.plan(); view.compare && !plan.scene.edits.isEmpty()) {
        try {
            snapshot.unedited = readySheet(Trace::evaluate(prepare(withoutEdits(plan.scene), &plan), &trace), view, id);
        } catch (const Error&) {
            snapshot.unedited.reset(); // it overflows without the edits, so there is nothing to compare with
        }
    }
    Focus focus;
    if (const std::optional<Cell>& cell = view.selection)
        focus = {cell->row, Architecture::isKeyOrValue(cell->matrix.stage) ? cell->row : cell->col};
    saveExhibit(matrixExhibit(snapshot, focus, id == snapshot[Stage::Shares] ? sharesSource(snapshot) : Source{id}),
                path, width);
}

void savePage(const Change& scene, const View& view, const QString& path, int width)
{
    applyTheme(false);
    Document document;
    PageStack pages(document);
    pages.resize(1280, 660); // with the title and the caption, about the shape of a slide
    Scene shown = scene.plan->scene;
    shown.view = view;
    document.open({prepare(shown, scene.plan.get())});
    pages.show();
    do {
        QCoreApplication::processEvents(document.isBusy() ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        QCoreApplication::processEvents();
    } while (document.isBusy());
    if (!document.isCurrent() || !document.refusal().isEmpty())
        throw Error(document.refusal());
    saveExhibit(widgetExhibit(*document.snapshot(), pages), path, width);
}

} // namespace lab
