#include "ui/present/slides.h"

#include "core/editing/changes.h"
#include "ui/matrix/source.h"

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

} // namespace lab
