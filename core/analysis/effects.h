// What single changes do to the prediction: each head switched off in turn, or each cell of a row excluded in turn.
#pragma once

#include "core/engine/trace.h"

namespace lab {

/// The token or label whose probability is watched, and its row of logits.
struct EffectTarget {
    int token = 0;
    int row = 0;

    bool operator==(const EffectTarget&) const = default;
};

/// An effect is ln P(token) with one more edit, minus ln P(token) in the scene as it stands, at temperature 1.
struct Effects {
    struct Item {
        int row = 0;
        int col = 0;
        double effect = 0;
    };

    double before = 0; ///< ln P(token) in the scene as it stands
    Table changes;     ///< NaN where nothing has been measured
    int wanted = 0;    ///< how many cells will hold a number in the end

    std::optional<double> at(int row, int col) const;
    int measured() const;
    /// The measured cells, the largest effect of either sign first.
    std::vector<Item> ranking() const;
    /// P(token) with an edit that has this effect.
    double probabilityWith(double effect) const { return std::exp(before + effect); }
};

/// Is shown the results so far, after each batch.
using EffectListener = std::function<void(const Effects&)>;

/// Throws an Error that says why, if the scene predicts nothing.
void checkPredicts(const Plan& plan);
/// The likeliest token of a row of logits.
EffectTarget topTarget(const Trace& trace, int row = 0);

/// Layers × heads of a complete trace. A head that is off already has an effect of 0.
Effects headEffects(const Trace& trace, Stack stack, EffectTarget target, const Job& job = {},
                    const EffectListener& onBatch = {});

/// 1 × sources, for one row of a head's mask. Cells that are excluded already aren't measured.
Effects cellEffects(const Trace& trace, const HeadId& head, int row, EffectTarget target, const Job& job = {},
                    const EffectListener& onBatch = {});

} // namespace lab
