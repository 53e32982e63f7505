#include "ui/document/page.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/explanation/explanation.h"

namespace lab {

const Page* pageNamed(Pages pages, const Plan& plan, const QString& name)
{
    const auto found
        = std::ranges::find_if(pages, [&](const Page& page) { return page.name == name && page.isFor(plan); });
    return found == pages.end() ? nullptr : &*found;
}

const Page& homeOf(Pages pages, const Plan& plan, Stage stage)
{
    const auto found
        = std::ranges::find_if(pages, [&](const Page& page) { return page.isFor(plan) && page.isHomeOf(plan, stage); });
    return found == pages.end() ? *pageNamed(pages, plan, matrixPage) : *found;
}

QList<const Page*> listedFor(Pages pages, const Plan& plan)
{
    QList<const Page*> listed;
    for (const Page::Place place : {Page::Tab, Page::More}) {
        for (const Page& page : pages) {
            if (page.place == place && page.isFor(plan))
                listed << &page;
        }
    }
    return listed;
}

QString titleOf(const Page& page)
{
    return tr(page.title);
}

QStringList namesOf(Pages pages)
{
    QStringList names;
    for (const Page& page : pages)
        names << page.name;
    names.removeDuplicates();
    return names;
}

void checkPage(Pages pages, const Scene& scene)
{
    if (const QStringList names = namesOf(pages); !names.contains(scene.view.page))
        throw Error(tr("view.page: expected one of %1, not %2").arg(names.join(", "), inQuotes(scene.view.page)));
    if (scene.pinned)
        within("view.pinned", [&] { checkPage(pages, *scene.pinned); });
}

int foldedTokens(const Plan& plan, const View& view)
{
    return view.systemTurn || !plan.scene.chat ? 0 : plan.systemTokens();
}

bool isFolded(const Plan& plan, const View& view, const Cell& cell)
{
    const int folded = foldedTokens(plan, view);
    if (folded == 0 || !plan.has(cell))
        return false;
    const Entry entry = plan.catalog.at(cell.matrix);
    return (entry.rows.kind == Axis::First && cell.row < folded)
        || (entry.cols.kind == Axis::First && cell.col < folded);
}

View fitted(Pages pages, const Plan& plan, View view)
{
    if (!plan.catalog.has(view.head))
        view.head = {};
    if (!plan.catalog.has(view.head[view.slide]))
        view.slide = Stage::Shares;
    const Page* page = pageNamed(pages, plan, view.page);
    if (page && page->comparesWithPin && view.selection && !plan.has(*view.selection))
        view.selection = Cell{view.selection->matrix};
    if (view.selection && (!plan.has(*view.selection) || isFolded(plan, view, *view.selection)))
        view.selection.reset();
    if (!page || (view.page == matrixPage && !view.selection))
        view.page = overviewPage;
    return view;
}

std::vector<MatrixId> wantedFor(Pages pages, const Plan& plan, const View& view)
{
    using enum Stage;
    std::vector<MatrixId> ids = neededToExplain(plan, view.head[Shares]);
    for (const Stage stage :
         {Embedding, EmbeddingScaled, Position, TokenType, EmbeddingSum, Input, AttentionInput, Wq, Wk, Wv, Logits})
        ids.push_back(view.head[stage]);
    if (view.head.stack == Stack::Cross)
        ids.push_back(plan.catalog.memory());
    if (view.selection)
        std::ranges::copy(neededToExplain(plan, view.selection->matrix), std::back_inserter(ids));
    std::ranges::copy(pageNamed(pages, plan, view.page)->needs(plan, view), std::back_inserter(ids));
    std::erase_if(ids, [&](const MatrixId& id) { return !plan.catalog.has(id); });
    return ids;
}

} // namespace lab
