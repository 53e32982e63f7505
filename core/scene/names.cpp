#include "core/scene/names.h"

#include "core/base/error.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>

namespace lab {
namespace {

using enum Stage;
using enum Scope;
using enum Nature;

#define N(text) QT_TRANSLATE_NOOP("lab", text)
constexpr const char* gain = N("Learned: multiplies each coordinate after a norm.");
constexpr const char* shift = N("Learned: added to each coordinate after a norm.");
constexpr const char* bias = N("Learned: added to every row of the product.");

// clang-format off
constexpr auto stages = std::to_array<StageInfo>({
    {EmbeddingTable, "embedding_table", Model, Learned, N("Embedding table"), N("Learned: one row for each word of the vocabulary.")},
    {PositionTable, "position_table", Model, Learned, N("Position table"), N("Learned: one row for each position.")},
    {TokenTypeTable, "token_type_table", Model, Learned, N("Sentence table"), N("Learned: one row for the first sentence and one for the second.")},
    {PositionBiasTable, "position_bias_table", Text, Learned, N("Position bias table"), N("Learned: one row for each range of distances, one column for each head.")},
    {Embedding, "embedding", Text, Computed, N("Embedding"), N("Each token’s row of the embedding table: its meaning, before any context.")},
    {Position, "position", Text, Computed, N("Position"), N("A vector for each place in the text."), N("positional encoding")},
    {TokenType, "token_type", Text, Computed, N("Sentence"), N("Says which of two sentences a token is in."), N("segment embedding")},
    {EmbeddingSum, "embedding_sum", Text, Computed, N("Sum"), N("Embedding plus position, before the norm.")},
    {InputGain, "input_gain", Text, Learned, N("Input norm gain"), gain, "gamma"},
    {InputShift, "input_shift", Text, Learned, N("Input norm shift"), shift, "beta"},
    {Input, "input", Text, Computed, N("Input X"), N("What the first layer is given: one row for each token.")},
    {AttentionGain, "attention_gain", Layer, Learned, N("Attention norm gain"), gain, "gamma"},
    {AttentionShift, "attention_shift", Layer, Learned, N("Attention norm shift"), shift, "beta"},
    {AttentionInput, "attention_input", Layer, Computed, N("X"), N("What this layer’s heads read: one row for each token.")},
    {Wq, "wq", Head, Learned, N("Wq"), N("Learned weights that turn a token into a query.")},
    {Wk, "wk", Head, Learned, N("Wk"), N("Learned weights that turn a token into a key.")},
    {Wv, "wv", Head, Learned, N("Wv"), N("Learned weights that turn a token into a value.")},
    {Bq, "bq", Head, Learned, N("Query bias"), bias},
    {Bk, "bk", Head, Learned, N("Key bias"), bias},
    {Bv, "bv", Head, Learned, N("Value bias"), bias},
    {Q, "q", Head, Computed, N("Q"), N("Queries: what each token looks for. Their length is the head size."), N("d_k, weights dimension")},
    {K, "k", Head, Computed, N("K"), N("Keys: what each token offers to be found by.")},
    {V, "v", Head, Computed, N("V"), N("Values: what each token hands to those that read it.")},
    {QRotated, "q_rotated", Head, Computed, N("Q rotated"), N("The queries, with pairs of coordinates turned by an angle that grows with the position.")},
    {KRotated, "k_rotated", Head, Computed, N("K rotated"), N("The keys, with pairs of coordinates turned by an angle that grows with the position.")},
    {Dots, "dots", Head, Computed, N("Dots"), N("Each query’s dot product with each key."), N("raw scores")},
    {PositionBias, "position_bias", Head, Computed, N("Position bias"), N("Added to each score, by the distance between the two tokens.")},
    {Scores, "scores", Head, Computed, N("Scores"), N("How well the row’s query matches the column’s key."), N("attention logits")},
    {Scale, "scale", Head, Computed, N("Scale"), N("Your own multiplier for the scores. The model uses 1.")},
    {Rescaled, "rescaled", Head, Derived, N("Scores"), N("The scores times your multiplier: what goes into softmax.")},
    {Mask, "mask", Head, Computed, N("Mask"), N("Which columns each row may read from.")},
    {Exponentials, "exponentials", Head, Derived, N("e^score"), N("e raised to each allowed score: always positive, and larger for a larger score.")},
    {Totals, "totals", Head, Derived, N("Total"), N("The sum of each row’s exponentials.")},
    {Shares, "shares", Head, Derived, N("Shares"), N("How much each row reads from each column."), N("attention weights, and in some articles “scaled scores”")},
    {Output, "output", Head, Computed, N("Output"), N("The values, mixed by the shares."), N("context vector, “attention matrix”")},
    {Concat, "concat", Layer, Computed, N("Concat"), N("The heads’ outputs, side by side.")},
    {Wo, "wo", Layer, Learned, N("Wo"), N("Learned weights that blend the heads’ outputs.")},
    {Bo, "bo", Layer, Learned, N("Output bias"), bias},
    {Projected, "projected", Layer, Computed, N("Projected"), N("The heads’ outputs, blended back to the width of the input.")},
    {Residual, "residual", Layer, Computed, N("Residual"), N("What came in, plus what attention found."), N("skip connection")},
    {FeedForwardGain, "feed_forward_gain", Layer, Learned, N("Feed-forward norm gain"), gain, "gamma"},
    {FeedForwardShift, "feed_forward_shift", Layer, Learned, N("Feed-forward norm shift"), shift, "beta"},
    {FeedForwardInput, "feed_forward_input", Layer, Computed, N("Feed-forward input"), N("The residual after a norm.")},
    {WUp, "w_up", Layer, Learned, N("W up"), N("Learned weights that widen each token.")},
    {BUp, "b_up", Layer, Learned, N("Up bias"), bias},
    {Up, "up", Layer, Computed, N("Up"), N("Each token, widened."), N("hidden layer")},
    {WGate, "w_gate", Layer, Learned, N("W gate"), N("Learned weights that decide how much of each wide coordinate passes.")},
    {BGate, "b_gate", Layer, Learned, N("Gate bias"), bias},
    {Gate, "gate", Layer, Computed, N("Gate"), N("After the activation, it multiplies the widened token.")},
    {Activated, "activated", Layer, Computed, N("Activated"), N("The widened token after the activation function.")},
    {WDown, "w_down", Layer, Learned, N("W down"), N("Learned weights that narrow each token again.")},
    {BDown, "b_down", Layer, Learned, N("Down bias"), bias},
    {FeedForward, "feed_forward", Layer, Computed, N("Feed-forward"), N("What the feed-forward step adds to each token."), N("MLP output")},
    {FeedForwardResidual, "feed_forward_residual", Layer, Computed, N("Second residual"), N("The feed-forward step’s input plus its result.")},
    {Result, "result", Layer, Computed, N("Result"), N("What the layer passes on."), N("hidden state")},
    {FinalGain, "final_gain", Text, Learned, N("Final norm gain"), gain, "gamma"},
    {FinalShift, "final_shift", Text, Learned, N("Final norm shift"), shift, "beta"},
    {Final, "final", Text, Computed, N("Final"), N("The last layer’s result after the final norm.")},
    {PredictionInput, "prediction_input", Model, Computed, N("Prediction input"), N("The rows for which a token is predicted.")},
    {WTransform, "w_transform", Model, Learned, N("W transform"), N("Learned weights that prepare a row for prediction.")},
    {BTransform, "b_transform", Model, Learned, N("Transform bias"), bias},
    {Transformed, "transformed", Model, Computed, N("Transformed"), N("The prediction input times W transform.")},
    {TransformActivated, "transform_activated", Model, Computed, N("Transform activated"), N("The transformed row after the activation function.")},
    {TransformGain, "transform_gain", Model, Learned, N("Transform norm gain"), gain, "gamma"},
    {TransformShift, "transform_shift", Model, Learned, N("Transform norm shift"), shift, "beta"},
    {TransformResult, "transform_result", Model, Computed, N("Transform result"), N("The row that is matched with every word of the vocabulary.")},
    {Unembedding, "unembedding", Model, Learned, N("Unembedding"), N("Learned: one row for each word that can be predicted."), N("LM head")},
    {BLogits, "b_logits", Model, Learned, N("Logit bias"), bias},
    {Logits, "logits", Model, Computed, N("Logits"), N("A score for each word of the vocabulary.")},
});
// clang-format on
#undef N

static_assert(stages.size() == static_cast<std::size_t>(Logits) + 1);
static_assert(std::ranges::is_sorted(stages, {}, &StageInfo::stage));

QString indexText(int index)
{
    return index == every ? "*" : num(index);
}

int indexFrom(const QString& text)
{
    return text == "*" ? every : text.toInt();
}

} // namespace

std::span<const StageInfo> allStages()
{
    return stages;
}

const StageInfo& infoOf(Stage stage)
{
    return stages[static_cast<std::size_t>(stage)];
}

QString titleOf(Stage stage)
{
    return tr(infoOf(stage).title);
}

QString meaningOf(Stage stage)
{
    return tr(infoOf(stage).meaning);
}

QString definitionOf(Stage stage)
{
    const char* others = infoOf(stage).otherNames;
    return others ? tr("%1 Elsewhere: %2.").arg(meaningOf(stage), tr(others)) : meaningOf(stage);
}

std::optional<Stage> stageNamed(const QString& name)
{
    const auto found = std::ranges::find(stages, name, &StageInfo::name);
    return found == stages.end() ? std::nullopt : std::optional(found->stage);
}

MatrixId HeadId::operator[](Stage stage) const
{
    switch (infoOf(stage).scope) {
    case Model: return {stage, {}};
    case Text: return {stage, {stack == Stack::Main ? Stack::Main : Stack::Decoder}};
    case Layer: return {stage, {stack, layer}};
    case Head: break;
    }
    return {stage, *this};
}

bool MatrixId::covers(const MatrixId& other) const
{
    return stage == other.stage && place.stack == other.place.stack
        && (place.layer == every || place.layer == other.place.layer)
        && (place.head == every || place.head == other.place.head);
}

MatrixId parseName(const QString& name)
{
    static const QRegularExpression form(
        R"(^(?:(layer|decoder|cross)\.(?:(\*|\d{1,6})\.(?:head\.(\*|\d{1,6})\.)?)?)?([a-z_]+)\z)");
    const QRegularExpressionMatch parts = form.match(name);
    const std::optional<Stage> stage = stageNamed(parts.captured(4));
    if (!stage)
        throw Error(tr("unknown matrix name %1; names look like “shares” or “layer.0.head.1.q”").arg(inQuotes(name)));

    HeadId place{Stack::Main, indexFrom(parts.captured(2)), indexFrom(parts.captured(3))};
    if (parts.hasCaptured(1))
        place.stack = static_cast<Stack>(std::ranges::find(stackNames, parts.captured(1)) - stackNames.begin());
    const MatrixId id = place[*stage];

    const Scope written = parts.hasCaptured(3) ? Head : parts.hasCaptured(2) ? Layer : Text;
    const bool fits = written == id.scope() && (written != Text || place.stack == Stack::Decoder);
    if (parts.hasCaptured(1) && !fits)
        throw Error(tr("unknown matrix name %1; did you mean %2?").arg(inQuotes(name), inQuotes(fullName(id))));
    return id;
}

HeadId parseHead(const QString& name)
{
    static const QRegularExpression form(R"(^(layer|decoder|cross)\.\d{1,6}\.head\.\d{1,6}\z)");
    if (!form.match(name).hasMatch())
        throw Error(tr("%1 is not one head; heads look like “layer.0.head.1”").arg(inQuotes(name)));
    return parseName(name + u'.' + infoOf(Shares).name).place;
}

QString fullName(const MatrixId& id)
{
    QStringList parts;
    if (id.scope() >= Layer || id.place.stack != Stack::Main)
        parts << stackNames[static_cast<std::size_t>(id.place.stack)];
    if (id.scope() >= Layer)
        parts << indexText(id.place.layer);
    if (id.scope() == Head)
        parts << "head" << indexText(id.place.head);
    parts << infoOf(id.stage).name;
    return parts.join(u'.');
}

QString shortName(const MatrixId& id)
{
    return id.place == HeadId{} ? infoOf(id.stage).name : fullName(id);
}

} // namespace lab
