#include "core/editing/overrides.h"

#include "core/base/error.h"
#include "core/editing/attention_file.h"
#include "core/models/prepare.h"

namespace lab {

Change withOverrides(Scene scene, Overrides overrides, const QString& path)
{
    const auto prepared = [&](const Plan* previous) {
        const auto work = [&] { return prepare(scene, previous); };
        return path.isEmpty() ? work() : within(path, work);
    };

    QStringList notices;
    if (overrides.model && *overrides.model != scene.model) {
        if (scene.chat && !overrides.chat && !overrides.system)
            notices << tr("The scene’s chat belonged to its own model. Add --chat to have one with this model.");
        if (!scene.hidden.isEmpty())
            notices << tr("The scene hides numbers of its own model, and none of this one.");
        scene = forModel(scene, *overrides.model, notices);
    }
    if (scene.comparedText.isEmpty()) // its patches may be waiting for one
        scene.comparedText = overrides.comparedText.value_or(QString());

    Scene typed = scene;
    typed.text = overrides.text.value_or(scene.text);
    typed.secondText = overrides.secondText.value_or(scene.secondText);
    typed.chat = scene.chat || overrides.chat || overrides.system;
    typed.system = overrides.system.value_or(scene.system);
    typed.startToken = scene.startToken || overrides.startToken;
    typed.comparedText = overrides.comparedText.value_or(scene.comparedText);
    PlanPtr plan;
    if (scene.isGiven() || (scene.edits.isEmpty() && scene.matrices.empty() && scene.generated.isEmpty())) {
        scene = typed;
    } else if (typed != scene) {
        const Change change = withTextOf(*prepared(nullptr), typed);
        plan = change.plan;
        scene = plan->scene;
        notices += change.notices;
    }

    for (auto& [id, stack] : overrides.matrices) {
        if (stack.tables.size() > 1 && scene.isGiven() && firstOf(id) == HeadId{}[Stage::Shares])
            supplyShares(scene, std::move(stack));
        else
            notices += supplyTable(scene, id, within(shortName(id), [&] { return onlyTableOf(std::move(stack)); }));
    }
    if (overrides.labels)
        supplyLabels(scene, *overrides.labels);
    return {prepared(plan.get()), notices};
}

} // namespace lab
