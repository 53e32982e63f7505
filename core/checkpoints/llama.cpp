// Llama: rotary positions, RMS norms, shared keys and values, and a gated feed-forward step.
#include "core/checkpoints/family.h"
#include "core/engine/operations.h"

namespace lab {
namespace {

std::vector<float> frequenciesOf(const Checkpoint& checkpoint, int headSize)
{
    const JsonValue& config = checkpoint.config;
    const Checkpoint rope{config[config["rope_scaling"].keys().isEmpty() ? "rope_parameters" : "rope_scaling"],
                          checkpoint.tensors};
    if (headSize % 2 != 0)
        throw Error(
            tr("rotary positions turn coordinates in pairs, so the head size must be even; it is %1").arg(headSize));
    if (rope.positive("partial_rotary_factor", checkpoint.positive("partial_rotary_factor", 1)) != 1)
        throw Error(tr("partial_rotary_factor is not supported"));

    std::vector<float> frequencies
        = rotaryFrequencies(headSize, rope.positive("rope_theta", checkpoint.positive("rope_theta", 10000)));
    const QString type = rope.config["rope_type"].toString(rope.config["type"].toString("default"));
    if (type == "default" || type == "dynamic") // "dynamic" differs only past the model's limit on tokens
        return frequencies;
    if (type != "linear" && type != "llama3")
        throw Error(tr("rotary positions of the type %1 are not supported").arg(inQuotes(type)));

    const double factor = rope.positive("factor", 0);
    const QString original = "original_max_position_embeddings";
    const double context
        = checkpoint.positive(original, rope.positive(original, checkpoint.size("max_position_embeddings", 2048)));
    for (float& frequency : frequencies) {
        double kept = 0; // "llama3" slows only the waves that are long beside the context it was first trained on
        if (type == "llama3") {
            const double turns = context * frequency / (2 * std::numbers::pi);
            const double low = rope.positive("low_freq_factor", 0);
            const double high = rope.positive("high_freq_factor", 0);
            kept = turns >= high ? 1 : turns <= low ? 0 : (turns - low) / (high - low);
        }
        frequency = static_cast<float>(frequency * (kept + ((1 - kept) / factor)));
    }
    return frequencies;
}

} // namespace

Family llamaFamily(const Checkpoint& checkpoint)
{
    using enum Stage;
    const JsonValue& config = checkpoint.config;
    Family family;
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", 32000);
    model.maxTokens = checkpoint.size("max_position_embeddings", 2048);
    model.width = checkpoint.size("hidden_size", 4096);
    model.layers = checkpoint.count("num_hidden_layers", 32);
    model.heads = checkpoint.count("num_attention_heads", 32);
    const int keyHeads = checkpoint.count("num_key_value_heads", model.heads);
    if (model.heads % keyHeads != 0)
        throw Error(
            tr("%1 can’t share %n set(s) of keys evenly", nullptr, keyHeads).arg(tr("%n heads", nullptr, model.heads)));
    model.headsPerKey = model.heads / keyHeads;
    model.headSize = model.valueSize
        = config["head_dim"].exists() ? checkpoint.count("head_dim", 0) : checkpoint.sizeOfHeads(model);
    model.feedForwardWidth = checkpoint.size("intermediate_size", 11008);
    model.causal = checkpoint.isCausal();
    model.positions = Positions::Rotary;
    model.rotaryFrequencies = frequenciesOf(checkpoint, model.headSize);
    model.normPlace = NormPlace::Before;
    model.normKind = NormKind::RootMeanSquare;
    model.normEpsilon = checkpoint.positive("rms_norm_eps", 1e-6);
    model.activation = Checkpoint::activationOf(config["hidden_act"].toString("silu"));
    model.extras = {WGate};
    if (config["attention_bias"].toBool(false))
        model.extras.insert({Bq, Bk, Bv, Bo});
    if (config["mlp_bias"].toBool(false))
        model.extras.insert({BUp, BGate, BDown});
    if (checkpoint.isUntied("lm_head.weight", "embed_tokens.weight"))
        model.extras.insert(Unembedding);
    if (checkpoint.find("lm_head.weight") || config["tie_word_embeddings"].toBool(false))
        model.prediction = Prediction::NextToken;

    const QString layer = "layers.%1.";
    family.stored = {{EmbeddingTable, {"embed_tokens.weight|lm_head.weight"}}, {Unembedding, {"lm_head.weight"}}};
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
    return family;
}

} // namespace lab
