// GPT-2: learned positions, a norm before each step, and a causal mask.
#include "core/checkpoints/family.h"

namespace lab {

Family gpt2Family(const Checkpoint& checkpoint)
{
    using enum Stage;
    const JsonValue& config = checkpoint.config;
    Family family;
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", 50257);
    model.maxTokens = checkpoint.size("max_position_embeddings|n_positions", 1024);
    model.width = checkpoint.size("hidden_size|n_embd", 768);
    model.layers = checkpoint.count("num_hidden_layers|n_layer", 12);
    model.heads = checkpoint.count("num_attention_heads|n_head", 12);
    model.headSize = model.valueSize = checkpoint.sizeOfHeads(model);
    model.feedForwardWidth = checkpoint.size("n_inner", 4 * model.width);
    model.causal = checkpoint.isCausal();
    model.divideByRoot = config["scale_attn_weights"].toBool(true);
    model.divideByLayer = config["scale_attn_by_inverse_layer_idx"].toBool(false);
    model.positions = Positions::Learned;
    model.normPlace = NormPlace::Before;
    model.normEpsilon = checkpoint.positive("layer_norm_epsilon", 1e-5);
    model.activation = Checkpoint::activationOf(config["activation_function"].toString("gelu_new"));
    model.extras = {Bq, Bk, Bv, Bo, BUp, BDown};
    if (checkpoint.isUntied("lm_head.weight", "wte.weight"))
        model.extras.insert(Unembedding);
    if (model.has(Unembedding) || config["tie_word_embeddings"].toBool(true))
        model.prediction = Prediction::NextToken;

    // Its layers store their weights in × out, and Q, K and V side by side in one tensor.
    const auto addProduct = [&](Stage weights, Stage bias, const QString& module, int part = 0, int parts = 1) {
        family.stored[weights] = {"h.%1." + module + ".weight", Stored::AsItIs, part, parts};
        family.stored[bias] = {"h.%1." + module + ".bias", Stored::AsItIs, part, parts};
    };
    family.stored = {{EmbeddingTable, {"wte.weight|lm_head.weight"}},
                     {PositionTable, {"wpe.weight"}},
                     {Unembedding, {"lm_head.weight"}}};
    family.addNorm(AttentionGain, AttentionShift, "h.%1.ln_1");
    addProduct(Wq, Bq, "attn.c_attn", 0, 3);
    addProduct(Wk, Bk, "attn.c_attn", 1, 3);
    addProduct(Wv, Bv, "attn.c_attn", 2, 3);
    addProduct(Wo, Bo, "attn.c_proj");
    family.addNorm(FeedForwardGain, FeedForwardShift, "h.%1.ln_2");
    addProduct(WUp, BUp, "mlp.c_fc");
    addProduct(WDown, BDown, "mlp.c_proj");
    family.addNorm(FinalGain, FinalShift, "ln_f");
    family.addScore(checkpoint);
    return family;
}

} // namespace lab
