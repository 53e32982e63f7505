#include "ui/present/slides.h"

#include "core/editing/changes.h"

namespace lab {

QList<Stage> slidesOf(const Plan& plan, const HeadId& head)
{
    using enum Stage;
    QList<Stage> stages{Embedding, Input, Q, K, V, QRotated, KRotated, Dots, Scores};
    if (scaleOf(plan, head) != 1)
        stages << Rescaled;
    stages << Mask << Exponentials << Totals << Shares << Output;
    if (plan.architecture().heads > 1 || plan.catalog.has(head[Residual]))
        stages << Concat << Projected << Residual << FeedForwardInput << Up << Activated << FeedForward << Result
               << Logits;
    stages.removeIf([&](Stage stage) {
        return !plan.catalog.has(head[stage]) || (stage == Result && !plan.catalog.has(head[Residual]));
    });
    return stages;
}

void showSlide(Document& document, Stage stage)
{
    const Plan& plan = document.plan();
    const MatrixId id = document.view().head[stage];
    const Entry entry = plan.catalog.at(id);
    const Focus focus = document.focus();
    const int row = entry.rows.kind == Axis::Predicted ? 0
        : Architecture::isKeyOrValue(stage)            ? focus.source
                                                       : focus.reader;
    const Cell cell{id, row, entry.cols.isTokens() ? focus.source : 0};
    document.changeView([&](View& view) {
        view.page = Page::Slide;
        view.slide = stage;
        if (plan.has(cell))
            view.selection = cell;
    });
}

} // namespace lab
