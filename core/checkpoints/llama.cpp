// Llama, Mistral and Qwen: rotary positions, RMS norms, shared keys and values, and a gated feed-forward step.
#include "core/checkpoints/llama.h"

#include "core/checkpoints/rotary.h"

namespace lab {
namespace {

using enum Stage;

Family likeLlama(const Checkpoint& checkpoint, const LlamaDefaults& usual)
{
    Family family = llamaLayout(checkpoint, usual);
    Architecture& model = family.architecture;
    const Checkpoint rope = rotarySettings(checkpoint);
    if (rope.positive("partial_rotary_factor", checkpoint.positive("partial_rotary_factor", 1)) != 1)
        throw Error(tr("partial_rotary_factor is not supported in this family"));
    model.rotaryFrequencies = frequenciesOf(checkpoint, rope, model.headSize, checkpoint.positive("rope_theta", 10000));
    model.activation = Checkpoint::activationOf(checkpoint.config["hidden_act"].toString("silu"));
    return family;
}

Family likeQwen(const Checkpoint& checkpoint, int usualHeadSize)
{
    Family family = likeLlama(checkpoint,
                              {.vocabulary = 151936,
                               .maxTokens = 32768,
                               .keyHeads = 32,
                               .headSize = usualHeadSize,
                               .feedForwardWidth = 22016});
    const int first = checkpoint.config["max_window_layers"].toIntOr(28, 0);
    if (checkpoint.config["use_sliding_window"].toBool(false))
        addWindow(family.architecture, checkpoint, [first](int layer) { return layer >= first; });
    return family;
}

} // namespace

Family llamaLayout(const Checkpoint& checkpoint, const LlamaDefaults& usual)
{
    const JsonValue& config = checkpoint.config;
    Family family;
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", usual.vocabulary);
    model.maxTokens = checkpoint.size("max_position_embeddings", usual.maxTokens);
    model.width = checkpoint.size("hidden_size", usual.width);
    model.layers = checkpoint.count("num_hidden_layers", usual.layers);
    model.heads = checkpoint.count("num_attention_heads", usual.heads);
    const bool oneEach = usual.keyHeads == 0 || config["num_key_value_heads"].raw().isNull();
    const int keyHeads = checkpoint.count("num_key_value_heads", oneEach ? model.heads : usual.keyHeads);
    if (model.heads % keyHeads != 0)
        throw Error(
            tr("%1 can’t share %n set(s) of keys evenly", nullptr, keyHeads).arg(tr("%n heads", nullptr, model.heads)));
    model.headsPerKey = model.heads / keyHeads;
    model.headSize = model.valueSize = config["head_dim"].exists() || usual.headSize > 0
        ? checkpoint.count("head_dim", usual.headSize)
        : checkpoint.sizeOfHeads(model);
    model.feedForwardWidth = checkpoint.size("intermediate_size", usual.feedForwardWidth);
    model.causal = checkpoint.isCausal();
    model.positions = Positions::Rotary;
    model.normPlace = NormPlace::Before;
    model.normKind = NormKind::RootMeanSquare;
    model.normEpsilon = checkpoint.positive("rms_norm_eps", 1e-6);
    model.extras = {WGate};
    if (checkpoint.isUntied("lm_head.weight", "embed_tokens.weight"))
        model.extras.insert(Unembedding);
    if (checkpoint.find("lm_head.weight") || config["tie_word_embeddings"].toBool(usual.tied))
        model.prediction = Prediction::NextToken;

    const QString layer = "layers.%1.";
    family.stored = {{EmbeddingTable, {"embed_tokens.weight|lm_head.weight"}},
                     {Unembedding, {"lm_head.weight"}},
                     {QGain, {layer + "self_attn.q_norm.weight"}},
                     {KGain, {layer + "self_attn.k_norm.weight"}}};
    family.addNorm(AttentionGain, AttentionShift, layer + "input_layernorm");
    family.addLinear(Wq, Bq, layer + "self_attn.q_proj");
    family.addLinear(Wk, Bk, layer + "self_attn.k_proj");
    family.addLinear(Wv, Bv, layer + "self_attn.v_proj");
    family.addLinear(Wo, Bo, layer + "self_attn.o_proj");
    family.addNorm(FeedForwardGain, FeedForwardShift, layer + "post_attention_layernorm");
    family.addLinear(WGate, BGate, layer + "mlp.gate_proj");
    family.addLinear(WUp, BUp, layer + "mlp.up_proj");
    family.addLinear(WDown, BDown, layer + "mlp.down_proj");
    family.addNorm(FinalGain, FinalShift, "norm");
    family.addScore(checkpoint);
    return family;
}

void addWindow(Architecture& model, const Checkpoint& checkpoint, const std::function<bool(int)>& slides)
{
    if (checkpoint.config["sliding_window"].raw().isNull())
        return;
    const int window = checkpoint.size("sliding_window", 4096);
    model.reach = model.causal ? window - 1 : window; // a causal window counts the token itself
    model.slidingLayers = checkpoint.slidingLayers(model.layers, slides);
}

Family llamaFamily(const Checkpoint& checkpoint)
{
    Family family = likeLlama(checkpoint, {});
    if (checkpoint.config["attention_bias"].toBool(false))
        family.architecture.extras.insert({Bq, Bk, Bv, Bo});
    if (checkpoint.config["mlp_bias"].toBool(false))
        family.architecture.extras.insert({BUp, BGate, BDown});
    return family;
}

Family mistralFamily(const Checkpoint& checkpoint)
{
    Family family = likeLlama(checkpoint, {.maxTokens = 131072, .keyHeads = 8, .feedForwardWidth = 14336});
    addWindow(family.architecture, checkpoint, [](int) { return true; });
    return family;
}

Family qwen2Family(const Checkpoint& checkpoint)
{
    Family family = likeQwen(checkpoint, 0);
    family.architecture.extras.insert({Bq, Bk, Bv});
    return family;
}

Family qwen3Family(const Checkpoint& checkpoint)
{
    Family family = likeQwen(checkpoint, 128);
    family.architecture.extras.insert(QGain);
    if (checkpoint.config["attention_bias"].toBool(false))
        family.architecture.extras.insert({Bq, Bk, Bv, Bo});
    return family;
}

} // namespace lab
