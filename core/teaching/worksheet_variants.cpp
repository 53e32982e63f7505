#include "core/teaching/worksheet_variants.h"

#include "core/base/error.h"
#include "core/models/prepare.h"

namespace lab {
namespace {

Scene redrawn(Scene scene, Random& random)
{
    scene.edits.removeIf([&](const Edit& edit) { return !staysInVariants(edit.at); });
    if (scene.isClassroom()) {
        std::erase_if(scene.matrices, [&](const auto& supplied) { return !staysInVariants(supplied.first); });
        scene.settings.weights = StartingWeights::Random;
        scene.settings.seed = random.below(1'000'000);
        return scene;
    }
    for (auto& [id, numbers] : scene.matrices) {
        if (!staysInVariants(id))
            numbers = std::make_shared<const Table>(friendlyLike(id.stage, *numbers, random));
    }
    return scene;
}

std::vector<Worksheet> different(Variants variants, WorksheetPart part, const std::function<Scene(Random&)>& draw)
{
    constexpr int mostRepeats = 100;
    Random random(variants.seed, "worksheet");
    std::vector<Worksheet> sheets;
    for (int repeats = 0; std::ssize(sheets) < variants.count;) {
        const Scene scene = draw(random);
        part.view = scene.view;
        Worksheet sheet = makeWorksheet(Trace::evaluate(prepare(scene)), part);
        if (std::ranges::count(sheets, sheet.code, &Worksheet::code) > 0) {
            if (++repeats > mostRepeats)
                throw Error(tr("This scene leaves too little to vary: the number of different sheets found is %1.")
                                .arg(sheets.size()));
            continue;
        }
        repeats = 0;
        sheet.variant = tr("Variant %1").arg(std::ssize(sheets) + 1);
        sheet.seed = variants.seed;
        sheets.push_back(std::move(sheet));
    }
    return sheets;
}

} // namespace

std::vector<Worksheet> practiceWorksheets(ProblemKind kind, Variants variants)
{
    return different(variants, {.oneRow = kind == ProblemKind::Weights},
                     [kind](Random& random) { return practiceProblem(kind, random).scene; });
}

std::vector<Worksheet> variantWorksheets(const Plan& plan, const WorksheetPart& part, Variants variants)
{
    if (!plan.scene.isGiven() && !plan.scene.isClassroom())
        throw Error(tr("This model has only its own numbers. Variants need given numbers or the classroom "
                       "model."));
    checkFitsOnPaper(plan, part.view.head);
    Scene scene = plan.scene;
    scene.view = part.view;
    return different(variants, part, [&](Random& random) { return redrawn(scene, random); });
}

} // namespace lab
