// The one description of a transformer. Given numbers, the classroom model and checkpoints all fill it in.
#pragma once

#include "core/base/span.h"
#include "core/scene/scene.h"

#include <set>
#include <vector>

namespace lab {

/// Where the computation begins. Everything but Tokens is given numbers.
enum class Start : std::uint8_t { Tokens, Input, QueriesAndKeys, Scores };

/// None: a layer is attention alone, with no residual and no feed-forward step.
enum class NormPlace : std::uint8_t { None, Before, After };
enum class NormKind : std::uint8_t { Layer, RootMeanSquare };
enum class Activation : std::uint8_t { Relu, Gelu, GeluTanh, QuickGelu, Silu, Tanh };

enum class Prediction : std::uint8_t {
    None,
    NextToken,
    MaskedTokens,
    OneLabel,  ///< softmax over a classifier's logits
    EachLabel, ///< the sigmoid of each
    Score,     ///< its logits are the answer
};
/// Which of its tokens a classifier reads.
enum class Pooling : std::uint8_t { First, Mean, Last };

struct Architecture {
    Start start = Start::Tokens;
    int vocabulary = 0;
    int maxTokens = 0;
    int width = 0;
    int layers = 1;
    int heads = 1;
    int headsPerKey = 1; ///< how many neighbouring heads share their keys and values
    int headSize = 0;
    int valueSize = 0;      ///< 0 for given numbers without values
    int ownOutputWidth = 0; ///< of given numbers, whose Wo may lead to another width than that of X
    int feedForwardWidth = 0;
    int tokenTypes = 0;

    int crossLayers = 0;     ///< layers in which the second text reads the first
    bool hasDecoder = false; ///< those layers also have self-attention and a feed-forward step

    bool readsPairs = false; ///< a second text joins the first as its second sentence
    bool causal = false;
    std::set<int> slidingLayers; ///< in these a token reads only those in its window
    int reach = 0;               ///< how many places that window reaches from the token
    bool divideByRoot = true;    ///< scores ÷ √d
    double ownD = 0;             ///< where that d isn't the head size
    bool divideByLayer = false;  ///< scores ÷ (layer + 1)

    double embeddingFactor = 1;
    Positions positions = Positions::None;
    int firstPosition = 0;                 ///< of waves and of rotation
    std::optional<int> padId;              ///< with one, learned positions count on from that row of their table
    std::vector<float> rotaryFrequencies;  ///< radians per position, one for each pair of coordinates that turns
    std::vector<float> slidingFrequencies; ///< where the sliding layers have their own
    int distanceBuckets = 0;               ///< of relative positions
    int farthestDistance = 0;

    NormPlace normPlace = NormPlace::None;
    NormKind normKind = NormKind::Layer;
    bool normsShift = true;      ///< those that subtract the mean
    bool normsFirstLayer = true; ///< before its attention; not where the input has just been through a norm
    double normEpsilon = 1e-5;
    bool parallel = false; ///< attention and the feed-forward step both read the layer's input
    Activation activation = Activation::Relu;

    Prediction prediction = Prediction::None;
    double predictionFactor = 1;
    Activation transformActivation = Activation::Gelu;
    double logitCap = 0; ///< 0 for none
    int classes = 0;
    Pooling pooling = Pooling::First;
    std::optional<int> unreadId; ///< `Pooling::Last` takes the last token that isn't this one

    /// The optional weights that this model has: biases, InputGain, QGain (with KGain), ProjectedGain (with
    /// FeedForwardOutputGain), WGate, WTransform, TransformGain, Unembedding; in given numbers, Wo.
    std::set<Stage> extras;

    bool has(Stage extra) const { return extras.contains(extra); }
    bool isCausal(Stack stack) const { return stack == Stack::Decoder || (stack == Stack::Main && causal); }
    bool slides(const HeadId& head) const { return slidingLayers.contains(head.layer); }
    int keyHeads() const { return heads / headsPerKey; }
    bool classifies() const { return prediction >= Prediction::OneLabel; }
    /// The columns of the logits.
    int outcomes() const { return classifies() ? classes : vocabulary; }
    int firstPositionRow() const { return padId ? *padId + 1 : 0; }
    Stack predictingStack() const { return hasDecoder ? Stack::Decoder : Stack::Main; }
    /// As the reading side of cross-attention, or as the second sentence of a pair.
    bool takesSecondText() const { return crossLayers > 0 || readsPairs; }
    int layersOf(Stack stack) const
    {
        return stack == Stack::Main ? layers : stack == Stack::Cross || hasDecoder ? crossLayers : 0;
    }

    /// The columns that the model's own mask allows in a row.
    Span readBy(int reader, int sources, const HeadId& head) const
    {
        const int first = slides(head) ? std::max(reader - reach, 0) : 0;
        const int last = isCausal(head.stack) ? reader : slides(head) ? reader + reach : sources - 1;
        return {first, std::min(last + 1, sources) - first};
    }

    const std::vector<float>& frequenciesIn(const HeadId& head) const
    {
        return slides(head) && !slidingFrequencies.empty() ? slidingFrequencies : rotaryFrequencies;
    }

    Activation activationFor(Stage stage) const
    {
        return stage == Stage::TransformActivated ? transformActivation : activation;
    }

    /// The d of ÷ √d.
    double d() const { return ownD > 0 ? ownD : headSize; }
    /// The dots are divided by this.
    double divisor(int layer) const { return (divideByRoot ? std::sqrt(d()) : 1.0) * (divideByLayer ? layer + 1 : 1); }

    /// Heads that share keys and values share those matrices, under the name of the first of them.
    MatrixId canonical(MatrixId id) const
    {
        if (isKeyOrValue(id.stage) && id.place.head != every)
            id.place.head -= id.place.head % headsPerKey;
        return id;
    }

    /// Which of a layer's heads, side by side, holds this matrix.
    int slotOf(const MatrixId& id) const { return id.place.head / (isKeyOrValue(id.stage) ? headsPerKey : 1); }
    int slotsOf(Stage stage) const
    {
        return infoOf(stage).scope != Scope::Head ? 1 : heads / (isKeyOrValue(stage) ? headsPerKey : 1);
    }

    /// The same matrix of the layer's head in that slot.
    MatrixId inSlot(MatrixId id, int slot) const
    {
        id.place.head = slot * (heads / slotsOf(id.stage));
        return id;
    }

    static bool isKeyOrValue(Stage stage) { return infoOf(firstFormOf(stage)).perKeyHead; }

    bool operator==(const Architecture&) const = default;
};

} // namespace lab
