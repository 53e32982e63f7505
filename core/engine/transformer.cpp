// A transformer, as in "Attention Is All You Need" (Vaswani et al., 2017), whose section numbers are given.
// Given numbers, the classroom model and every checkpoint run through this file. A whole pass is
//
//     x = embed(tokens);    for each layer: x = block(x);    logits = predict(finalNorm(x))
//
// and pass.cpp runs it a layer at a time, so that an edit redoes only what follows it. Rows are tokens.
// `step(Name, numbers)` lays the user's edits over a named matrix, records it and passes it on.
#include "core/engine/transformer.h"

#include "core/engine/lookups.h"
#include "core/engine/row_work.h"

namespace lab {

using enum Stage;

// §3.2.1  Attention(Q, K, V) = softmax(Q · Kᵀ ÷ √d) · V

Matrix attend(const Head& head, const Steps& step)
{
    Matrix scores; // readers × sources
    if (step.has(Dots)) {
        scores = step(Dots, step.times(*head.queries, *head.keysTransposed));
        scores /= static_cast<float>(step.model.divisor(step.place.layer)); // usually √(head size)
    } else {
        scores.setZero(head.readers.count, head.sources); // the next step lays given scores over these
    }
    if (step.has(PositionBias))
        scores += step(PositionBias, positionBias(head.readers, head.sources, step));
    scores = step(Scores, std::move(scores));

    scores *= step(Scale, Matrix::Ones(1, 1))(0, 0); // the user's multiplier
    scores = step(Rescaled, std::move(scores));

    const Matrix mask = step(Mask, ownMask(head.readers, head.sources, step)); // 1 allowed, 0 excluded
    const Matrix shares = step(Shares, softmax(std::move(scores), mask));      // each row adds up to 1
    if (!head.values)
        return Matrix::Zero(head.readers.count, 0);
    return step(Output, step.times(shares, *head.values)); // readers × value size
}

// §3.2.2  Each head attends with its own Q = X · Wq, K = X · Wk and V = X · Wv

Matrix attentionInput(const Matrix& x, const Steps& step)
{
    const bool normFirst = step.model.normPlace == NormPlace::Before;
    return step(AttentionInput, normFirst ? step.norm(x, AttentionGain, AttentionShift) : x);
}

Matrix multiHead(const Matrix& x, const Matrix* memory, const Steps& step)
{
    const Matrix input = attentionInput(x, step);
    const Matrix& read = memory ? *memory : input; // in cross-attention, the other text

    splitAmongHeads(Q, step.times(input, Wq), step); // tokens × (heads · head size)
    splitAmongHeads(K, step.times(read, Wk), step);
    splitAmongHeads(V, step.times(read, Wv), step);
    return step(Concat, forEachHead(attend, step)); // tokens × (heads · head size)
}

// §3.3  The feed-forward step works on each token alone: widen, activate, narrow

namespace {

Matrix feedForward(const Matrix& x, const Steps& step)
{
    Matrix wide = step(Up, step.linear(x, WUp, BUp)); // tokens × hidden size
    if (step.has(Gate))
        wide.array() *= step.activate(step(Gate, step.linear(x, WGate, BGate))).array();
    else
        wide = step.activate(std::move(wide));
    wide = step(Activated, std::move(wide));
    return step(FeedForward, step.linear(wide, WDown, BDown)); // tokens × width
}

} // namespace

// §3.1  A block adds attention to x, and then the feed-forward step. The paper and BERT put a norm after each sum;
// GPT-2, Llama and T5 put it before each step.

Matrix addAttention(const Matrix& x, const Matrix& concat, const Steps& step)
{
    Matrix projected = step(Projected, step.linear(concat, Wo, Bo)); // tokens × width
    if (!step.has(Residual))
        return projected; // the classroom model without its block
    Matrix sum = step(Residual, x + projected);
    if (step.model.normPlace == NormPlace::Before)
        return sum;
    return step.norm(std::move(sum), AttentionGain, AttentionShift);
}

Matrix addFeedForward(const Matrix& x, const Steps& step)
{
    if (!step.has(FeedForward))
        return x;
    if (step.model.normPlace == NormPlace::Before) {
        const Matrix input = step(FeedForwardInput, step.norm(x, FeedForwardGain, FeedForwardShift));
        return x + feedForward(input, step);
    }
    const Matrix input = step(FeedForwardInput, x);
    return step.norm(step(FeedForwardResidual, input + feedForward(input, step)), FeedForwardGain, FeedForwardShift);
}

Matrix block(const Matrix& x, const Matrix* memory, const Steps& step)
{
    const Stack stack = step.place.stack;
    Matrix attended = addAttention(x, multiHead(x, stack == Stack::Cross ? memory : nullptr, step), step);
    if (stack == Stack::Decoder) { // having read itself, a decoder reads the first text
        const Steps cross = step.at({Stack::Cross, step.place.layer});
        attended = cross(Result, addAttention(attended, multiHead(attended, memory, cross), cross));
    }
    return step(Result, addFeedForward(attended, step));
}

// §3.4, §3.5  From tokens to vectors, and from vectors to a score for each word

Matrix embed(const Steps& step)
{
    Matrix x = step(Embedding, lookUp(Embedding, EmbeddingTable, step)); // tokens × width
    x += step(Position, positions(x.rows(), step));
    if (step.has(TokenType))
        x += step(TokenType, lookUp(TokenType, TokenTypeTable, step));
    if (step.has(EmbeddingSum))
        x = step.norm(step(EmbeddingSum, x), InputGain, InputShift);
    return step(Input, std::move(x));
}

Matrix finalNorm(const Matrix& x, const Steps& step)
{
    return step.has(Final) ? step(Final, step.norm(x, FinalGain, FinalShift)) : x;
}

Matrix predict(const Matrix& x, const Steps& step)
{
    Matrix rows = step(PredictionInput, x * static_cast<float>(step.model.predictionFactor));
    if (step.has(Transformed)) {
        rows = step(Transformed, step.linear(rows, WTransform, BTransform));
        rows = step(TransformActivated, step.activate(rows));
        rows = step(TransformResult, step.norm(rows, TransformGain, TransformShift));
    }
    const Matrix matches = step.weights.multiplyRows(rows, step.plan.catalog.unembedding(), step.job);
    return step(Logits, step.plusBias(matches, BLogits)); // rows × vocabulary
}

} // namespace lab
