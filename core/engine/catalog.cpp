#include "core/engine/catalog.h"

#include "core/base/error.h"

namespace lab {
namespace {

using enum Stage;
using Op = Operation;

constexpr Axis single;
constexpr HeadId wholeModel;

Axis coordinates(int size)
{
    return {Axis::Coordinates, size};
}

std::optional<Entry> onlyIf(bool present, Entry entry)
{
    return present ? std::optional(std::move(entry)) : std::nullopt;
}

} // namespace

bool Catalog::has(const HeadId& head) const
{
    return head.layer >= 0 && head.layer < m_architecture.layersOf(head.stack) && head.head >= 0
        && head.head < m_architecture.heads;
}

Entry Catalog::at(const MatrixId& id) const
{
    if (std::optional<Entry> entry = find(id))
        return *std::move(entry);
    const QString name = inQuotes(shortName(id));
    const int layers = m_architecture.layersOf(id.place.stack);
    if (layers > 0 && id.place.layer >= layers)
        throw Error(tr("%1: layer %2 is out of range; the last is %3").arg(name, num(id.place.layer), num(layers - 1)));
    if (id.place.head >= m_architecture.heads)
        throw Error(tr("%1: head %2 is out of range; the last is %3")
                        .arg(name, num(id.place.head), num(m_architecture.heads - 1)));
    throw Error(tr("this scene has no matrix %1").arg(name));
}

std::vector<MatrixId> Catalog::expand(const MatrixId& name) const
{
    const HeadId first{name.place.stack, std::max(name.place.layer, 0), std::max(name.place.head, 0)};
    at(first[name.stage]);
    const int lastLayer = name.place.layer == every ? m_architecture.layersOf(first.stack) - 1 : first.layer;
    const int lastHead = name.place.head == every ? m_architecture.heads - 1 : first.head;
    std::vector<MatrixId> ids;
    for (int layer = first.layer; layer <= lastLayer; ++layer) {
        for (int head = first.head; head <= lastHead; ++head)
            ids.push_back({name.stage, {first.stack, layer, head}});
    }
    return ids;
}

std::vector<MatrixId> Catalog::learned() const
{
    std::set<MatrixId> ids;
    for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
        for (int layer = 0; layer < m_architecture.layersOf(stack); ++layer) {
            for (const StageInfo& info : allStages()) {
                const MatrixId id = HeadId{stack, layer}[info.stage];
                if (info.nature == Nature::Learned && has(id))
                    ids.insert(id);
            }
        }
    }
    return {ids.begin(), ids.end()};
}

MatrixId Catalog::inputOf(Stack stack, int layer) const
{
    if (stack == Stack::Cross && m_architecture.hasDecoder)
        return HeadId{Stack::Decoder, layer}[Residual];
    return layer == 0 ? HeadId{stack}[Input] : HeadId{stack, layer - 1}[Result];
}

MatrixId Catalog::endOf(Stack stack) const
{
    return m_architecture.normPlace == NormPlace::Before ? HeadId{stack}[Final]
                                                         : inputOf(stack, m_architecture.layersOf(stack));
}

MatrixId Catalog::memory() const
{
    return m_architecture.hasDecoder ? endOf(Stack::Main) : wholeModel[Input];
}

MatrixId Catalog::unembedding() const
{
    return wholeModel[m_architecture.has(Unembedding) ? Unembedding : EmbeddingTable];
}

Axis Catalog::readers(Stack stack) const
{
    const bool second = stack != Stack::Main || m_architecture.start > Start::Input;
    return second ? Axis{Axis::Second, m_counts.second} : Axis{Axis::First, m_counts.first};
}

Axis Catalog::sources(Stack stack) const
{
    return stack == Stack::Decoder ? readers(stack) : Axis{Axis::First, m_counts.first};
}

bool Catalog::hasFeedForward(Stack stack) const
{
    return m_architecture.normPlace != NormPlace::None && stack != Stack::Cross;
}

