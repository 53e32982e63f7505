// Gemma 3: Llama's layout, with norms on both sides of each step and on Q and K, and mostly sliding layers.
#include "core/checkpoints/llama.h"
#include "core/checkpoints/rotary.h"

namespace lab {

Family gemma3TextFamily(const Checkpoint& checkpoint)
{
    using enum Stage;
    const JsonValue& config = checkpoint.config;
    Family family = llamaLayout(checkpoint,
                                {.vocabulary = 262208,
                                 .maxTokens = 131072,
                                 .width = 2304,
                                 .layers = 26,
                                 .heads = 8,
                                 .keyHeads = 4,
                                 .headSize = 256,
                                 .feedForwardWidth = 9216,
                                 .tied = true});
    Architecture& model = family.architecture;
    model.embeddingFactor = std::sqrt(model.width);
    if (const double d = checkpoint.positive("query_pre_attn_scalar", 256); d != model.headSize)
        model.ownD = d;
    model.activation = Checkpoint::activationOf(config["hidden_activation"].toString("gelu_pytorch_tanh"));
    if (config["final_logit_softcapping"].exists() && !model.classifies())
        model.logitCap = checkpoint.positive("final_logit_softcapping", 0);
    model.extras.insert({QGain, ProjectedGain});
    if (config["attention_bias"].toBool(false))
        model.extras.insert({Bq, Bk, Bv, Bo});

    const int pattern = checkpoint.count("sliding_window_pattern", 6);
    addWindow(model, checkpoint, [pattern](int layer) { return (layer + 1) % pattern != 0; });
    if (config["use_bidirectional_attention"].toBool(false)) {
        model.causal = false;
        model.reach = checkpoint.size("sliding_window", 4096) / 2;
    }
    model.rotaryFrequencies = frequenciesOf(checkpoint, rotarySettings(checkpoint, "full_attention", true),
                                            model.headSize, checkpoint.positive("rope_theta", 1e6));
    model.slidingFrequencies = frequenciesOf(checkpoint, rotarySettings(checkpoint, "sliding_attention", false),
                                             model.headSize, checkpoint.positive("rope_local_base_freq", 10000));

    family.stored[ProjectedGain] = {"layers.%1.post_attention_layernorm.weight"};
    family.stored[FeedForwardGain] = {"layers.%1.pre_feedforward_layernorm.weight"};
    family.stored[FeedForwardOutputGain] = {"layers.%1.post_feedforward_layernorm.weight"};
    for (const Stage gain :
         {AttentionGain, QGain, KGain, ProjectedGain, FeedForwardGain, FeedForwardOutputGain, FinalGain})
        family.stored[gain].lessOne = true;
    return family;
}

/// The text part of a model that also reads pictures. Its class never caps the logits.
Family gemma3Family(const Checkpoint& checkpoint)
{
    Family family = gemma3TextFamily({checkpoint.config["text_config"], checkpoint.tensors, checkpoint.prefix});
    family.architecture.logitCap = 0;
    return family;
}

} // namespace lab
