// A transformer from tokens to logits, as in "Attention Is All You Need" (Vaswani et al., 2017), whose section numbers
// are given. Given numbers, the classroom model and every checkpoint run through this file. Rows are tokens.
//
// `step(Name, numbers)` lays the user's edits over a named matrix, records it and passes it on.
// `step.has(Name)` says whether this model has that matrix; core/scene/stage_list.h lists them all.
#include "core/engine/transformer.h"

#include "core/engine/lookups.h"
#include "core/engine/operations.h"
#include "core/engine/pass.h"
#include "core/engine/turns.h"
#include "core/kernels/kernels.h"

namespace lab {

using enum Stage;

static Matrix embed(const Steps& step);
static Matrix block(Matrix x, const Matrix* memory, const Steps& step);
static Matrix multiHead(const Matrix& x, const Matrix* memory, const Steps& step);
static Matrix addAttention(Matrix x, const Matrix& concat, const Steps& step);
static Matrix addFeedForward(Matrix x, const Matrix& input, const Steps& step);
static Matrix feedForward(const Matrix& x, const Steps& step);

// §3  The whole pass. `pass` calls each function that it is given, unless it already holds the answer.

void forward(Pass& pass)
{
    const Architecture& model = pass.plan.architecture();
    const auto throughLayers = [&](Stack stack, const std::optional<MatrixId>& memory) {
        MatrixId x = pass.input(stack, embed); // tokens × width
        for (int layer = 0; layer < model.layersOf(stack); ++layer)
            x = pass.layer(stack, layer, block, x, memory); // tokens × width
        return pass.end(stack, finalNorm, x);               // tokens × width
    };

    MatrixId x = throughLayers(Stack::Main, {});
    if (model.crossLayers > 0) // a second text, which reads the first
        x = throughLayers(model.hasDecoder ? Stack::Decoder : Stack::Cross, pass.plan.catalog.memory());
    pass.prediction(predict, x); // predicted tokens × vocabulary, or 1 × labels
}

// §3.4, §3.5  From tokens to vectors

static Matrix embed(const Steps& step)
{
    Matrix x = step(Embedding, lookUp(Embedding, EmbeddingTable, step)); // tokens × width
    if (step.has(EmbeddingScaled))
        x = step(EmbeddingScaled, x * static_cast<float>(step.model.embeddingFactor));
    x += step(Position, positions(x.rows(), step));
    if (step.has(TokenType))
        x += step(TokenType, lookUp(TokenType, TokenTypeTable, step));
    if (step.has(EmbeddingSum))
        x = step.norm(step(EmbeddingSum, x), InputGain, InputShift);
    return step(Input, std::move(x));
}

// §3.1  A block adds attention to x, and then the feed-forward step. The paper and BERT put a norm after each sum;
// GPT-2, Llama and T5 put it before each step. `memory` is what a second text reads from the first.

static Matrix block(Matrix x, const Matrix* memory, const Steps& step)
{
    const Stack stack = step.place.stack;
    Matrix concat = multiHead(x, stack == Stack::Cross ? memory : nullptr, step); // tokens × (heads · value size)

    // From here on each token is worked alone, so the last layer goes on with only the rows that are predicted from.
    const Steps rest = step.forNeededRows();
    const Matrix input = step.neededRows(std::move(x));
    x = addAttention(input, step.neededRows(std::move(concat)), rest); // tokens × width
    if (stack == Stack::Decoder) { // having read itself, a decoder reads the first text
        const Steps cross = rest.at({Stack::Cross, step.place.layer});
        concat = multiHead(x, memory, cross);
        x = cross(Result, addAttention(std::move(x), concat, cross));
    }
    return rest(Result, addFeedForward(std::move(x), input, rest)); // tokens × width
}

// §3.2.2  Each head attends with its own Q = X · Wq, K = X · Wk and V = X · Wv

static Matrix multiHead(const Matrix& x, const Matrix* memory, const Steps& step)
{
    project(x, memory, step);
    return step(Concat, attendWithEachHead(attend, step)); // tokens × (heads · value size)
}

/// One product holds all heads side by side, and each takes its own columns. Where heads share their keys and values,
/// there are fewer of those.
static void splitIntoHeads(Stage stage, const Matrix& product, void (*finish)(Matrix, const Steps&), const Steps& step)
{
    const Index size = product.cols() / step.headsIn(stage);
    forEachHead(stage, product, step, [&](const MatrixRef& all, Index head, const Steps& inHead) {
        finish(all.middleCols(head * size, size), inHead); // tokens × head size
    });
}

void project(const Matrix& x, const Matrix* memory, const Steps& step)
{
    const bool normFirst = step.model.normPlace == NormPlace::Before && step.has(AttentionGain);
    const Matrix input = step(AttentionInput, normFirst ? step.norm(x, AttentionGain, AttentionShift) : x);
    const Matrix& read = memory ? *memory : input; // in cross-attention, the other text

    splitIntoHeads(Q, step.linear(input, Wq, Bq), finishQueries, step); // readers × (heads · head size)
    splitIntoHeads(K, step.linear(read, Wk, Bk), finishKeys, step);     // sources × (heads · head size)
    if (step.has(V))
        splitIntoHeads(V, step.linear(read, Wv, Bv), finishValues, step); // sources × (heads · value size)
}

void finishQueries(Matrix q, const Steps& step)
{
    q = step(Q, std::move(q)); // readers × head size
    if (step.has(QNormed))
        q = step(QNormed, step.norm(std::move(q), QGain));
    if (step.has(QRotated))
        step(QRotated, rotated(q, step.model.frequenciesIn(step.place), step.model.firstPosition, step.firstRow()));
}

void finishKeys(Matrix k, const Steps& step)
{
    k = step(K, std::move(k)); // sources × head size
    if (step.has(KNormed))
        k = step(KNormed, step.norm(std::move(k), KGain));
    if (step.has(KRotated))
        step(KRotated, rotated(k, step.model.frequenciesIn(step.place), step.model.firstPosition, step.firstRow()));
}

void finishValues(Matrix v, const Steps& step)
{
    step(V, std::move(v)); // sources × value size
}

// Rotary positions (Su et al., 2021) turn coordinates i and i + pairs of each row as a point in a plane, by an angle
// that grows with the position. A query's dot product with a key then depends on how far apart the two tokens are.
// Most models turn all their coordinates; GPT-NeoX leaves the later ones as they are.

template <class Number>
MatrixOf<Number> rotated(const MatrixOf<Number>& x, const std::vector<float>& frequencies, int firstPosition,
                         int firstRow)
{
    const Index pairs = std::ssize(frequencies);
    const auto turns
        = Turns<Number>::upTo(firstPosition, firstRow + x.rows(), frequencies); // angle = position × frequency
    const auto cosine = turns->cosines.middleRows(firstRow, x.rows()).array();  // tokens × pairs
    const auto sine = turns->sines.middleRows(firstRow, x.rows()).array();

    MatrixOf<Number> turned = x;
    if (x.rows() > 0) {
        const auto a = x.leftCols(pairs).array();
        const auto b = x.middleCols(pairs, pairs).array();
        turned.leftCols(pairs) = (a * cosine) - (b * sine);
        turned.middleCols(pairs, pairs) = (b * cosine) + (a * sine);
    }
    return turned;
}

template Matrix rotated(const Matrix&, const std::vector<float>&, int, int);
template Table rotated(const Table&, const std::vector<float>&, int, int); // for paper arithmetic and training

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

/// share = e^score ÷ the row's total of those. Subtracting the row's largest score first changes no share, and keeps
/// the powers from overflowing. Each kernel is one loop over the row, in place.
Matrix softmax(Matrix scores, const Matrix& mask)
{
    const int count = static_cast<int>(scores.cols());
    for (Index reader = 0; reader < scores.rows(); ++reader) {
        float* row = scores.row(reader).data();
        const float largest = kernels::exclude(row, mask.row(reader).data(), count); // an excluded score becomes −∞
        if (largest == -std::numeric_limits<float>::infinity()) {                    // nothing is allowed
            scores.row(reader).setZero();
            continue;
        }
        const float total = kernels::exponentiate(row, largest, count); // each becomes e^(score − largest)
        kernels::divide(row, total, count);
    }
    return scores;
}

// §3.1  The two sums of a block

static Matrix addAttention(Matrix x, const Matrix& concat, const Steps& step)
{
    Matrix projected = step(Projected, step.linear(concat, Wo, Bo)); // tokens × width
    if (!step.has(Residual))
        return projected; // the classroom model without its block
    if (step.has(ProjectedNormed))
        projected = step(ProjectedNormed, step.norm(std::move(projected), ProjectedGain));
    x += projected;
    x = step(Residual, std::move(x));
    if (step.model.normPlace == NormPlace::Before)
        return x;
    return step.norm(std::move(x), AttentionGain, AttentionShift);
}

/// `input` is what the block was given. GPT-NeoX feeds that forward, so its two steps run in parallel.
static Matrix addFeedForward(Matrix x, const Matrix& input, const Steps& step)
{
    if (!step.has(FeedForward))
        return x;
    if (step.model.normPlace == NormPlace::Before) {
        const Matrix& read = step.model.parallel ? input : x;
        return x + feedForward(step(FeedForwardInput, step.norm(read, FeedForwardGain, FeedForwardShift)), step);
    }
    x = step(FeedForwardInput, std::move(x));
    return step.norm(step(FeedForwardResidual, x + feedForward(x, step)), FeedForwardGain, FeedForwardShift);
}

// §3.3  The feed-forward step works on each token alone: widen, activate, narrow

static Matrix feedForward(const Matrix& x, const Steps& step)
{
    Matrix wide = step(Up, step.linear(x, WUp, BUp)); // tokens × feed-forward width
    if (step.has(Gate))
        wide.array() *= step.activate(step(Gate, step.linear(x, WGate, BGate)), Activated).array();
    else
        wide = step.activate(std::move(wide), Activated);
    wide = step(Activated, std::move(wide));
    Matrix found = step(FeedForward, step.linear(wide, WDown, BDown)); // tokens × width
    if (step.has(FeedForwardNormed))
        found = step(FeedForwardNormed, step.norm(std::move(found), FeedForwardOutputGain));
    return found;
}

// §3.4  From vectors to a score for each word, or for each label of a classifier

Matrix finalNorm(Matrix x, const Steps& step)
{
    if (step.has(Final))
        x = step(Final, step.norm(std::move(x), FinalGain, FinalShift)); // tokens × width
    return x;
}

Matrix predict(const Matrix& x, const Steps& step)
{
    Matrix rows = step(PredictionInput, x * static_cast<float>(step.model.predictionFactor)); // predicted × width
    if (step.has(Transformed)) {
        rows = step(Transformed, step.linear(rows, WTransform, BTransform));
        rows = step(TransformActivated, step.activate(rows, TransformActivated));
    }
    if (step.has(TransformResult))
        rows = step(TransformResult, step.norm(rows, TransformGain, TransformShift));
    const Stage words = step.plan.catalog.unembedding().stage; // vocabulary × width; often the embedding table
    Matrix logits = step.matchRows(rows, words, BLogits);      // predicted × vocabulary
    if (step.has(UncappedLogits))
        logits = capped(step(UncappedLogits, std::move(logits)), step.model.logitCap);
    return step(Logits, std::move(logits));
}

} // namespace lab
