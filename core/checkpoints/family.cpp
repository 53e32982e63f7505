#include "core/checkpoints/family.h"

namespace lab {

const Tensor* Checkpoint::find(const QString& names) const
{
    for (const QString& name : names.split(u'|')) {
        for (const QString& start : QString(prefix + u'|').split(u'|')) {
            if (const Tensor* tensor = tensors.find(start + name))
                return tensor;
        }
    }
    return nullptr;
}

bool Checkpoint::isUntied(const QString& head, const QString& table) const
{
    const Tensor* own = find(head);
    const Tensor* shared = find(table);
    return own && shared && (!own->hasTheBytesOf(*shared) || !config["tie_word_embeddings"].toBool(true));
}

JsonValue Checkpoint::setting(const QString& keys) const
{
    const QStringList all = keys.split(u'|');
    const auto found = std::ranges::find_if(all, [&](const QString& key) { return config[key].exists(); });
    return config[found == all.end() ? all.last() : *found];
}

double Checkpoint::positive(const QString& key, double absent) const
{
    const double value = config[key].exists() ? config[key].toDouble() : absent;
    if (value <= 0)
        throw config[key].error(tr("expected a number above 0"));
    return value;
}

int Checkpoint::sizeOfHeads(const Architecture& model) const
{
    if (model.width % model.heads != 0)
        throw config.error(tr("a width of %1 can’t be cut into %n head(s)", nullptr, model.heads).arg(model.width));
    return model.width / model.heads;
}

bool Checkpoint::classifiesWith(const QString& module) const
{
    const QString saved = config["architectures"].raw()[0].toString();
    return saved.endsWith("ForSequenceClassification") && find(module + ".weight");
}

std::set<int> Checkpoint::slidingLayers(int layers, const std::function<bool(int)>& rule) const
{
    const JsonValue listed = config["layer_types"];
    const std::vector<JsonValue> types = listed.items();
    if (listed.exists() && std::ssize(types) != layers)
        throw listed.error(tr("expected one for each of the %n layer(s)", nullptr, layers));
    std::set<int> sliding;
    for (int layer = 0; layer < layers; ++layer) {
        if (listed.exists() ? types[layer].toChoice(std::array{"full_attention", "sliding_attention"}) == 1
                            : rule(layer))
            sliding.insert(layer);
    }
    return sliding;
}

Activation Checkpoint::activationOf(const QString& name)
{
    using enum Activation;
    static const std::map<QString, Activation> known{
        {"gelu", Gelu},          {"gelu_python", Gelu},     {"gelu_new", GeluTanh}, {"gelu_pytorch_tanh", GeluTanh},
        {"gelu_fast", GeluTanh}, {"quick_gelu", QuickGelu}, {"silu", Silu},         {"swish", Silu},
        {"relu", Relu}};
    if (!known.contains(name))
        throw Error(tr("the activation %1 is not supported").arg(inQuotes(name)));
    return known.at(name);
}

void Family::addLinear(Stage weights, Stage bias, const QString& module, int part, int parts, int groups)
{
    stored[weights] = {module + ".weight", Stored::Transposed, part, parts, groups};
    stored[bias] = {module + ".bias", Stored::AsItIs, part, parts, groups};
}

void Family::addNorm(Stage gain, Stage shift, const QString& module)
{
    stored[gain] = {module + ".weight|" + module + ".gamma"};
    stored[shift] = {module + ".bias|" + module + ".beta"};
}

void Family::addClassifier(const Checkpoint& checkpoint, const QString& module)
{
    const JsonValue names = checkpoint.config["id2label"];
    architecture.classes = names.keys().isEmpty() ? checkpoint.config["num_labels"].toIntOr(2, 1, 1 << 20)
                                                  : static_cast<int>(names.keys().size());
    for (int id = 0; id < architecture.classes; ++id) {
        const JsonValue name = names[num(id)];
        classes << (name.raw().isDouble() ? QString::number(name.toDouble()) : name.toString("LABEL_" + num(id)));
    }

    const QString problem = checkpoint.config["problem_type"].toString({});
    const bool raw = checkpoint.config["sbert_ce_default_activation_function"].toString({}).endsWith(".Identity");
    architecture.prediction = problem == "regression" || raw                   ? Prediction::Score
        : problem == "multi_label_classification" || architecture.classes == 1 ? Prediction::EachLabel
                                                                               : Prediction::OneLabel;
    stored[Stage::LabelTable] = {module + ".weight"};
    stored[Stage::BLogits] = {module + ".bias"};
    if (checkpoint.find(module + ".bias"))
        architecture.extras.insert(Stage::BLogits);
}

void Family::addScore(const Checkpoint& checkpoint)
{
    if (!checkpoint.classifiesWith("score"))
        return;
    addClassifier(checkpoint, "score");
    architecture.pooling = Pooling::Last;
    if (const JsonValue pad = checkpoint.config["pad_token_id"]; pad.exists())
        architecture.unreadId = pad.toInt();
}

} // namespace lab
