#include "core/engine/attention.h"

#include "core/engine/operations.h"

namespace lab {
namespace {

using enum Stage;

/// Softmax over the allowed cells of each row. An excluded cell is exactly 0, and so is a row with nothing allowed.
Matrix softmax(const Matrix& scores, const Matrix& mask)
{
    constexpr float none = -std::numeric_limits<float>::infinity();
    constexpr float vanishes = -80; // e^−80 is 10^−35; smaller floats are slow and change nothing
    Matrix shares = Matrix::Zero(scores.rows(), scores.cols());
    Eigen::Array<float, 1, Eigen::Dynamic> allowed;
    Eigen::Array<float, 1, Eigen::Dynamic> powers;
    for (Index row = 0; row < scores.rows(); ++row) {
        allowed = (mask.row(row).array() != 0).select(scores.row(row).array(), none);
        const float largest = allowed.size() > 0 ? allowed.maxCoeff() : none;
        if (largest == none)
            continue;
        allowed -= largest; // changes no share, and keeps e^score from overflowing
        powers = allowed.max(vanishes).exp();
        powers = (allowed > vanishes).select(powers, 0.0F);
        shares.row(row) = powers / powers.sum();
    }
    return shares;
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
Matrix match(const Head& head, Span rows, const Steps& step)
{
    if (!head.queries)
        return Matrix::Zero(rows.count, head.sources); // the step lays the given scores over this
    const Matrix dots = step(Dots, head.queries->middleRows(rows.first, rows.count) * head.keys->transpose());
    Matrix scores = dots / static_cast<float>(step.model.divisor(step.place.layer)); // usually ÷ √(head size)
    if (step.has(PositionBias))
        scores += step(PositionBias, positionBias(rows, head.sources, step));
    return scores;
}

/// Cuts a product for all heads into one matrix a head.
void splitIntoHeads(const Matrix& all, Stage stage, Stage bias, std::optional<Stage> turned, const Steps& layer)
{
    const int count = layer.model.slotsOf(stage);
    const Index size = all.cols() / count;
    for (int slot = 0; slot < count; ++slot) {
        const Steps step = layer.at({layer.place.stack, layer.place.layer, slot * (layer.model.heads / count)});
        const Matrix one = step(stage, step.plusBias(all.middleCols(slot * size, size), bias));
        if (turned && step.has(*turned))
            step(*turned, rotated(one, step.model.rotaryFrequencies));
    }
}

} // namespace

Matrix attend(const Head& head, Span rows, const Steps& step)
{
    const bool causal = step.model.isCausal(step.place.stack);

    const Matrix scores = step(Scores, match(head, rows, step));         // readers × sources
    const float scale = step(Scale, Matrix::Ones(1, 1))(0, 0);           // the user's multiplier
    const Matrix rescaled = step(Rescaled, scale * scores);              // readers × sources
    const Matrix mask = step(Mask, ownMask(rows, head.sources, causal)); // 1 allowed, 0 excluded
    const Matrix shares = step(Shares, softmax(rescaled, mask));         // each row adds up to 1
    if (!head.values)
        return Matrix::Zero(rows.count, 0);
    return step(Output, shares * *head.values); // readers × value size
}

void project(const Matrix& x, const Matrix& memory, const Steps& step)
{
    const auto times = [&](const Matrix& rows, Stage weights) {
        return step.weights.multiply(rows, step.place[weights], step.job); // tokens × (heads · head size)
    };
    splitIntoHeads(times(x, Wq), Q, Bq, QRotated, step);
    splitIntoHeads(times(memory, Wk), K, Bk, KRotated, step);
    if (step.has(V))
        splitIntoHeads(times(memory, Wv), V, Bv, std::nullopt, step);
}

Head headOf(const Steps& step)
{
    const Entry dots = step.plan.catalog.at(step.place[Scores]);
    Head head{.readers = dots.rows.size, .sources = dots.cols.size};
    if (step.has(Q)) {
        const bool rotary = step.has(QRotated);
        head.queries = &step.kept(rotary ? QRotated : Q);
        head.keys = &step.kept(rotary ? KRotated : K);
    }
    if (step.has(V))
        head.values = &step.kept(V);
    return head;
}

Matrix attendWithAllHeads(const Steps& step)
{
    const Architecture& model = step.model;
    const Head first = headOf(step);
    const Blocks blocks{first.readers, attentionBlockRows};
    const double cost = 1.0 * model.heads * first.readers * first.sources * (model.headSize + model.valueSize + 20);

    Matrix outputs(first.readers, model.heads * model.valueSize);
    parallelFor(model.heads * blocks.count(), cost, step.job, [&](int task) {
        const int index = task / blocks.count();
        const Span rows = blocks[task % blocks.count()];
        const Steps head = step.at({step.place.stack, step.place.layer, index});
        Record unused;
        outputs.block(rows.first, Index{index} * model.valueSize, rows.count, model.valueSize)
            = attend(headOf(head), rows, head.forRows(rows.first, unused, Steps::Keep::Nothing));
    });
    return outputs;
}

} // namespace lab
