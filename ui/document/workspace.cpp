#include "ui/document/workspace.h"

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/editing/cells.h"
#include "core/explanation/without_hidden.h"

namespace lab {

namespace {

/// Whether two scenes give a cell's row the same scores, but for the cell's own.
bool differOnlyAt(const Plan& a, const Plan& b, const Cell& score)
{
    const auto others = [&](Scene scene) {
        scene.edits.removeIf([&](const Edit& edit) {
            return edit.at.covers(score.matrix) && edit.rows == Range::only(score.row)
                && edit.cols == Range::only(score.col);
        });
        return scene;
    };
    return others(a.scene) == others(b.scene);
}

} // namespace

Workspace::Workspace(Pages pages) : view(document, pages)
{
    connect(&view, &ViewState::selected, &messages, [this] { messages.refuse({}); });
}

bool Workspace::edit(QList<Edit> edits)
{
    for (Edit& one : edits)
        one.at = view.reached(one.at);
    Change change;
    return messages.attempt([&] { change = withEdits(document.plan(), edits); })
        && document.apply(describe(document.plan(), edits.last(), results.hidden()),
                          [&](const Plan&) { return change; });
}

Edit Workspace::editFor(const Cell& cell, double value) const
{
    if (results.hidden().hides(cell)) // the score that a share takes would tell what it was
        throw Error(tr("This number is hidden, so it can’t be changed yet."));
    if (cell.matrix.nature() != Nature::Derived)
        return cell.matrix.stage == Stage::Scale ? Edit{.at = cell.matrix, .value = value} : Edit::ofCell(cell, value);

    // A share is set through its row's other scores and the scale. During a drag the numbers lag behind the scene, but
    // only in the cell's own score, which plays no part.
    const Snapshot* snapshot = results.snapshot();
    if (!snapshot || !snapshot->isReady(cell.matrix)
        || !differOnlyAt(snapshot->plan(), document.plan(), settableCell(cell).value_or(cell)))
        throw Error(tr("This number follows from others that are still being computed. Try again in a moment."));
    return lab::editFor(snapshot->withHiddenNumbers(), cell, value);
}

bool Workspace::setCell(const Cell& cell, double value)
{
    Edit one;
    return messages.attempt([&] { one = editFor(cell, value); }) && edit({one});
}

bool Workspace::setCell(const Cell& cell, const QString& typed)
{
    double value = 0;
    return messages.attempt([&] { value = parseNumber(typed); }) && setCell(cell, value);
}

} // namespace lab