Entry Catalog::made(Axis rows, Axis cols, Operation operation, std::vector<MatrixId> operands) const
{
    std::erase_if(operands, [&](const MatrixId& id) { return id.nature() == Nature::Learned && !findWeights(id); });
    return {rows, cols, operation, std::move(operands)};
}

std::optional<Entry> Catalog::find(const MatrixId& id) const
{
    const bool placeExists
        = id.scope() >= Scope::Layer ? has(id.place) : id.place.stack == Stack::Main || m_architecture.crossLayers > 0;
    if (!placeExists)
        return std::nullopt;
    if (id.nature() == Nature::Learned)
        return findWeights(id);
    switch (id.scope()) {
    case Scope::Text: return findInText(id);
    case Scope::Head: return findInHead(id);
    case Scope::Layer: return findInLayer(id);
    case Scope::Model: break;
    }
    return findInPrediction(id);
}

std::optional<Entry> Catalog::findWeights(const MatrixId& id) const
{
    const Architecture& a = m_architecture;
    const Axis width = coordinates(a.width);
    const Axis hidden = coordinates(a.hiddenSize);
    const Axis words{Axis::Vocabulary, a.vocabulary};
    const bool extra = a.has(id.stage);
    const bool feedForward = hasFeedForward(id.place.stack);
    const bool shifts = a.normKind == NormKind::Layer;
    const Entry row{single, width};

    if (a.start > Start::Input || (a.start == Start::Input && id.scope() != Scope::Head))
        return std::nullopt;
    switch (id.stage) {
    case EmbeddingTable: return Entry{words, width};
    case PositionTable: return onlyIf(a.positions == Positions::Learned, {coordinates(a.maxTokens), width});
    case TokenTypeTable: return onlyIf(a.tokenTypes > 0, {coordinates(a.tokenTypes), width});
    case PositionBiasTable:
        return onlyIf(a.positions == Positions::Relative, {coordinates(a.distanceBuckets), coordinates(a.heads)});
    case InputGain:
    case InputShift: return onlyIf(a.has(InputGain), row);
    case AttentionGain: return onlyIf(a.normPlace != NormPlace::None, row);
    case AttentionShift: return onlyIf(a.normPlace != NormPlace::None && shifts, row);
    case Wq:
    case Wk: return Entry{width, coordinates(a.headSize)};
    case Wv: return onlyIf(a.valueSize > 0, {width, coordinates(a.valueSize)});
    case Bq:
    case Bk:
    case Bv: return onlyIf(extra, {single, coordinates(a.headSize)});
    case Wo: return Entry{coordinates(a.heads * a.valueSize), width};
    case FeedForwardGain: return onlyIf(feedForward, row);
    case FeedForwardShift: return onlyIf(feedForward && shifts, row);
    case WUp: return onlyIf(feedForward, {width, hidden});
    case WGate: return onlyIf(feedForward && extra, {width, hidden});
    case BUp:
    case BGate: return onlyIf(feedForward && extra, {single, hidden});
    case WDown: return onlyIf(feedForward, {hidden, width});
    case BDown: return onlyIf(feedForward && extra, row);
    case FinalGain: return onlyIf(a.normPlace == NormPlace::Before, row);
    case FinalShift: return onlyIf(a.normPlace == NormPlace::Before && shifts, row);
    case WTransform: return onlyIf(extra, {width, width});
    case BTransform:
    case TransformGain:
    case TransformShift: return onlyIf(a.has(WTransform), row);
    case Unembedding: return onlyIf(extra, {words, width});
    case BLogits: return onlyIf(extra, {single, words});
    default: return onlyIf(extra, row);
    }
}

