#include "core/editing/given_shape.h"

#include "core/base/error.h"
#include "core/models/given.h"
#include "core/models/starting_values.h"

#include <numeric>

namespace lab {
namespace {

using enum Stage;
using enum Dimension;

QStringList labelsOf(const Tokens& tokens)
{
    QStringList labels;
    for (const Token& token : tokens)
        labels << token.text;
    return labels;
}

/// A scene whose labels, masks and blocks are written out, so that the other rows keep theirs when one comes or goes.
Scene writtenOut(const Plan& plan)
{
    Scene scene = plan.scene;
    QStringList told;
    for (auto& [id, numbers] : scene.matrices) {
        if (id.stage == Mask)
            numbers = std::make_shared<const Table>(plainMask(*numbers, plan.second.size(), told));
    }
    for (Edit& edit : scene.edits)
        edit = edit.bounded();
    scene.colLabels = labelsOf(plan.first);
    scene.rowLabels = plan.architecture().start == Start::Input ? QStringList() : labelsOf(plan.second);
    return scene;
}

QStringList* labelsFor(Scene& scene, Dimension dimension)
{
    return dimension == Sources ? &scene.colLabels : dimension == Readers ? &scene.rowLabels : nullptr;
}

/// What Wo leads to follows the width of X, if it is as wide.
std::pair<std::optional<Dimension>, std::optional<Dimension>> dimensionsToResize(Stage stage, const Architecture& model)
{
    auto sides = dimensionsOf(stage, model.start);
    if (QList{Wo, Bo, Projected, Result}.contains(stage) && model.ownOutputWidth == model.width)
        sides.second = Width;
    return sides;
}

/// Wo has a row for each coordinate of each head's values.
Table withRowsOfEachHead(const Table& wo, const Architecture& model, const std::vector<int>& kept)
{
    const Index size = std::ssize(kept);
    return Table::NullaryExpr(model.heads * size, wo.cols(), [&](Index row, Index col) {
        return kept[row % size] < model.valueSize ? wo((row / size * model.valueSize) + kept[row % size], col) : 0;
    });
}

/// Rebuilds the matrices with the given indices of a dimension; an index past the end is a new one.
void keepIndices(Scene& scene, const Architecture& model, Dimension dimension, const std::vector<int>& kept)
{
    const auto spansHeads = [](const Edit& edit) { return edit.at.stage == Wo || edit.at.stage == Concat; };
    if (dimension == ValueSize && std::ranges::any_of(scene.edits, spansHeads))
        throw Error(tr("Wo or the concat has edits, which would then be in other heads’ cells. Remove those first."));
    const Index size = kept.back() + 1;
    for (auto& [id, numbers] : scene.matrices) {
        const auto [rows, cols] = dimensionsToResize(id.stage, model);
        if (id.stage == Wo && dimension == ValueSize) {
            numbers = std::make_shared<const Table>(withRowsOfEachHead(*numbers, model, kept));
            continue;
        }
        Table padded
            = Table::Constant(std::max(numbers->rows(), rows == dimension ? size : 0),
                              std::max(numbers->cols(), cols == dimension ? size : 0), id.stage == Mask ? 1 : 0);
        padded.topLeftCorner(numbers->rows(), numbers->cols()) = *numbers;
        if (rows == dimension)
            padded = padded(kept, Eigen::all).eval();
        if (cols == dimension)
            padded = padded(Eigen::all, kept).eval();
        numbers = std::make_shared<const Table>(std::move(padded));
    }
}

/// Moves a range past the removed indices, and returns whether anything is left of it.
bool closeGap(Range& range, Span removed)
{
    if (range.isAll())
        return true;
    const auto removedBefore = [&](int index) { return std::clamp(index - removed.first, 0, removed.count); };
    range = {range.first - removedBefore(range.first), range.last - removedBefore(range.last + 1)};
    return range.first <= range.last;
}

/// The same for an edit's rows or columns, which takes them out of its block too.
bool closeGap(Edit& edit, Range Edit::* side, Span removed)
{
    std::vector<int> kept;
    for (int index = (edit.*side).first; edit.block && index <= (edit.*side).last; ++index) {
        if (!removed.contains(index))
            kept.push_back(index - (edit.*side).first);
    }
    if (const TablePtr numbers = edit.block.numbers)
        edit.block = {std::make_shared<const Table>(side == &Edit::rows ? Table((*numbers)(kept, Eigen::all))
                                                                        : Table((*numbers)(Eigen::all, kept)))};
    return closeGap(edit.*side, removed);
}

} // namespace

std::pair<std::optional<Dimension>, std::optional<Dimension>> dimensionsOf(Stage stage, Start start)
{
    const Dimension readers = start == Start::Input ? Sources : Readers;
    switch (stage) {
    case Input:
    case AttentionInput: return {Sources, Width};
    case Wq:
    case Wk: return {Width, HeadSize};
    case Wv: return {Width, ValueSize};
    case Q: return {readers, HeadSize};
    case K: return {Sources, HeadSize};
    case V: return {Sources, ValueSize};
    case Output: return {readers, ValueSize};
    case Bq:
    case Bk: return {std::nullopt, HeadSize};
    case Bv: return {std::nullopt, ValueSize};
    case Totals:
    case Concat:
    case Projected:
    case Result: return {readers, std::nullopt};
    case Scale:
    case Wo:
    case Bo: return {};
    default: return {readers, Sources};
    }
}

int sizeOf(const Plan& plan, Dimension dimension)
{
    const Architecture& model = plan.architecture();
    switch (dimension) {
    case Readers: return model.start == Start::Input ? 0 : static_cast<int>(plan.second.size());
    case Sources: return static_cast<int>(plan.first.size());
    case Width: return model.width;
    case HeadSize: return model.headSize;
    case ValueSize: break;
    }
    return model.valueSize;
}

QString titleOf(Dimension dimension)
{
    switch (dimension) {
    case Readers: return tr("Queries (rows)");
    case Sources: return tr("Positions");
    case Width: return tr("Coordinates of X");
    case HeadSize: return tr("Coordinates of Q and K");
    case ValueSize: break;
    }
    return tr("Coordinates of a value");
}

Change withSize(const Plan& plan, Dimension dimension, int size)
{
    if (const int now = sizeOf(plan, dimension); size < now)
        return withRemoved(plan, dimension, {size, now - size});
    Scene scene = writtenOut(plan);
    std::vector<int> kept(size);
    std::iota(kept.begin(), kept.end(), 0);
    keepIndices(scene, plan.architecture(), dimension, kept);
    if (QStringList* labels = labelsFor(scene, dimension)) {
        const auto label
            = [&](int index) { return dimension == Sources ? positionLetter(index) : tr("query %1").arg(index + 1); };
        for (int index = static_cast<int>(labels->size()); labels->size() < size; ++index) {
            if (!labels->contains(label(index)))
                labels->append(label(index));
        }
    }
    return withScene(plan, scene);
}

Change withRemoved(const Plan& plan, Dimension dimension, Span removed)
{
    if (sizeOf(plan, dimension) <= removed.count)
        throw Error(tr("The last one can’t be removed."));
    Scene scene = writtenOut(plan);
    std::vector<int> kept(sizeOf(plan, dimension));
    std::iota(kept.begin(), kept.end(), 0);
    std::erase_if(kept, [&](int index) { return removed.contains(index); });
    keepIndices(scene, plan.architecture(), dimension, kept);
    if (QStringList* labels = labelsFor(scene, dimension))
        labels->remove(removed.first, removed.count);

    for (Edit edit : std::exchange(scene.edits, {})) {
        const auto [rows, cols] = dimensionsToResize(edit.at.stage, plan.architecture());
        if ((rows != dimension || closeGap(edit, &Edit::rows, removed))
            && (cols != dimension || closeGap(edit, &Edit::cols, removed)))
            scene.edits << edit;
    }
    Change change = withScene(plan, scene);
    if (scene.edits.size() < plan.scene.edits.size())
        change.notices << tr("The edits of the removed cells went with them.");
    return change;
}

} // namespace lab
