// BERT, DistilBERT and RoBERTa: learned positions, a norm after each step, and a head that fills in masked tokens or
// classifies the text.
#include "core/checkpoints/family.h"

namespace lab {
namespace {

using enum Stage;

/// The modules of the two heads that a family's checkpoints may end in.
struct EncoderHeads {
    QString transform;
    QString norm;
    QString words; ///< a tensor, as is the next
    QString wordsBias;
    QString pooler;
    Activation poolerActivation;
    QString classifier;
};

/// What they all have in common.
void complete(Family& family, const Checkpoint& checkpoint, const EncoderHeads& head, int usualVocabulary = 30522)
{
    const QString table = "embeddings.word_embeddings.weight";
    Architecture& model = family.architecture;
    model.vocabulary = checkpoint.size("vocab_size", usualVocabulary);
    model.maxTokens = checkpoint.size("max_position_embeddings", 512);
    model.headSize = model.valueSize = checkpoint.sizeOfHeads(model);
    model.readsPairs = true;
    model.positions = Positions::Learned;
    model.normPlace = NormPlace::After;
    model.extras = {InputGain, Bq, Bk, Bv, Bo, BUp, BDown};
    family.stored[EmbeddingTable] = {table + u'|' + head.words};
    family.stored[PositionTable] = {"embeddings.position_embeddings.weight"};
    family.stored[TokenTypeTable] = {"embeddings.token_type_embeddings.weight"};
    family.addNorm(InputGain, InputShift, "embeddings.LayerNorm");

    if (checkpoint.classifiesWith(head.classifier) && checkpoint.find(head.pooler + ".weight")) {
        model.extras.insert({WTransform, BTransform});
        model.transformActivation = head.poolerActivation;
        family.addLinear(WTransform, BTransform, head.pooler);
        family.addClassifier(checkpoint, head.classifier);
    } else if (checkpoint.find(head.transform + ".weight")) {
        model.prediction = model.causal ? Prediction::NextToken : Prediction::MaskedTokens;
        model.extras.insert({WTransform, BTransform, TransformGain, BLogits});
        if (checkpoint.isUntied(head.words, table))
            model.extras.insert(Unembedding);
        family.addLinear(WTransform, BTransform, head.transform);
        family.addNorm(TransformGain, TransformShift, head.norm);
        family.stored[Unembedding] = {head.words};
        family.stored[BLogits] = {head.wordsBias};
    }
}

Family bertLayers(const Checkpoint& checkpoint)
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
    return family;
}

Family robertaWith(const Checkpoint& checkpoint, int usualVocabulary)
{
    Family family = bertLayers(checkpoint);
    complete(family, checkpoint,
             {"lm_head.dense", "lm_head.layer_norm", "lm_head.decoder.weight", "lm_head.decoder.bias|lm_head.bias",
              "classifier.dense", Activation::Tanh, "classifier.out_proj"},
             usualVocabulary);
    Architecture& model = family.architecture;
    model.padId = checkpoint.config["pad_token_id"].toIntOr(1, 0, model.maxTokens - 2);
    model.maxTokens -= model.firstPositionRow();
    return family;
}

} // namespace

Family bertFamily(const Checkpoint& checkpoint)
{
    Family family = bertLayers(checkpoint);
    family.architecture.transformActivation = family.architecture.activation;
    complete(family, checkpoint,
             {"cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm",
              "cls.predictions.decoder.weight", "cls.predictions.decoder.bias|cls.predictions.bias", "pooler.dense",
              Activation::Tanh, "classifier"});
    return family;
}

Family robertaFamily(const Checkpoint& checkpoint)
{
    return robertaWith(checkpoint, 50265);
}

Family xlmRobertaFamily(const Checkpoint& checkpoint)
{
    return robertaWith(checkpoint, 30522);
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
    model.activation = model.transformActivation
        = Checkpoint::activationOf(checkpoint.config["activation"].toString("gelu"));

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
             {"vocab_transform", "vocab_layer_norm", "vocab_projector.weight", "vocab_projector.bias", "pre_classifier",
              Activation::Relu, "classifier"});
    return family;
}

} // namespace lab