std::optional<Entry> Catalog::findInText(const MatrixId& id) const
{
    const Architecture& a = m_architecture;
    const HeadId here = id.place;
    const auto from = [&](Operation operation, std::vector<MatrixId> operands = {}) {
        return made(readers(here.stack), coordinates(a.width), operation, std::move(operands));
    };
    if (a.start != Start::Tokens)
        return onlyIf(a.start == Start::Input && id.stage == Input, from(Op::Given));

    Entry sum = from(Op::Sum, {here[Embedding], here[Position]});
    if (a.tokenTypes > 0)
        sum.operands.push_back(here[TokenType]);
    switch (id.stage) {
    case Embedding: return from(Op::Lookup, {here[EmbeddingTable]});
    case Position:
        if (a.positions == Positions::Learned)
            return from(Op::Lookup, {here[PositionTable]});
        return from(a.positions == Positions::Sinusoidal ? Op::Wave : Op::Constant);
    case TokenType: return onlyIf(a.tokenTypes > 0, from(Op::Lookup, {here[TokenTypeTable]}));
    case EmbeddingSum: return onlyIf(a.has(InputGain), sum);
    case Input: return a.has(InputGain) ? from(Op::Norm, {here[EmbeddingSum], here[InputGain], here[InputShift]}) : sum;
    default:
        return onlyIf(a.normPlace == NormPlace::Before,
                      from(Op::Norm, {inputOf(here.stack, a.layersOf(here.stack)), here[FinalGain], here[FinalShift]}));
    }
}

std::optional<Entry> Catalog::findInHead(const MatrixId& id) const
{
    const Architecture& a = m_architecture;
    const HeadId here = id.place;
    const Axis rows = readers(here.stack);
    const Axis cols = sources(here.stack);
    const Axis size = coordinates(a.headSize);
    const bool fromScores = a.start == Start::Scores;
    const bool rotary = a.positions == Positions::Rotary;
    const bool biased = a.positions == Positions::Relative && here.stack != Stack::Cross;
    const MatrixId read = here.stack == Stack::Cross ? memory() : here[AttentionInput];
    const auto projection = [&](Axis tokens, Axis length, std::vector<MatrixId> operands) {
        return a.start > Start::Input ? Entry{tokens, length, Op::Given}
                                      : made(tokens, length, Op::Product, std::move(operands));
    };

    switch (id.stage) {
    case Q: return onlyIf(!fromScores, projection(rows, size, {here[AttentionInput], here[Wq], here[Bq]}));
    case K: return onlyIf(!fromScores, projection(cols, size, {read, here[Wk], here[Bk]}));
    case V: return onlyIf(a.valueSize > 0, projection(cols, coordinates(a.valueSize), {read, here[Wv], here[Bv]}));
    case QRotated: return onlyIf(rotary, {rows, size, Op::Rotation, {here[Q]}});
    case KRotated: return onlyIf(rotary, {cols, size, Op::Rotation, {here[K]}});
    case Dots:
        return onlyIf(!fromScores,
                      {rows, cols, Op::RowProducts, {here[rotary ? QRotated : Q], here[rotary ? KRotated : K]}});
    case PositionBias: return onlyIf(biased, {rows, cols, Op::Bucket, {here[PositionBiasTable]}});
    case Scores:
        if (fromScores)
            return Entry{rows, cols, Op::Given};
        return Entry{rows, cols, Op::Divide,
                     biased ? std::vector{here[Dots], here[PositionBias]} : std::vector{here[Dots]}};
    case Scale: return Entry{single, single, Op::Constant};
    case Rescaled: return Entry{rows, cols, Op::Rescale, {here[Scale], here[Scores]}};
    case Mask: return Entry{rows, cols, Op::OwnMask};
    case Exponentials: return Entry{rows, cols, Op::Exponential, {here[Rescaled], here[Mask]}};
    case Totals: return Entry{rows, single, Op::Total, {here[Exponentials]}};
    case Shares: return Entry{rows, cols, Op::Share, {here[Exponentials], here[Totals], here[Mask]}};
    default: return onlyIf(a.valueSize > 0, {rows, coordinates(a.valueSize), Op::Product, {here[Shares], here[V]}});
    }
}

