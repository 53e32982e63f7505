#include "core/engine/transformer.h"

#include "core/engine/attention.h"
#include "core/engine/operations.h"
#include "core/engine/row_work.h"

namespace lab {
namespace {

using enum Stage;

/// One row of a learned table for each token.
Matrix lookUp(Stage stage, Stage table, const Steps& step)
{
    const Tokens& tokens = step.plan.tokensOf(step.place.stack);
    Matrix rows(tokens.size(), step.model.width);
    for (int position = 0; position < tokens.size(); ++position) {
        const int row = step.plan.tableRow(step.place[stage], position);
        rows.row(position) = row == unknownId ? step.plan.model->embedUnknown(tokens[position].text)
                                              : step.weights.block(step.place[table], {row, 1}, {0, step.model.width});
    }
    return rows;
}

Matrix positions(Index tokens, const Steps& step)
{
    const int width = step.model.width;
    if (step.model.positions == Positions::Learned)
        return lookUp(Position, PositionTable, step);
    if (step.model.positions != Positions::Sinusoidal)
        return Matrix::Zero(tokens, width);
    return Matrix::NullaryExpr(tokens, width, [width](Index position, Index coordinate) {
        return static_cast<float>(positionWave(static_cast<double>(position), static_cast<int>(coordinate), width));
    });
}

Matrix attentionInput(const Matrix& x, const Steps& step)
{
    return step(AttentionInput,
                step.model.normPlace == NormPlace::Before ? step.norm(x, AttentionGain, AttentionShift) : x);
}

/// All the heads' outputs, side by side. Without `memory`, the tokens read each other.
Matrix heads(const Matrix& x, const Matrix* memory, const Steps& step)
{
    const Matrix input = attentionInput(x, step);
    project(input, memory ? *memory : input, step); // Q, K and V of every head
    return step(Concat, attendWithAllHeads(step));  // tokens × (heads · head size)
}

/// Blends the heads, and adds the residual where the model has one.
Matrix blend(const Matrix& x, const Matrix& concat, const Steps& step)
{
    Matrix projected = step(Projected, step.linear(concat, Wo, Bo)); // tokens × width
    return step.has(Residual) ? step(Residual, std::move(projected += x)) : projected;
}

Matrix attention(const Matrix& x, const Matrix* memory, const Steps& step)
{
    return blend(x, heads(x, memory, step), step);
}

/// Works on each token alone: widen, activate, narrow.
Matrix feedForward(const Matrix& x, const Steps& step)
{
    const auto activated = [&](Matrix wide) { return activate(std::move(wide), step.model.activation, step.job); };
    Matrix up = step(Up, step.linear(x, WUp, BUp)); // tokens × hidden size
    if (step.has(Gate))
        up.array() *= activated(step(Gate, step.linear(x, WGate, BGate))).array();
    const Matrix active = step(Activated, step.has(Gate) ? std::move(up) : activated(std::move(up)));
    return step(FeedForward, step.linear(active, WDown, BDown)); // tokens × width
}

/// What follows attention in a layer, with the norms in the model's own order.
Matrix complete(const Matrix& x, const Steps& step)
{
    switch (step.model.normPlace) {
    case NormPlace::None: return x;
    case NormPlace::Before: {
        if (!step.has(FeedForward))
            return x;
        const Matrix input = step(FeedForwardInput, step.norm(x, FeedForwardGain, FeedForwardShift));
        return x + feedForward(input, step);
    }
    case NormPlace::After: break;
    }
    Matrix normed = step.norm(x, AttentionGain, AttentionShift);
    if (!step.has(FeedForward))
        return normed;
    const Matrix input = step(FeedForwardInput, normed);
    const Matrix sum = step(FeedForwardResidual, input + feedForward(input, step));
    return step.norm(sum, FeedForwardGain, FeedForwardShift);
}

} // namespace

void embed(const Steps& step)
{
    Matrix x = step(Embedding, lookUp(Embedding, EmbeddingTable, step)); // tokens × width
    x += step(Position, positions(x.rows(), step));
    if (step.has(TokenType))
        x += step(TokenType, lookUp(TokenType, TokenTypeTable, step));
    step(Input, step.has(EmbeddingSum) ? step.norm(step(EmbeddingSum, x), InputGain, InputShift) : x);
}

void runLayer(const Matrix& x, const Matrix* memory, const Steps& step)
{
    const bool cross = step.place.stack == Stack::Cross;
    Matrix attended = attention(x, cross ? memory : nullptr, step);
    if (step.place.stack == Stack::Decoder) {
        const Steps reading = step.at({Stack::Cross, step.place.layer});
        attended = reading(Result, complete(attention(attended, memory, reading), reading));
    }
    step(Result, complete(attended, step));
}

void runHeads(const Matrix& x, const Steps& step)
{
    heads(x, nullptr, step);
}

Matrix runRest(const Matrix& x, const Matrix& concat, const Steps& step)
{
    return step(Result, complete(blend(x, concat, step), step));
}

void runHead(const Matrix& x, const Matrix* memory, const Steps& step)
{
    const Matrix input = attentionInput(x, step);
    projectHead(input, memory ? *memory : input, step);
}

void runGiven(const Steps& step)
{
    // Each step lays the given numbers over these zeros.
    const auto given = [&](Stage stage) {
        const Entry entry = step.plan.catalog.at(step.place[stage]);
        return step(stage, Matrix::Zero(entry.rows.size, entry.cols.size));
    };
    if (step.has(Input)) {
        const Matrix x = step(AttentionInput, given(Input));
        project(x, x, step);
    } else {
        for (const Stage stage : {Q, K, V}) {
            if (step.has(stage))
                given(stage);
        }
    }
    attendWithAllHeads(step);
}

Matrix finish(const Matrix& x, const Steps& step)
{
    return step.has(Final) ? step(Final, step.norm(x, FinalGain, FinalShift)) : x;
}

Matrix predict(const Matrix& x, const Steps& step)
{

    Matrix rows = step(PredictionInput, x * static_cast<float>(step.model.predictionFactor));
    if (step.has(Transformed)) {
        rows = step(Transformed, step.linear(rows, WTransform, BTransform));
        rows = step(TransformActivated, activate(rows, step.model.activation, step.job));
        rows = step(TransformResult, step.norm(rows, TransformGain, TransformShift));
    }
    const Matrix matches = step.weights.multiplyRows(rows, step.plan.catalog.unembedding(), step.job);
    return step(Logits, step.plusBias(matches, BLogits));
}

} // namespace lab
