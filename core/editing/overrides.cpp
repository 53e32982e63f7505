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
    if (overrides.model && *overrides.model != scene.model)
        scene = forModel(scene, *overrides.model, notices);

    const QString text = overrides.text.value_or(scene.text);
    const QString second = overrides.secondText.value_or(scene.secondText);
    PlanPtr plan;
    if (scene.isGiven() || (scene.edits.isEmpty() && scene.matrices.empty() && scene.generated.isEmpty())) {
        scene.text = text;
        scene.secondText = second;
    } else if (text != scene.text || second != scene.secondText) {
        const Change change = withText(*prepared(nullptr), text, second);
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
