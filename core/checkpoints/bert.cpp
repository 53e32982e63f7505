// BERT and DistilBERT: learned positions, a norm after each step, and a head that fills in masked tokens.
#include "core/checkpoints/family.h"

namespace lab {
namespace {

using enum Stage;

/// What the two have in common. `head` names the parts of the prediction head: transform, norm, weights and bias.
void complete(Family& family, const Checkpoint& checkpoint, const std::array<QString, 4>& head)
{
    const QString table = "embeddings.word_embeddings.weight";
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", 30522);
    model.maxTokens = checkpoint.size("max_position_embeddings", 512);
    model.headSize = model.valueSize = checkpoint.sizeOfHeads(model);
    model.readsPairs = true;
    model.positions = Positions::Learned;
    model.normPlace = NormPlace::After;
    model.extras = {InputGain, Bq, Bk, Bv, Bo, BUp, BDown};
    if (checkpoint.find(head[0] + ".weight")) {
        model.prediction = model.causal ? Prediction::NextToken : Prediction::MaskedTokens;
        model.extras.insert({WTransform, BLogits});
        if (checkpoint.isUntied(head[2], table))
            model.extras.insert(Unembedding);
    }

    family.stored[EmbeddingTable] = {table + u'|' + head[2]};
    family.stored[PositionTable] = {"embeddings.position_embeddings.weight"};
    family.stored[TokenTypeTable] = {"embeddings.token_type_embeddings.weight"};
    family.addNorm(InputGain, InputShift, "embeddings.LayerNorm");
    family.addLinear(WTransform, BTransform, head[0]);
    family.addNorm(TransformGain, TransformShift, head[1]);
    family.stored[Unembedding] = {head[2]};
    family.stored[BLogits] = {head[3]};
}

} // namespace

Family bertFamily(const Checkpoint& checkpoint)
{
    const JsonValue& config = checkpoint.config;
    if (const QString positions = config["position_embedding_type"].toString("absolute"); positions != "absolute")
        throw Error(tr("the position_embedding_type %1 is not supported").arg(inQuotes(positions)));

    Family family;
    Architecture& model = family.architecture;
    model.width = checkpoint.size("hidden_size", 768);
    model.layers = checkpoint.count("num_hidden_layers", 12);
    model.heads = checkpoint.count("num_attention_heads", 12);
    model.feedForwardWidth = checkpoint.size("intermediate_size", 3072);
    model.tokenTypes = checkpoint.size("type_vocab_size", 2);
    model.causal = config["is_decoder"].toBool(false);
    if (model.causal && !checkpoint.isCausal())
        throw Error(tr("is_causal: false is not supported together with is_decoder"));
    model.normEpsilon = checkpoint.positive("layer_norm_eps", 1e-12);
    model.activation = Checkpoint::activationOf(config["hidden_act"].toString("gelu"));

    const QString layer = "encoder.layer.%1.";
    family.addLinear(Wq, Bq, layer + "attention.self.query");
    family.addLinear(Wk, Bk, layer + "attention.self.key");
    family.addLinear(Wv, Bv, layer + "attention.self.value");
    family.addLinear(Wo, Bo, layer + "attention.output.dense");
    family.addNorm(AttentionGain, AttentionShift, layer + "attention.output.LayerNorm");
    family.addLinear(WUp, BUp, layer + "intermediate.dense");
    family.addLinear(WDown, BDown, layer + "output.dense");
    family.addNorm(FeedForwardGain, FeedForwardShift, layer + "output.LayerNorm");
    complete(family, checkpoint,
             {"cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm",
              "cls.predictions.decoder.weight", "cls.predictions.decoder.bias|cls.predictions.bias"});
    return family;
}

Family distilBertFamily(const Checkpoint& checkpoint)
{
    Family family;
    Architecture& model = family.architecture;
    model.width = checkpoint.size("hidden_size|dim", 768);
    model.layers = checkpoint.count("num_hidden_layers|n_layers", 6);
    model.heads = checkpoint.count("num_attention_heads|n_heads", 12);
    model.feedForwardWidth = checkpoint.size("hidden_dim", 3072);
    model.normEpsilon = 1e-12;
    model.activation = Checkpoint::activationOf(checkpoint.config["activation"].toString("gelu"));

    const QString layer = "transformer.layer.%1.";
    family.addLinear(Wq, Bq, layer + "attention.q_lin");
    family.addLinear(Wk, Bk, layer + "attention.k_lin");
    family.addLinear(Wv, Bv, layer + "attention.v_lin");
    family.addLinear(Wo, Bo, layer + "attention.out_lin");
    family.addNorm(AttentionGain, AttentionShift, layer + "sa_layer_norm");
    family.addLinear(WUp, BUp, layer + "ffn.lin1");
    family.addLinear(WDown, BDown, layer + "ffn.lin2");
    family.addNorm(FeedForwardGain, FeedForwardShift, layer + "output_layer_norm");
    complete(family, checkpoint,
             {"vocab_transform", "vocab_layer_norm", "vocab_projector.weight", "vocab_projector.bias"});
    return family;
}

} // namespace lab
