// GPT-NeoX and Pythia: attention and the feed-forward step in parallel, and rotation of only part of each head.
#include "core/checkpoints/rotary.h"

namespace lab {

Family gptNeoxFamily(const Checkpoint& checkpoint)
{
    using enum Stage;
    const JsonValue& config = checkpoint.config;
    Family family;
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", 50432);
    model.maxTokens = checkpoint.size("max_position_embeddings", 2048);
    model.width = checkpoint.size("hidden_size", 6144);
    model.layers = checkpoint.count("num_hidden_layers", 44);
    model.heads = checkpoint.count("num_attention_heads", 64);
    model.headSize = model.valueSize = checkpoint.sizeOfHeads(model);
    model.feedForwardWidth = checkpoint.size("intermediate_size", 24576);
    model.causal = checkpoint.isCausal();
    model.parallel = config["use_parallel_residual"].toBool(true);
    model.normPlace = NormPlace::Before;
    model.normEpsilon = checkpoint.positive("layer_norm_eps", 1e-5);
    model.activation = Checkpoint::activationOf(config["hidden_act"].toString("gelu"));

    const Checkpoint rope = rotarySettings(checkpoint);
    const double turning = rope.positive("partial_rotary_factor", checkpoint.positive("rotary_pct", 0.25));
    model.positions = Positions::Rotary;
    model.rotaryFrequencies = frequenciesOf(checkpoint, rope, static_cast<int>(model.headSize * std::min(turning, 1.0)),
                                            checkpoint.positive("rotary_emb_base", 10000));

    const QString words = "embed_out.weight|lm_head.weight";
    model.extras = {BUp, BDown};
    if (config["attention_bias"].toBool(true))
        model.extras.insert({Bq, Bk, Bv, Bo});
    if (checkpoint.isUntied(words, "embed_in.weight"))
        model.extras.insert(Unembedding);
    if (checkpoint.find(words) || config["tie_word_embeddings"].toBool(false))
        model.prediction = Prediction::NextToken;

    const QString layer = "layers.%1.";
    family.stored = {{EmbeddingTable, {"embed_in.weight|" + words}}, {Unembedding, {words}}};
    family.addNorm(AttentionGain, AttentionShift, layer + "input_layernorm");
    family.addLinear(Wq, Bq, layer + "attention.query_key_value", 0, 3, model.heads);
    family.addLinear(Wk, Bk, layer + "attention.query_key_value", 1, 3, model.heads);
    family.addLinear(Wv, Bv, layer + "attention.query_key_value", 2, 3, model.heads);
    family.addLinear(Wo, Bo, layer + "attention.dense");
    family.addNorm(FeedForwardGain, FeedForwardShift, layer + "post_attention_layernorm");
    family.addLinear(WUp, BUp, layer + "mlp.dense_h_to_4h");
    family.addLinear(WDown, BDown, layer + "mlp.dense_4h_to_h");
    family.addNorm(FinalGain, FinalShift, "final_layer_norm");
    family.addScore(checkpoint);
    return family;
}

} // namespace lab
