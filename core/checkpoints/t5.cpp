// T5: an encoder and a decoder, with a position bias in place of positions, and no ÷ √d.
#include "core/base/limits.h"
#include "core/checkpoints/family.h"

namespace lab {
namespace {

using enum Stage;

void addStack(Family& family, Stack stack, const QString& name, const QString& attention, const QString& feedForward)
{
    const auto add = [&](Stage stage, const QString& module, Stored::Layout layout) {
        family.storedInStack[{stack, stage}] = {name + u'.' + module + ".weight", layout};
    };
    const QString layer = "block.%1.layer.";
    add(AttentionGain, layer + attention.left(2) + "layer_norm", Stored::AsItIs);
    for (const auto& [stage, letter] : {std::pair{Wq, ".q"}, {Wk, ".k"}, {Wv, ".v"}, {Wo, ".o"}})
        add(stage, layer + attention + letter, Stored::Transposed);
    add(FeedForwardGain, layer + feedForward + ".layer_norm", Stored::AsItIs);
    add(WGate, layer + feedForward + ".DenseReluDense.wi_0", Stored::Transposed);
    add(WUp, layer + feedForward + ".DenseReluDense." + (family.architecture.has(WGate) ? "wi_1" : "wi"),
        Stored::Transposed);
    add(WDown, layer + feedForward + ".DenseReluDense.wo", Stored::Transposed);
    add(PositionBiasTable, "block.0.layer.0.SelfAttention.relative_attention_bias", Stored::AsItIs);
    add(FinalGain, "final_layer_norm", Stored::AsItIs);
}

} // namespace

Family t5Family(const Checkpoint& checkpoint)
{
    const JsonValue& config = checkpoint.config;
    const QString table = "shared.weight|encoder.embed_tokens.weight";
    Family family;
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", 32128);
    model.maxTokens = checkpoint.size("n_positions", limits::tokens);
    model.width = checkpoint.size("hidden_size|d_model", 512);
    model.layers = checkpoint.count("num_hidden_layers|num_layers", 6);
    model.heads = checkpoint.count("num_attention_heads|num_heads", 8);
    model.headSize = model.valueSize = checkpoint.count("head_dim|d_kv", 64);
    model.feedForwardWidth = checkpoint.size("d_ff", 2048);
    model.divideByRoot = false;
    model.positions = Positions::Relative;
    model.distanceBuckets = config["relative_attention_num_buckets"].toIntOr(32, 4, 1 << 16);
    model.farthestDistance = config["relative_attention_max_distance"].toIntOr(128, (model.distanceBuckets / 2) + 1);
    model.normPlace = NormPlace::Before;
    model.normKind = NormKind::RootMeanSquare;
    model.normEpsilon = checkpoint.positive("layer_norm_epsilon", 1e-6);

    const QString kind = config["feed_forward_proj"].toString("relu");
    const bool gated = kind.startsWith("gated-");
    model.activation = Checkpoint::activationOf(config["dense_act_fn"].toString(kind == "gated-gelu" ? "gelu_new"
                                                                                    : gated          ? kind.mid(6)
                                                                                                     : kind));
    if (config["is_gated_act"].toBool(gated))
        model.extras.insert(WGate);

    model.hasDecoder = checkpoint.find("decoder.final_layer_norm.weight") != nullptr;
    if (model.hasDecoder) {
        if (!checkpoint.isCausal())
            throw Error(tr("is_causal: false is not supported for T5’s decoder"));
        // Newer files always claim to be tied, and say separately whether the decoder's result is scaled.
        const bool scaled = config["scale_decoder_outputs"].toBool(config["tie_word_embeddings"].toBool(true));
        model.crossLayers = checkpoint.count("num_decoder_layers|num_layers", model.layers);
        model.predictionFactor = scaled ? 1 / std::sqrt(model.width) : 1;
        if (checkpoint.isUntied("lm_head.weight", table))
            model.extras.insert(Unembedding);
        if (model.has(Unembedding) || config["tie_word_embeddings"].toBool(true))
            model.prediction = Prediction::NextToken;
    }

    family.stored = {{EmbeddingTable, {table + "|lm_head.weight"}}, {Unembedding, {"lm_head.weight"}}};
    addStack(family, Stack::Main, "encoder", "0.SelfAttention", "1");
    addStack(family, Stack::Decoder, "decoder", "0.SelfAttention", "2");
    addStack(family, Stack::Cross, "decoder", "1.EncDecAttention", "2");
    return family;
}

} // namespace lab
