#include "core/engine/heads.h"

#include "core/engine/operations.h"

namespace lab {
namespace {

using enum Stage;

constexpr int blockRows = 64; ///< that one task attends for

/// The head of `step` with all its readers. Its queries, keys and values have been kept.
Head wholeHead(const Steps& step)
{
    const Entry scores = step.plan.catalog.at(step.place[Scores]);
    Head head{.readers = {0, scores.rows.size}, .sources = scores.cols.size};
    if (step.has(Q)) {
        const bool rotary = step.has(QRotated);
        head.queries.emplace(step.kept(rotary ? QRotated : Q));
        head.keysTransposed = Packed::ofTransposed(step.kept(rotary ? KRotated : K));
    }
    if (step.has(V))
        head.values = Packed(step.kept(V));
    return head;
}

/// The columns that these rows need. Under a causal mask, the later ones would only get shares of 0.
int sourcesFor(const Head& head, Span rows, const Steps& step)
{
    if (!step.model.isCausal(step.place.stack))
        return head.sources;
    int end = rows.end();
    for (const auto& [readers, opened] : step.overlay().openedIn(step.place[Mask]))
        end = readers.first < rows.end() && readers.last >= rows.first ? std::max(end, opened) : end;
    return std::min(end, head.sources);
}

Head partOf(const Head& whole, Span readers, int sources)
{
    Head part{.readers = readers, .sources = sources, .values = whole.values};
    if (whole.queries && whole.keysTransposed) {
        part.queries.emplace(whole.queries->middleRows(readers.first, readers.count));
        part.keysTransposed = whole.keysTransposed->leftCols(sources);
    }
    return part;
}

} // namespace

void keepProjection(Stage stage, const MatrixRef& product, const Steps& step)
{
    const Matrix numbers = step(stage, step.plusBias(product, stage == Q ? Bq : stage == K ? Bk : Bv));
    if (stage != V && step.has(QRotated))
        step(stage == Q ? QRotated : KRotated, rotated(numbers, step.model.rotaryFrequencies, step.firstRow()));
}

void splitAmongHeads(Stage stage, const Matrix& product, const Steps& step)
{
    const int heads = step.model.slotsOf(stage); // fewer where heads share their keys and values
    const Index rows = product.rows() / step.variants();
    const Index size = product.cols() / heads;
    const double cost = 16.0 * static_cast<double>((product.rows() + step.firstRow()) * product.cols());
    parallelFor(step.variants() * heads, cost, step.job, [&](int task) {
        const int variant = task / heads;
        const int slot = task % heads;
        const Steps own = step.inVariant(variant).inHead(slot * (step.model.heads / heads));
        if (rows == 0) // there is no memory to take a block of
            keepProjection(stage, Matrix(0, size), own);
        else
            keepProjection(stage, product.block(variant * rows, slot * size, rows, size), own);
    });
}

Matrix forEachHead(Attend attend, const Steps& step)
{
    const Architecture& model = step.model;
    const Entry scores = step.plan.catalog.at(step.place[Scores]);
    const Blocks blocks{scores.rows.size - step.firstRow(), blockRows};
    const double cost = 1.0 * std::max(blocks.total, 16) * scores.cols.size * (model.headSize + model.valueSize + 40);
    Matrix outputs(step.variants() * blocks.total, model.heads * model.valueSize);
    parallelFor(step.variants() * model.heads, cost * step.variants() * model.heads, step.job, [&](int task) {
        const int variant = task / model.heads;
        const Steps own = step.inVariant(variant).inHead(task % model.heads);
        const Head head = wholeHead(own);
        parallelFor(blocks.count(), cost, step.job, [&](int block) { // spreads only where the heads didn't
            const Span rows{step.firstRow() + blocks[block].first, blocks[block].count};
            outputs.block((variant * blocks.total) + blocks[block].first, Index{own.place.head} * model.valueSize,
                          rows.count, model.valueSize)
                = attend(partOf(head, rows, sourcesFor(head, rows, own)), own.forRows(rows.first, nullptr));
        });
    });
    return outputs;
}

Record recordHead(Attend attend, const Steps& step)
{
    const Head head = wholeHead(step);
    const Blocks blocks{head.readers.count, blockRows};

    std::map<MatrixId, Matrix> whole;
    for (const Stage stage : {Dots, PositionBias, Scores, Rescaled, Mask, Shares, Output}) {
        if (step.has(stage))
            whole[step.place[stage]].resize(blocks.total, stage == Output ? step.model.valueSize : head.sources);
    }
    parallelFor(blocks.count(), 30.0 * blocks.total * head.sources, step.job, [&](int block) {
        const Span rows = blocks[block];
        Record record;
        attend(partOf(head, rows, head.sources), step.forRows(rows.first, &record));
        for (auto& [id, numbers] : whole)
            numbers.middleRows(rows.first, rows.count) = *record.at(id);
    });
    whole[step.place[Scale]] = step(Scale, Matrix::Ones(1, 1));

    Record record;
    for (auto& [id, numbers] : whole)
        record[id] = std::make_shared<const Matrix>(std::move(numbers));
    return record;
}

} // namespace lab
