// Effects the slow way: each edited scene is evaluated from scratch, and softmax is worked in double.
#pragma once

#include "core/analysis/effects.h"
#include "tests/support/scenes.h"

namespace lab::test {

inline double plainLogProbability(const Scene& scene, EffectTarget target)
{
    const Eigen::ArrayXd powers = numbers(scene, "logits").row(target.row).array().exp();
    return std::log(powers[target.token] / powers.sum());
}

inline EffectTarget plainTop(const Scene& scene, int row = 0)
{
    EffectTarget target{.row = row};
    numbers(scene, "logits").row(row).maxCoeff(&target.token);
    return target;
}

inline double plainEffect(const Scene& scene, const Edit& edit, EffectTarget target)
{
    Scene edited = scene;
    edited.edits << edit;
    return plainLogProbability(edited, target) - plainLogProbability(scene, target);
}

inline Table plainHeadEffects(const Scene& scene, Stack stack, EffectTarget target)
{
    const Architecture model = prepare(scene)->architecture();
    Table effects(model.layersOf(stack), model.heads);
    for (int layer = 0; layer < effects.rows(); ++layer) {
        for (int head = 0; head < effects.cols(); ++head)
            effects(layer, head) = plainEffect(scene, {HeadId{stack, layer, head}[Stage::Output]}, target);
    }
    return effects;
}

inline double plainCellEffect(const Scene& scene, const HeadId& head, int row, int col, EffectTarget target)
{
    return plainEffect(scene, Edit::ofCell({head[Stage::Mask], row, col}, 0), target);
}

/// Float32 logits of up to about 10, and their exponentials.
constexpr double effectTolerance = 1e-5;

} // namespace lab::test