std::optional<Entry> Catalog::findInLayer(const MatrixId& id) const
{
    const Architecture& a = m_architecture;
    const HeadId here = id.place;
    const Axis rows = readers(here.stack);
    const bool before = a.normPlace == NormPlace::Before;
    const bool feedForward = hasFeedForward(here.stack);
    const MatrixId input = inputOf(here.stack, here.layer);
    const MatrixId attended = here.stack == Stack::Decoder ? HeadId{Stack::Cross, here.layer}[Result] : here[Residual];
    const auto from = [&](Operation operation, std::vector<MatrixId> operands) {
        return made(rows, coordinates(a.width), operation, std::move(operands));
    };
    const auto wide = [&](Operation operation, std::vector<MatrixId> operands) {
        return made(rows, coordinates(a.hiddenSize), operation, std::move(operands));
    };
    const auto attentionNorm
        = [&](MatrixId x) { return from(Op::Norm, {x, here[AttentionGain], here[AttentionShift]}); };
    const auto feedForwardNorm
        = [&](MatrixId x) { return from(Op::Norm, {x, here[FeedForwardGain], here[FeedForwardShift]}); };

    if (a.start != Start::Tokens)
        return onlyIf(a.start == Start::Input && id.stage == AttentionInput, from(Op::Copy, {input}));
    switch (id.stage) {
    case AttentionInput: return before ? attentionNorm(input) : from(Op::Copy, {input});
    case Concat:
        return Entry{rows, coordinates(a.heads * a.valueSize), Op::Concat,
                     expand({Output, {here.stack, here.layer, every}})};
    case Projected: return from(Op::Product, {here[Concat], here[Wo], here[Bo]});
    case Residual: return onlyIf(a.normPlace != NormPlace::None, from(Op::Sum, {input, here[Projected]}));
    case FeedForwardInput: return onlyIf(feedForward, before ? feedForwardNorm(attended) : attentionNorm(attended));
    case Up: return onlyIf(feedForward, wide(Op::Product, {here[FeedForwardInput], here[WUp], here[BUp]}));
    case Gate:
        return onlyIf(feedForward && a.has(WGate),
                      wide(Op::Product, {here[FeedForwardInput], here[WGate], here[BGate]}));
    case Activated:
        return onlyIf(feedForward,
                      wide(Op::Activate, a.has(WGate) ? std::vector{here[Gate], here[Up]} : std::vector{here[Up]}));
    case FeedForward: return onlyIf(feedForward, from(Op::Product, {here[Activated], here[WDown], here[BDown]}));
    case FeedForwardResidual:
        return onlyIf(feedForward && !before, from(Op::Sum, {here[FeedForwardInput], here[FeedForward]}));
    default:
        if (a.normPlace == NormPlace::None)
            return from(Op::Copy, {here[Projected]});
        if (!feedForward)
            return before ? from(Op::Copy, {attended}) : attentionNorm(attended);
        return before ? from(Op::Sum, {attended, here[FeedForward]}) : feedForwardNorm(here[FeedForwardResidual]);
    }
}

std::optional<Entry> Catalog::findInPrediction(const MatrixId& id) const
{
    const Architecture& a = m_architecture;
    if (a.prediction == Prediction::None)
        return std::nullopt;
    const HeadId here = wholeModel;
    const Axis rows{Axis::Predicted, m_counts.predicted};
    const bool transforms = a.has(WTransform);
    const auto from = [&](Operation operation, std::vector<MatrixId> operands) {
        return made(rows, coordinates(a.width), operation, std::move(operands));
    };

    switch (id.stage) {
    case PredictionInput: return from(Op::Pick, {endOf(a.hasDecoder ? Stack::Decoder : Stack::Main)});
    case Transformed:
        return onlyIf(transforms, from(Op::Product, {here[PredictionInput], here[WTransform], here[BTransform]}));
    case TransformActivated: return onlyIf(transforms, from(Op::Activate, {here[Transformed]}));
    case TransformResult:
        return onlyIf(transforms,
                      from(Op::Norm, {here[TransformActivated], here[TransformGain], here[TransformShift]}));
    default:
        return made(rows, {Axis::Vocabulary, a.vocabulary}, Op::RowProducts,
                    {here[transforms ? TransformResult : PredictionInput], unembedding(), here[BLogits]});
    }
}

} // namespace lab
