#include "core/editing/placing.h"

#include "core/base/error.h"
#include "core/editing/cells.h"
#include "core/editing/given_shape.h"
#include "core/explanation/words.h"
#include "core/models/given.h"
#include "core/models/starting_values.h"

#include <numeric>

namespace lab {
namespace {

using enum Stage;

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

/// Given numbers in the sizes of a table for one of their matrices.
Change resizedFor(const Plan& plan, const MatrixId& id, const Table& numbers)
{
    checkGivenSide(numbers);
    const auto [rows, cols] = dimensionsOf(id.stage, plan.architecture().start);
    Change sized = withScene(plan, plan.scene);
    for (const auto& [dimension, size] : {std::pair{*rows, numbers.rows()}, {*cols, numbers.cols()}}) {
        if (size == sizeOf(*sized.plan, dimension))
            continue;
        const Change change = withSize(*sized.plan, dimension, static_cast<int>(size));
        sized = {change.plan, sized.notices + change.notices};
    }
    for (const auto& [other, before] : plan.scene.matrices) {
        const Table& after = *sized.plan->scene.matrices.at(other);
        if (other != id && other.stage != Mask && (after.rows() != before->rows() || after.cols() != before->cols()))
            sized.notices << resizedToMatch(other.stage, before->size(), after);
    }
    sized.notices.removeDuplicates();
    return sized;
}

/// Gives given numbers the labels of a table for one of their matrices.
QStringList takeLabels(Scene& scene, Stage stage, const LabelledTable& table)
{
    const Start start = scene.supplied(Input) ? Start::Input : Start::Scores;
    const auto [rows, cols] = dimensionsOf(stage, start);
    QStringList notices;
    for (const auto& [dimension, labels] : {std::pair{rows, table.rowLabels}, {cols, table.colLabels}}) {
        if (labels.isEmpty() || (dimension != Dimension::Readers && dimension != Dimension::Sources))
            continue;
        notices += relabel(dimension == Dimension::Readers ? scene.rowLabels : scene.colLabels, labels, stage);
        if (start == Start::Input)
            scene.rowLabels.clear();
    }
    return notices;
}

Change withSizesAndLabels(const Plan& plan, const MatrixId& id, const LabelledTable& table)
{
    const Change sized = resizedFor(plan, id, table.numbers);
    Scene scene = sized.plan->scene;
    if (plan.scene.rowLabels.isEmpty() && plan.scene.colLabels.isEmpty()) // stand-ins suit the new sizes better
        scene.rowLabels = scene.colLabels = {};
    const QStringList notices = takeLabels(scene, id.stage, table);
    return {withScene(*sized.plan, scene).plan, sized.notices + notices};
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

/// The runs of neighbours among some indices, by their places in the list.
std::vector<Span> runsOf(const QList<int>& indices)
{
    std::vector<Span> runs;
    for (int at = 0; at < indices.size(); ++at) {
        if (at == 0 || indices[at] != indices[at - 1] + 1)
            runs.push_back({at, 0});
        ++runs.back().count;
    }
    return runs;
}

/// The cells that a table goes to.
struct Destination {
    HeadId head;  ///< the one in view
    HeadId reach; ///< those that are edited
    QList<int> rows;
    QList<int> cols;

    /// One edit, unless the picture skips rows or columns.
    QList<Edit> editsFor(const Plan& plan, Stage stage, const Table& numbers) const
    {
        QList<Edit> edits;
        const Entry entry = plan.catalog.at(head[stage]);
        for (const Span down : runsOf(rows)) {
            for (const Span across : runsOf(cols)) {
                const Cell corner{reach[stage], rows[down.first], cols[across.first]};
                const Table part = numbers.block(down.first, across.first, down.count, across.count);
                edits << (part.size() == 1 ? Edit::ofCell(corner, part(0, 0)) : Edit::ofBlock(corner, part));
                if (part.rows() == entry.rows.size && part.cols() == entry.cols.size
                    && (part.size() > 1 || stage == Scale))
                    edits.last().rows = edits.last().cols = Range(); // so that it replaces every earlier edit
            }
        }
        return edits;
    }

    Table allowedNow(const Plan& plan) const
    {
        return Table::NullaryExpr(rows.size(), cols.size(), [&](Index row, Index col) {
            return isAllowed(plan, {head[Mask], rows[row], cols[col]}) ? 1 : 0;
        });
    }
};

Destination destinationOf(const Plan& plan, const Table& numbers, const Placement& placement)
{
    const Cell& corner = placement.corner;
    const Entry entry = plan.catalog.at(corner.matrix);
    const bool same = numbers.rows() == entry.rows.size && numbers.cols() == entry.cols.size;
    Destination destination{
        corner.matrix.place, placement.reach,
        indicesFrom(corner.row, numbers.rows(), same ? QList<int>() : placement.rows, entry.rows.size),
        indicesFrom(corner.col, numbers.cols(), same ? QList<int>() : placement.cols, entry.cols.size)};
    if (destination.rows.size() < numbers.rows() || destination.cols.size() < numbers.cols())
        throw Error(tr("A %1 block doesn’t fit from %2 on. Select the cell for its top left corner.")
                        .arg(shapeText(numbers.rows(), numbers.cols()), cellName(plan, corner)));
    if (corner.matrix.stage == Shares && destination.cols.size() != entry.cols.size)
        throw Error(tr("The shares of a row depend on each other, so paste whole rows of them."));
    return destination;
}

/// Shares are set through the scores and the mask that give them, and a score of −inf through the mask.
QList<Edit> editsFor(const Plan& plan, Stage stage, const Table& numbers, const Destination& destination,
                     QStringList& notices)
{
    if (stage != Shares && stage != Scores && stage != Rescaled) {
        checkNoExclusions(numbers);
        return destination.editsFor(plan, stage, numbers);
    }
    auto [scores, mask] = stage == Shares ? scoresOfShares(numbers, notices) : withoutExclusions(numbers, notices);
    if (stage == Shares)
        notices << tr("The scores were set to give these shares. To compare your own shares instead, undo and choose "
                      "“Check my result…”.");
    QList<Edit> edits
        = destination.editsFor(plan, Scores, stage == Scores ? scores : beforeScale(plan, destination.head, scores));
    if (stage != Shares && mask.minCoeff() == 1)
        return edits;
    return edits
        + destination.editsFor(plan, Mask, stage == Shares ? mask : mask.cwiseProduct(destination.allowedNow(plan)));
}

} // namespace

bool takesAnyShape(const Plan& plan, const MatrixId& id)
{
    const auto [rows, cols] = dimensionsOf(id.stage, plan.architecture().start);
    return plan.scene.isGiven() && id.stage != Mask && rows && cols && plan.scene.supplied(id.behind());
}

bool fitsOnlyTransposed(const Plan& plan, const MatrixId& id, const Table& numbers)
{
    const Entry entry = plan.catalog.at(id);
    const bool anyCols = id.nature() == Nature::Learned && takesAnyShape(plan, id) && numbers.rows() > entry.cols.size;
    return numbers.rows() != entry.rows.size && numbers.cols() == entry.rows.size
        && (numbers.rows() == entry.cols.size || anyCols);
}

Change withTable(const Plan& plan, LabelledTable table, const Placement& placement)
{
    const MatrixId shown = placement.corner.matrix;
    const MatrixId id = shown.behind();
    if (id.stage == Exponentials || id.stage == Totals)
        throw Error(tr("%1 follow from the scores and the mask. Paste into those, or choose “Check my result…”.")
                        .arg(titleOf(id.stage)));
    const Entry entry = plan.catalog.at(id);
    Table& numbers = table.numbers;
    QStringList notices = table.notices;
    if (id.stage == Mask) {
        numbers = plainMask(numbers, numbers.cols() == entry.cols.size ? entry.rows.size : 1, notices);
        if (table.trueOrFalse)
            notices << noticeThatTrueAllows();
    }

    const bool same = numbers.rows() == entry.rows.size && numbers.cols() == entry.cols.size;
    const bool whole = same || placement.extent != Placement::Block || numbers.rows() > entry.rows.size
        || numbers.cols() > entry.cols.size;
    const bool resizes = whole && takesAnyShape(plan, id)
        && (placement.extent == Placement::NewShape || !fitsOnlyTransposed(plan, id, numbers));
    if (whole && !same && !resizes)
        throw Error(shapeMismatch(numbers, plan, id));

    const Change sized = resizes ? withSizesAndLabels(plan, id, table) : withScene(plan, plan.scene);
    const Destination destination = destinationOf(*sized.plan, numbers, placement);
    const QList<Edit> edits = editsFor(*sized.plan, shown.stage, numbers, destination, notices);
    if (!whole && takesAnyShape(plan, id))
        notices << tr("The %1 block went in at %2. For a smaller matrix, choose “Paste as the whole matrix”.")
                       .arg(shapeText(numbers.rows(), numbers.cols()),
                            cellName(plan, {id, destination.rows.first(), destination.cols.first()}));
    return {withEdits(*sized.plan, edits).plan, notices + sized.notices};
}

QStringList supplyTable(Scene& scene, const MatrixId& id, const LabelledTable& table)
{
    std::erase_if(scene.matrices, [&](const auto& entry) { return id.covers(entry.first); });
    scene.matrices[id] = std::make_shared<const Table>(table.numbers);
    QStringList notices;
    for (const QString& notice : table.notices)
        notices << shortName(id) + ": " + notice;
    if (id.stage == Mask && table.numbers.minCoeff() >= 0)
        notices << noticeThatTrueAllows();
    return scene.isGiven() ? notices + takeLabels(scene, id.stage, table) : notices;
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
    QString shapes = tr("The table is %1, but %2 is %3.")
                         .arg(shapeText(numbers.rows(), numbers.cols()), titleOf(id.behind().stage),
                              shapeText(entry.rows.size, entry.cols.size));
    if (!fitsOnlyTransposed(plan, id, numbers))
        return shapes;
    return shapes + u' '
        + (id.nature() == Nature::Learned
               ? tr("Its rows and columns may be swapped, as nn.Linear stores them: it fits when transposed.")
               : tr("Its rows and columns may be swapped: it fits when transposed."));
}

} // namespace lab
