// A family of checkpoints is a mapping from its config and its tensor names onto the one Architecture.
#pragma once

#include "core/base/json.h"
#include "core/checkpoints/safetensors.h"
#include "core/engine/architecture.h"

namespace lab {

/// Where a learned matrix is stored.
struct Stored {
    enum class Layout : std::uint8_t {
        AsItIs,
        Transposed, ///< out × in, as linear layers store their weights
    };
    using enum Layout;

    QString name; ///< with or without the family's prefix; "|" parts alternatives, and %1 is the layer
    Layout layout = AsItIs;
    int part = 0; ///< which of `parts` equal blocks of its outputs
    int parts = 1;
    int groups = 1;       ///< the tensor has those parts this many times over, as for one head after another
    bool lessOne = false; ///< each number is stored less 1
};

/// What a family is made from.
struct Checkpoint {
    JsonValue config;
    const Tensors& tensors;
    QString prefix; ///< such as "bert.", which tensor names may or may not have; "|" parts alternatives

    const Tensor* find(const QString& names) const;
    /// Whether a prediction head has weights of its own, which differ from the embedding table.
    bool isUntied(const QString& head, const QString& table) const;

    /// The first of some keys that the config has. "|" parts them; transformers lets a common name beat the family's
    /// own.
    JsonValue setting(const QString& keys) const;
    int size(const QString& keys, int absent) const { return setting(keys).toIntOr(absent, 1, 1 << 24); }
    int count(const QString& keys, int absent) const { return setting(keys).toIntOr(absent, 1, 1024); }
    /// Whether a model that generates keeps its causal mask.
    bool isCausal() const { return config["is_causal"].toBool(true); }
    double positive(const QString& key, double absent) const;
    /// Throws an Error unless the heads divide the width.
    int sizeOfHeads(const Architecture& model) const;
    /// Whether it was saved as a classifier of whole texts, and holds that last linear layer.
    bool classifiesWith(const QString& module) const;
    /// Those that "layer_types" lists as sliding, or without it those for which the family's rule holds.
    std::set<int> slidingLayers(int layers, const std::function<bool(int layer)>& rule) const;
    static Activation activationOf(const QString& name);

    Q_DECLARE_TR_FUNCTIONS(lab::Checkpoint)
};

struct Family {
    Architecture architecture;
    std::map<Stage, Stored> stored;
    /// Where they differ from `stored`.
    std::map<std::pair<Stack, Stage>, Stored> storedInStack;
    QStringList classes;

    /// Adds a linear layer, or a norm, under its module's name.
    void addLinear(Stage weights, Stage bias, const QString& module, int part = 0, int parts = 1, int groups = 1);
    void addNorm(Stage gain, Stage shift, const QString& module);
    /// Makes a linear layer the end of the model, with a logit for each of the config's labels.
    void addClassifier(const Checkpoint& checkpoint, const QString& module);
    /// A model that generates ends in its "score" layer, if it was saved as a classifier.
    void addScore(const Checkpoint& checkpoint);
};

#define FAMILY(type, prefix, describe) Family describe(const Checkpoint& checkpoint);
#include "core/hub/family_list.h"

} // namespace lab
