// ModernBERT: an encoder with rotary positions, a norm before each step, and a sliding window in most layers.
#include "core/checkpoints/rotary.h"

namespace lab {
namespace {

using enum Stage;

void addModernHead(Family& family, const Checkpoint& checkpoint)
{
    const JsonValue& config = checkpoint.config;
    Architecture& model = family.architecture;
    model.extras.insert({WTransform, TransformGain});
    if (config["classifier_bias"].toBool(false))
        model.extras.insert(BTransform);
    model.transformActivation = Checkpoint::activationOf(config["classifier_activation"].toString("gelu"));
    family.addLinear(WTransform, BTransform, "head.dense");
    family.addNorm(TransformGain, TransformShift, "head.norm");

    if (checkpoint.classifiesWith("classifier")) {
        family.addClassifier(checkpoint, "classifier");
        const JsonValue pooling = config["classifier_pooling"];
        if (pooling.exists() && pooling.toChoice(std::array{"cls", "mean"}) == 1)
            model.pooling = Pooling::Mean;
    } else {
        model.prediction = Prediction::MaskedTokens;
        if (config["decoder_bias"].toBool(true))
            model.extras.insert(BLogits);
        if (checkpoint.isUntied("decoder.weight", "embeddings.tok_embeddings.weight"))
            model.extras.insert(Unembedding);
        family.stored[Unembedding] = {"decoder.weight"};
        family.stored[BLogits] = {"decoder.bias"};
    }
}

} // namespace

Family modernBertFamily(const Checkpoint& checkpoint)
{
    const JsonValue& config = checkpoint.config;
    Family family;
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", 50368);
    model.maxTokens = checkpoint.size("max_position_embeddings", 8192);
    model.width = checkpoint.size("hidden_size", 768);
    model.layers = checkpoint.count("num_hidden_layers", 22);
    model.heads = checkpoint.count("num_attention_heads", 12);
    model.headSize = model.valueSize = checkpoint.sizeOfHeads(model);
    model.feedForwardWidth = checkpoint.size("intermediate_size", 1152);
    model.readsPairs = true;
    model.normPlace = NormPlace::Before;
    model.normsShift = config["norm_bias"].toBool(false);
    model.normsFirstLayer = false;
    model.normEpsilon = checkpoint.positive("norm_eps", 1e-5);
    model.activation = Checkpoint::activationOf(config["hidden_activation"].toString("gelu"));
    model.extras = {InputGain, WGate};
    if (config["attention_bias"].toBool(false))
        model.extras.insert({Bq, Bk, Bv, Bo});
    if (config["mlp_bias"].toBool(false))
        model.extras.insert({BUp, BGate, BDown});

    const int period = checkpoint.count("global_attn_every_n_layers", 3);
    model.slidingLayers = checkpoint.slidingLayers(model.layers, [period](int layer) { return layer % period != 0; });
    model.reach = checkpoint.size("sliding_window", checkpoint.size("local_attention", 128) / 2);
    model.positions = Positions::Rotary;
    model.rotaryFrequencies = frequenciesOf(checkpoint, rotarySettings(checkpoint, "full_attention", true),
                                            model.headSize, checkpoint.positive("global_rope_theta", 160000));
    model.slidingFrequencies = frequenciesOf(checkpoint, rotarySettings(checkpoint, "sliding_attention", true),
                                             model.headSize, checkpoint.positive("local_rope_theta", 10000));

    const QString layer = "layers.%1.";
    family.stored[EmbeddingTable] = {"embeddings.tok_embeddings.weight|decoder.weight"};
    family.addNorm(InputGain, InputShift, "embeddings.norm");
    family.addNorm(AttentionGain, AttentionShift, layer + "attn_norm");
    family.addLinear(Wq, Bq, layer + "attn.Wqkv", 0, 3);
    family.addLinear(Wk, Bk, layer + "attn.Wqkv", 1, 3);
    family.addLinear(Wv, Bv, layer + "attn.Wqkv", 2, 3);
    family.addLinear(Wo, Bo, layer + "attn.Wo");
    family.addNorm(FeedForwardGain, FeedForwardShift, layer + "mlp_norm");
    family.addLinear(WGate, BGate, layer + "mlp.Wi", 0, 2);
    family.addLinear(WUp, BUp, layer + "mlp.Wi", 1, 2);
    family.addLinear(WDown, BDown, layer + "mlp.Wo");
    family.addNorm(FinalGain, FinalShift, "final_norm");
    // One that labels each token, or marks an answer, has a "classifier" too. Its head is left out.
    if (checkpoint.find("head.dense.weight")
        && (checkpoint.classifiesWith("classifier") || !checkpoint.find("classifier.weight")))
        addModernHead(family, checkpoint);
    return family;
}

} // namespace lab
