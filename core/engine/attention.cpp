#include "core/engine/attention.h"

#include "core/engine/operations.h"
#include "core/engine/row_work.h"

namespace lab {
namespace {

using enum Stage;

/// The columns that these rows need. Under a causal mask, the later ones would only get shares of 0.
int sourcesFor(const Head& head, Span rows, const Steps& step)
{
    if (step.keepsDetail() || !step.model.isCausal(step.place.stack))
        return head.sources;
    int end = rows.end();
    for (const auto& [readers, opened] : step.overlay().openedIn(step.place[Mask]))
        end = readers.first < rows.end() && readers.last >= rows.first ? std::max(end, opened) : end;
    return std::min(end, head.sources);
}

/// The model's own mask: under a causal one, a token reads only itself and those before it.
Matrix ownMask(Span rows, int sources, bool causal)
{
    Matrix mask = Matrix::Ones(rows.count, sources);
    for (int row = 0; causal && row < rows.count; ++row)
        mask.row(row).tail(sources - 1 - (rows.first + row)).setZero();
    return mask;
}

Matrix positionBias(Span rows, int sources, const Steps& step)
{
    const Matrix table = step.weights.whole(step.place[PositionBiasTable]); // buckets × heads
    const bool causal = step.model.isCausal(step.place.stack);
    Eigen::RowVectorXf byOffset(rows.count + sources);
    for (int i = 0; i < byOffset.size(); ++i)
        byOffset[i] = table(distanceBucket(i - rows.end(), causal, step.model), step.place.head);
    Matrix bias(rows.count, sources);
    for (int row = 0; row < rows.count; ++row)
        bias.row(row) = byOffset.segment(rows.count - row, sources);
    return bias;
}

/// How well each reader's query matches each source's key: readers × sources.
Matrix match(const Head& head, Span rows, int sources, const Steps& step)
{
    if (!head.keys)
        return Matrix::Zero(rows.count, sources); // the step lays the given scores over this

    Matrix scores
        = step(Dots, head.keys->leftCols(sources).multiply(head.queries->middleRows(rows.first, rows.count), step.job));
    scores /= static_cast<float>(step.model.divisor(step.place.layer)); // usually ÷ √(head size)
    if (step.has(PositionBias))
        scores += step(PositionBias, positionBias(rows, sources, step));
    return scores;
}

struct Product {
    Stage weights;
    Stage bias;
    Stage product;
    std::optional<Stage> turned;
};
constexpr std::array<Product, 3> products{{{Wq, Bq, Q, QRotated}, {Wk, Bk, K, KRotated}, {Wv, Bv, V, {}}}};

/// From one head's product to its queries, keys or values.
void keepProjection(const MatrixRef& product, const Product& kind, const Steps& step)
{
    const Matrix one
        = step(kind.product,
               step.has(kind.bias) ? Matrix(product.rowwise() + step.weights.whole(step.place[kind.bias]).row(0))
                                   : Matrix(product));
    if (kind.turned && step.has(*kind.turned))
        step(*kind.turned, rotated(one, step.model.rotaryFrequencies, step.firstRow()));
}

} // namespace

Matrix attend(const Head& head, Span rows, const Steps& step)
{
    const bool causal = step.model.isCausal(step.place.stack);

    const int sources = sourcesFor(head, rows, step);

    Matrix scores = step(Scores, match(head, rows, sources, step)); // readers × sources
    scores *= step(Scale, Matrix::Ones(1, 1))(0, 0);                // the user's multiplier
    Matrix rescaled = step(Rescaled, std::move(scores));
    const Matrix mask = step(Mask, ownMask(rows, sources, causal));         // 1 allowed, 0 excluded
    const Matrix shares = step(Shares, softmax(std::move(rescaled), mask)); // each row adds up to 1
    if (!head.values)
        return Matrix::Zero(rows.count, 0);
    return step(Output, head.values->multiply(shares, step.job)); // shares · V: readers × value size
}

void project(const Matrix& x, const Matrix& memory, const Steps& step)
{
    for (const Product& kind : products) {
        if (!step.has(kind.product))
            continue;
        const Matrix all = step.weights.multiply(kind.product == Q ? x : memory, step.place[kind.weights], step.job);
        const int heads = step.model.slotsOf(kind.product); // all is tokens × (heads · head size) for each lane
        const Index rows = all.rows() / step.lanes();
        const Index size = all.cols() / heads;
        parallelFor(step.lanes() * heads, 16.0 * static_cast<double>((all.rows() + step.firstRow()) * all.cols()),
                    step.job, [&](int task) {
                        const HeadId head{step.place.stack, step.place.layer,
                                          task % heads * (step.model.heads / heads)};
                        const Steps own = step.inLane(task / heads).at(head);
                        if (rows == 0) // there is no memory to take a block of
                            keepProjection(Matrix(0, size), kind, own);
                        else
                            keepProjection(all.block(task / heads * rows, task % heads * size, rows, size), kind, own);
                    });
    }
}

void projectHead(const Matrix& x, const Matrix& memory, const Steps& step)
{
    for (const Product& kind : products) {
        const Weights weights(step.weights.whole(step.place[kind.weights]));
        keepProjection(weights.multiply(kind.product == Q ? x : memory, step.job), kind, step);
    }
}

Head headOf(const Steps& step)
{
    const Entry dots = step.plan.catalog.at(step.place[Scores]);
    Head head{.readers = dots.rows.size, .sources = dots.cols.size};
    if (step.has(Q)) {
        const bool rotary = step.has(QRotated);
        head.queries = &step.kept(rotary ? QRotated : Q);
        head.keys = Weights::ofTransposed(step.kept(rotary ? KRotated : K));
    }
    if (step.has(V))
        head.values = Weights(step.kept(V));
    return head;
}

Matrix attendWithAllHeads(const Steps& step)
{
    const Architecture& model = step.model;
    const Entry scores = step.plan.catalog.at(step.place[Scores]);
    const Blocks blocks{scores.rows.size - step.firstRow(), attentionBlockRows};
    const double cost = 1.0 * std::max(blocks.total, 16) * scores.cols.size * (model.headSize + model.valueSize + 40);

    Matrix outputs(step.lanes() * blocks.total, model.heads * model.valueSize);
    parallelFor(step.lanes() * model.heads, cost * step.lanes() * model.heads, step.job, [&](int task) {
        const int lane = task / model.heads;
        const Steps own = step.inLane(lane).at({step.place.stack, step.place.layer, task % model.heads});
        const Head head = headOf(own);
        parallelFor(blocks.count(), cost, step.job, [&](int block) { // spreads only where the heads didn't
            const Span rows{step.firstRow() + blocks[block].first, blocks[block].count};
            outputs.block((lane * blocks.total) + blocks[block].first, Index{own.place.head} * model.valueSize,
                          rows.count, model.valueSize) = attend(head, rows, own.forRows(rows.first, nullptr));
        });
    });
    return outputs;
}

} // namespace lab
