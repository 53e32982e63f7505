#include "core/editing/placing.h"

#include "core/base/error.h"
#include "core/editing/given_shape.h"
#include "core/explanation/words.h"
#include "core/models/given.h"

#include <numeric>

namespace lab {
namespace {

using enum Stage;

constexpr Index mostEdits = 1024; // each is listed, and can be released by itself

/// The scores that are shown as these numbers.
Table beforeScale(const Plan& plan, const HeadId& head, const Table& numbers)
{
    const double scale = scaleOf(plan, head);
    if (scale == 0)
        throw Error(tr("The scores are multiplied by 0, so no score gives these numbers. Raise the multiplier first."));
    Table scores = numbers / scale;
    checkMagnitude(scores.cwiseAbs().maxCoeff());
    return scores;
}

Change withStartingValues(const Plan& plan, const MatrixId& id, const LabelledTable& table)
{
    Scene scene = plan.scene;
    const MatrixId edited = id.stage == Shares ? id.place[Scores] : id;
    const bool hadEdits = scene.edits.removeIf([&](const Edit& edit) { return edited.covers(edit.at); }) > 0;
    QStringList notices = supplyTable(scene, id, table);
    if (hadEdits)
        notices << tr("The edits of %1 went with its old numbers.").arg(titleOf(edited.stage));
    return {withScene(plan, scene).plan, notices};
}

Change withGiven(const Plan& plan, const MatrixId& id, const LabelledTable& table)
{
    const Table& numbers = table.numbers;
    checkGivenSide(numbers);
    const auto [rows, cols] = dimensionsOf(id.stage, plan.architecture().start);
    PlanPtr sized = withScene(plan, plan.scene).plan;
    QStringList notices;
    for (const auto& [dimension, size] : {std::pair{*rows, numbers.rows()}, {*cols, numbers.cols()}}) {
        if (size == sizeOf(*sized, dimension))
            continue;
        const Change change = withSize(*sized, dimension, static_cast<int>(size));
        sized = change.plan;
        notices += change.notices;
    }
    for (const auto& [other, before] : plan.scene.matrices) {
        const Table& after = *sized->scene.matrices.at(other);
        if (other == id || other.stage == Mask || (after.rows() == before->rows() && after.cols() == before->cols()))
            continue;
        notices << resizedToMatch(other.stage, before->size(), after);
    }
    if (plan.scene.rowLabels.isEmpty() && plan.scene.colLabels.isEmpty()) { // stand-ins suit the new sizes better
        Scene scene = sized->scene;
        scene.rowLabels = scene.colLabels = {};
        sized = withScene(*sized, scene).plan;
    }
    const Change change = withStartingValues(*sized, id, table);
    return {change.plan, notices + change.notices};
}

/// The indices that `count` rows or columns go to, from `first` on among those on show; fewer if they run out.
QList<int> indicesFrom(int first, Index count, QList<int> shown, int size)
{
    if (shown.isEmpty()) {
        shown.resize(size);
        std::iota(shown.begin(), shown.end(), 0);
    }
    return shown.mid(count == shown.size() ? 0 : std::max<qsizetype>(shown.indexOf(first), 0), count);
}

QList<Edit> editsFor(const MatrixId& id, const Table& numbers, const QList<int>& rows, const QList<int>& cols)
{
    QList<Edit> edits;
    for (Index row = 0; row < numbers.rows(); ++row) {
        for (Index col = 0; col < numbers.cols(); ++col)
            edits << Edit::ofCell({id, rows[row], cols[col]}, numbers(row, col));
    }
    return edits;
}

/// Shares are set through the scores and the mask that give them.
Change withShares(const Plan& plan, const Table& shares, const Placement& placement, const QList<int>& rows,
                  const QList<int>& cols)
{
    if (cols.size() != plan.catalog.at(placement.corner.matrix).cols.size)
        throw Error(tr("The shares of a row depend on each other, so paste whole rows of them."));
    const ScoresOfShares wanted = scoresOfShares(shares);
    QList<Edit> scores = editsFor(placement.reach[Scores],
                                  beforeScale(plan, placement.corner.matrix.place, wanted.scores), rows, cols);
    const QList<Edit> mask = editsFor(placement.reach[Mask], wanted.mask, rows, cols);
    for (qsizetype at = scores.size() - 1; at >= 0; --at) {
        if (mask[at].value == 0)
            scores.removeAt(at);
    }
    Change change = withEdits(plan, scores + mask);
    change.notices << wanted.notices
                   << tr("The scores were set to give these shares. To compare your own shares instead, undo and "
                         "choose “Check my result…”.");
    return change;
}

} // namespace

bool takesAnyShape(const Plan& plan, const MatrixId& id)
{
    return plan.scene.isGiven() && id.stage != Mask && id.stage != Scale && plan.scene.matrices.contains(id.behind());
}

Change withTable(const Plan& plan, const LabelledTable& table, const Placement& placement)
{
    const MatrixId shown = placement.corner.matrix;
    const MatrixId id = shown.behind();
    if (id.stage == Exponentials || id.stage == Totals)
        throw Error(tr("%1 follow from the scores and the mask. Paste into those, or choose “Check my result…”.")
                        .arg(titleOf(id.stage)));
    LabelledTable placed = table;
    if (shown.stage == Rescaled)
        placed.numbers = beforeScale(plan, id.place, table.numbers);
    const Table& numbers = placed.numbers;

    const Entry entry = plan.catalog.at(id);
    const bool same = numbers.rows() == entry.rows.size && numbers.cols() == entry.cols.size;
    const bool whole = same || placement.whole || numbers.rows() > entry.rows.size || numbers.cols() > entry.cols.size;
    if (whole && takesAnyShape(plan, id))
        return withGiven(plan, id, placed);
    if (whole && !same)
        throw Error(shapeMismatch(numbers, plan, id));

    const QList<int> rows
        = indicesFrom(placement.corner.row, numbers.rows(), same ? QList<int>() : placement.rows, entry.rows.size);
    const QList<int> cols
        = indicesFrom(placement.corner.col, numbers.cols(), same ? QList<int>() : placement.cols, entry.cols.size);
    const QString shape = shapeText(numbers.rows(), numbers.cols());
    if (rows.size() < numbers.rows() || cols.size() < numbers.cols())
        throw Error(tr("A %1 block doesn’t fit from %2 on. Select the cell for its top left corner.")
                        .arg(shape, cellName(plan, placement.corner)));

    const MatrixId reached = plan.architecture().canonical(placement.reach[id.stage]);
    if (numbers.size() > mostEdits) {
        if (!same || id.stage == Shares)
            throw Error(tr("A %1 block is past the limit of 1,024 cells. Only a whole matrix that can be set may be "
                           "larger.")
                            .arg(shape));
        Change change = withStartingValues(plan, reached, placed);
        change.notices << tr("These are too many numbers to list as edits, so they are the starting values of %1.")
                              .arg(titleOf(id.stage));
        return change;
    }
    if (id.stage == Shares)
        return withShares(plan, numbers, placement, rows, cols);
    Change change = withEdits(plan,
                              id.stage == Scale ? QList{Edit{.at = reached, .value = numbers(0, 0)}}
                                                : editsFor(reached, numbers, rows, cols));
    if (!same && takesAnyShape(plan, id))
        change.notices << tr("The %1 block went in at %2. For a smaller matrix, choose “Paste as the whole matrix”.")
                              .arg(shape, cellName(plan, {id, rows.first(), cols.first()}));
    return change;
}

QStringList supplyTable(Scene& scene, const MatrixId& id, const LabelledTable& table)
{
    scene.matrices[scene.isGiven() ? firstOf(id) : id] = std::make_shared<const Table>(table.numbers);
    if (!scene.isGiven())
        return {};
    const Start start = scene.supplied(Input) ? Start::Input : Start::Scores;
    const auto [rows, cols] = dimensionsOf(id.stage, start);
    QStringList notices;
    for (const auto& [dimension, labels] : {std::pair{rows, table.rowLabels}, {cols, table.colLabels}}) {
        if (labels.isEmpty() || (dimension != Dimension::Readers && dimension != Dimension::Sources))
            continue;
        notices += relabel(dimension == Dimension::Readers ? scene.rowLabels : scene.colLabels, labels, id.stage);
        if (start == Start::Input)
            scene.rowLabels.clear();
    }
    return notices;
}

QStringList relabel(QStringList& kept, const QStringList& labels, Stage stage)
{
    const QStringList before = std::exchange(kept, labels);
    if (before == labels || !std::ranges::is_permutation(before, labels))
        return {};
    return {tr("%1 has its labels in another order than before. No numbers were moved, so check that the other "
               "matrices are in this order too.")
                .arg(titleOf(stage))};
}

QString resizedToMatch(Stage stage, Index numbersBefore, const Table& now)
{
    return (now.size() > numbersBefore ? tr("%1 was filled up with zeros to %2, to match.")
                                       : tr("%1 was cut to %2, to match."))
        .arg(titleOf(stage), shapeText(now.rows(), now.cols()));
}

QString shapeMismatch(const Table& numbers, const Plan& plan, const MatrixId& id)
{
    const Entry entry = plan.catalog.at(id);
    const QString shapes = tr("The table is %1, but %2 is %3.")
                               .arg(shapeText(numbers.rows(), numbers.cols()), titleOf(id.behind().stage),
                                    shapeText(entry.rows.size, entry.cols.size));
    const bool turned = numbers.rows() == entry.cols.size && numbers.cols() == entry.rows.size;
    return turned ? shapes + u' ' + tr("Its rows and columns may be swapped.") : shapes;
}

} // namespace lab
