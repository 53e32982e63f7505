#include "core/checkpoints/family.h"

namespace lab {

const Tensor* Checkpoint::find(const QString& names) const
{
    for (const QString& name : names.split(u'|')) {
        for (const QString& full : {QString(prefix + name), name}) {
            if (const Tensor* tensor = tensors.find(full))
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

void Family::addLinear(Stage weights, Stage bias, const QString& module)
{
    stored[weights] = {module + ".weight", Stored::Transposed};
    stored[bias] = {module + ".bias"};
}

void Family::addNorm(Stage gain, Stage shift, const QString& module)
{
    stored[gain] = {module + ".weight|" + module + ".gamma"};
    stored[shift] = {module + ".bias|" + module + ".beta"};
}

} // namespace lab
