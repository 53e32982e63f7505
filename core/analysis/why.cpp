#include "core/analysis/why.h"

#include "core/analysis/effects_report.h"
#include "core/analysis/trials.h"
#include "core/base/error.h"
#include "core/explanation/origins.h"
#include "core/models/compared_text.h"

namespace lab {
namespace {

using enum Stage;

/// The scene for the compared text, which then compares with the text.
Scene withTextsSwapped(Scene scene)
{
    std::swap(scene.text, scene.comparedText);
    scene.edits.removeIf(std::mem_fn(&Edit::compared));
    return scene;
}

/// A patch as its numbers, from the first row in which they change anything. Nothing if they don't.
std::optional<Edit> withNumbers(const Edit& patch, const Trace& trace, const Trace& compared, const Job& job)
{
    const MatrixPtr from = trace.fetch(patch.at, job).at(patch.at);
    const MatrixPtr into = compared.fetch(patch.at, job).at(patch.at);
    const int end = std::min(patch.rows.last, static_cast<int>(from->rows()) - 1) + 1;
    for (int row = patch.rows.first; row < end; ++row) {
        if (from->row(row) != into->row(row))
            return Edit::ofBlock({patch.at, row}, from->middleRows(row, end - row).cast<double>());
    }
    return std::nullopt;
}

/// Goes by layers, whose patches share all that comes before them. Late ones are the quickest, so they come first.
void measureGrid(Table& changes, Edit (*patchAt)(const Plan&, int, int), const Contrast& contrast, const Trace& trace,
                 const Trace& compared, const Job& job, const WhyListener& onBatch)
{
    const double before = contrast.differenceIn(compared);
    const auto read = [&](const Trace& patched) { return contrast.differenceIn(patched) - before; };
    for (int row = static_cast<int>(changes.rows()) - 1; row >= 0; --row) {
        std::vector<Trial> trials;
        for (int col = 0; col < changes.cols(); ++col) {
            if (!std::isnan(changes(row, col)))
                continue;
            if (const std::optional<Edit> edit = withNumbers(patchAt(trace.plan(), row, col), trace, compared, job))
                trials.push_back({{*edit}, row, col});
            else
                changes(row, col) = 0;
        }
        runTrials(compared, trials, read, changes, job, onBatch);
    }
}

} // namespace

Why beginWhy(const Trace& trace, const Job& job)
{
    const Plan& plan = trace.plan();
    const Architecture& model = plan.architecture();
    Why why{trace.sharedPlan(), contrastOf(trace, job)};
    why.difference = why.contrast.differenceIn(trace);
    if (hasAttribution(model))
        why.attribution = attribute(trace, why.contrast, job);
    why.words = unmeasuredTable(1, plan.first.size());
    if (!plan.scene.comparedText.isEmpty()) {
        why.heads = unmeasuredTable(std::ssize(layersOfAllStacks(model)), model.heads);
        why.tokens = unmeasuredTable(model.layers, plan.first.size());
    }
    return why;
}

Trace traceOfCompared(const Trace& trace, const Job& job)
{
    return Trace::evaluate(withScene(*prepareCompared(trace.plan()), withTextsSwapped(trace.plan().scene)).plan, &trace,
                           job);
}

Trace compareTexts(Why& why, const Trace& trace, const Job& job)
{
    Trace compared = traceOfCompared(trace, job);
    why.compared = why.contrast.differenceIn(compared);
    // These zeros need no work, and a view can leave their columns out from the start.
    if (readsOnlyBackwards(trace.plan()) && std::ranges::none_of(trace.plan().scene.edits, &Edit::compared))
        why.tokens.leftCols(differingTokens(trace.plan().first, compared.plan().first).first).setZero();
    if (!why.hasGap())
        throw Error(tr("Both texts give the same difference, %1, so a patch has nothing to bring back.")
                        .arg(effectText(why.difference, 2))
                    + u' ' + whereTheyPart(trace.plan(), compared.plan()));
    return compared;
}

void measureWords(Why& why, const Trace& trace, const Job& job, const WhyListener& onBatch)
{
    std::vector<Trial> trials;
    for (int token = static_cast<int>(why.words.cols()) - 1; token >= 0; --token) { // late ones are the quickest
        if (std::isnan(why.words(0, token)))
            trials.push_back({withoutReading(trace.plan(), token), 0, token});
    }
    const auto read = [&](const Trace& without) { return why.contrast.differenceIn(without) - why.difference; };
    runTrials(trace, trials, read, why.words, job, onBatch);
}

void measurePatches(Why& why, const Trace& trace, const Trace& compared, const Job& job, const WhyListener& onBatch)
{
    measureGrid(why.heads, patchOfHead, why.contrast, trace, compared, job, onBatch);
    measureGrid(why.tokens, patchOfToken, why.contrast, trace, compared, job, onBatch);
}

Why answerWhy(const Trace& trace, const Job& job)
{
    Why why = beginWhy(trace, job);
    if (!trace.plan().scene.comparedText.isEmpty())
        measurePatches(why, trace, compareTexts(why, trace, job), job);
    measureWords(why, trace, job);
    return why;
}

std::vector<HeadId> layersOfAllStacks(const Architecture& model)
{
    std::vector<HeadId> layers;
    for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
        for (int layer = 0; layer < model.layersOf(stack); ++layer)
            layers.push_back({stack, layer});
    }
    return layers;
}

QList<Edit> withoutReading(const Plan& plan, int token)
{
    Edit edit{.at = {Mask, {Stack::Main, every, every}}, .cols = Range::only(token)};
    if (readsOnlyBackwards(plan)) // so the rows before it need no work
        edit.rows = {token, static_cast<int>(plan.first.size()) - 1};
    QList<Edit> edits{edit};
    edit.at.place.stack = Stack::Cross;
    if (plan.architecture().crossLayers > 0)
        edits << edit;
    return edits;
}

Edit patchOfHead(const Plan& plan, int row, int head)
{
    const HeadId layer = layersOfAllStacks(plan.architecture())[row];
    return {.at = HeadId{layer.stack, layer.layer, head}[Output], .compared = true};
}

Edit patchOfToken(const Plan& plan, int layer, int token)
{
    return {.at = plan.catalog.inputOf(Stack::Main, layer), .rows = Range::only(token), .compared = true};
}

Change withPatch(const Trace& trace, const Contrast& contrast, const Edit& patch)
{
    const Plan& plan = trace.plan();
    Scene scene = withTextsSwapped(plan.scene);
    scene.target = contrast.named(plan); // the other text may have other first choices
    Edit edit = patch;
    if (!plan.scene.edits.isEmpty()) { // "compared" would take the numbers that the text has without them
        const Matrix all = trace.matrix(patch.at);
        const Table numbers = (patch.rows.isAll() ? all : Matrix(all.row(patch.rows.first))).cast<double>();
        checkMagnitude(numbers.cwiseAbs().maxCoeff());
        edit = Edit::ofBlock({patch.at, patch.rows.first}, numbers);
    }
    return withEdits(*withScene(plan, scene).plan, {edit});
}

} // namespace lab
