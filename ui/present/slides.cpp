#include "ui/present/slides.h"

#include "core/editing/cells.h"
#include "ui/matrix/matrix_view.h"
#include "ui/widgets/stepper.h"

namespace lab {

QList<Stage> slidesOf(const Plan& plan, const HeadId& head)
{
    using enum Stage;
    QList<Stage> stages{Embedding, EmbeddingScaled, Input, Q, K, V, QNormed, KNormed, QRotated, KRotated, Dots, Scores};
    if (scaleOf(plan, head) != 1)
        stages << Rescaled;
    stages << Mask << Exponentials << Totals << Shares << Output;
    if (plan.architecture().heads > 1 || plan.catalog.has(head[Residual]) || plan.scene.isGiven())
        stages << Concat << Projected << ProjectedNormed << Residual << FeedForwardInput << Up << Activated
               << FeedForward << FeedForwardNormed << Result << Logits;
    stages.removeIf([&](Stage stage) {
        return !plan.catalog.has(head[stage]) || (stage == Result && !plan.catalog.has(head[Residual]));
    });
    return stages;
}

void showSlide(ViewState& view, Stage stage)
{
    const Plan& plan = view.plan();
    const Cell cell = cellInFocus(plan, view.focus(), view->head[stage]);
    view.change([&](View& next) {
        next.page = slidePage;
        next.slide = stage;
        if (plan.has(cell))
            next.selection = cell;
    });
}

Stepper* stepperIn(const QWidget& shown)
{
    const QList<Stepper*> all = shown.findChildren<Stepper*>();
    const auto found = std::ranges::find_if(all, &QWidget::isVisible);
    return found == all.end() ? nullptr : *found;
}

std::optional<MatrixId> nextHiddenMatrix(const Workspace& workspace, const QWidget& shown)
{
    std::optional<MatrixId> first;
    const auto consider = [&](const MatrixId& id) {
        const HiddenCells& hidden = workspace.results.hidden();
        if (hidden.hides(id) && !hidden.locks(id) && (!first || id < *first))
            first = id;
    };
    for (const MatrixView* view : shown.findChildren<MatrixView*>()) {
        if (view->isVisible())
            consider(view->source().id);
    }
    if (workspace.view->page == slidePage)
        consider(workspace.view->head[workspace.view->slide]);
    for (const Stage stage : {Stage::Q, Stage::Scores, Stage::Rescaled, Stage::Shares, Stage::Output}) {
        if (workspace.view.page().showsArcs)
            consider(workspace.view->head[stage]);
    }
    return first;
}

} // namespace lab
