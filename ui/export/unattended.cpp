#include "ui/export/unattended.h"

#include "core/base/error.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "ui/pages/page_stack.h"
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QJsonDocument>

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

Page pageNamed(const QString& name)
{
    const QJsonObject scene{{"format", 1}, {"view", QJsonObject{{"page", name}}}};
    return parseScene(QJsonDocument(scene).toJson()).view.page;
}

void saveMatrix(const Trace& trace, const View& view, const MatrixId& id, const QString& path, int width)
{
    Snapshot snapshot{.now = readySheet(trace, view, id), .view = view};
    if (Scene bare = trace.plan().scene; view.compare && !bare.edits.isEmpty()) {
        bare.edits.clear();
        snapshot.unedited = readySheet(Trace::evaluate(prepare(bare, &trace.plan()), &trace), view, id);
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
