#include "core/checkpoints/rotary.h"

#include "core/engine/operations.h"

namespace lab {

Checkpoint rotarySettings(const Checkpoint& checkpoint)
{
    const JsonValue& config = checkpoint.config;
    return {config[config["rope_scaling"].keys().isEmpty() ? "rope_parameters" : "rope_scaling"], checkpoint.tensors};
}

Checkpoint rotarySettings(const Checkpoint& checkpoint, const QString& kindOfLayer, bool scaled)
{
    const JsonValue own = checkpoint.config["rope_parameters"][kindOfLayer];
    const JsonValue scaling = checkpoint.config["rope_scaling"];
    QJsonObject all = own.raw().toObject();
    for (const QString& key : scaled ? scaling.keys() : QStringList())
        all[key == "type" ? "rope_type" : key] = scaling[key].raw();
    return {JsonValue(all, own.path()), checkpoint.tensors};
}

std::vector<float> frequenciesOf(const Checkpoint& checkpoint, const Checkpoint& rope, int size, double base)
{
    if (size % 2 != 0 || size == 0)
        throw Error(tr("rotary positions turn coordinates in pairs, so the head size must be even, or the part of it "
                       "that turns; it is %1")
                        .arg(size));

    std::vector<float> frequencies = rotaryFrequencies(size, rope.positive("rope_theta", base));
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

} // namespace lab
