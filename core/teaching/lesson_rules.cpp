#include "core/teaching/lesson_rules.h"

#include "core/base/text.h"
#include "core/checkpoints/checkpoint.h"
#include "core/editing/cells.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"

namespace lab {
namespace {

using enum Stage;

/// The matrices that a matrix only copies, or changes by nothing in this scene.
std::vector<MatrixId> twinsOf(const Plan& plan, const MatrixId& id)
{
    const Entry entry = plan.catalog.at(id);
    switch (entry.operation) {
    case Operation::Copy:
    case Operation::Pick:
    case Operation::Concat: return entry.operands;
    case Operation::Lookup: return {entry.operands.front()};
    case Operation::Rescale:
        return scaleOf(plan, id.place) == 1 ? std::vector{entry.operands[1]} : std::vector<MatrixId>();
    case Operation::Divide:
        return plan.architecture().divisor(id.place.layer) == 1 && entry.operands.size() == 1 ? entry.operands
                                                                                              : std::vector<MatrixId>();
    case Operation::Sum: {
        const bool addsZeros
            = entry.operands.size() == 2 && plan.catalog.at(entry.operands[1]).operation == Operation::Constant;
        return addsZeros ? std::vector{entry.operands[0]} : std::vector<MatrixId>();
    }
    default: return {};
    }
}

/// Whether a matrix is as the edit would leave it, in whichever way the learner got there.
bool isInEffectOn(const Plan& plan, const Edit& edit, const MatrixId& id)
{
    const Entry entry = plan.catalog.at(id);
    for (int row = edit.rows.first; row < entry.rows.size && row <= edit.rows.last; ++row) {
        for (int col = edit.cols.first; col < entry.cols.size && col <= edit.cols.last; ++col) {
            std::optional<double> now;
            if (id.stage == Mask)
                now = isAllowed(plan, {id, row, col}) ? 1 : 0;
            else if (id.stage == Scale)
                now = scaleOf(plan, id.place);
            else if (const std::optional<int> index = plan.overlay.editAt({id, row, col}))
                now = plan.scene.edits[*index].valueAt(row, col);
            if (const std::optional<double> wanted = edit.valueAt(row, col); wanted && wanted != now)
                return false;
        }
    }
    return true;
}

bool isInEffect(const Plan& plan, const Edit& edit)
{
    if (edit.pattern == Pattern::Invert || edit.compared) // which have no numbers of their own to look for
        return plan.scene.edits.contains(edit);
    if (std::ranges::any_of(plan.scene.edits, [&](const Edit& own) { return edit.resizes(own); }))
        return plan.scene.edits.contains(edit); // a narrower window excludes the same cells, and more
    return plan.has({firstOf(edit.at), edit.rows.first, edit.cols.first})
        && std::ranges::all_of(plan.catalog.expand(edit.at),
                               [&](const MatrixId& id) { return isInEffectOn(plan, edit, id); });
}

/// Every matrix of a scene, layer by layer.
std::vector<MatrixId> everyMatrixOf(const Plan& plan)
{
    const Architecture& model = plan.architecture();
    std::vector<MatrixId> ids;
    for (int layer = 0; layer < std::max(model.layers, model.crossLayers); ++layer) {
        for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
            for (const StageInfo& info : allStages()) {
                for (int head = 0; head < (info.scope == Scope::Head ? model.heads : 1); ++head)
                    ids.push_back(HeadId{stack, layer, head}[info.stage]);
            }
        }
    }
    std::erase_if(ids, [&](const MatrixId& id) { return !plan.catalog.has(id); });
    return ids;
}

} // namespace

void checkStep(const Step& step, const Plan& plan)
{
    checkView(plan);
    std::vector<Cell> cells = step.question ? step.question->cells : std::vector<Cell>();
    if (step.task && step.task->until)
        cells.push_back(step.task->until->cell);
    for (const Cell& cell : cells) {
        if (!plan.has(cell))
            throw Error(tr("this step’s scene has no row %1, col %2 in %3")
                            .arg(num(cell.row), num(cell.col), inQuotes(shortName(cell.matrix))));
    }
    for (const Quantity& quantity : step.question ? step.question->quantities : std::vector<Quantity>())
        checkQuantity(plan, step.scene.view, quantity);
    if (step.task && step.task->change.contains("model"))
        throw Error(tr("a task can’t change the model; give the next step another scene"));
    if (step.task)
        checkView(*prepare(withChange(plan.scene, step.task->change), &plan));
}

std::set<MatrixId> matricesThatTell(const Plan& plan, const MatrixId& asked)
{
    std::set<MatrixId> locked;
    for (std::vector<MatrixId> open{asked, plan.architecture().canonical(asked)}; !open.empty();) {
        const MatrixId id = open.back();
        open.pop_back();
        locked.insert(id);
        std::ranges::copy(twinsOf(plan, id), std::back_inserter(open));
    }
    const auto isLocked
        = [&](const MatrixId& id) { return locked.contains(id) || locked.contains(plan.architecture().canonical(id)); };
    // A decoder reads cross-attention, and that reads the encoder's last layer, so one sweep doesn't find all.
    const std::vector<MatrixId> all = everyMatrixOf(plan);
    for (std::size_t before = 0; before != locked.size();) {
        before = locked.size();
        for (const MatrixId& id : all) {
            if (isLocked(id) || std::ranges::any_of(plan.catalog.at(id).operands, isLocked))
                locked.insert(id);
        }
    }
    return locked;
}

OpenStep OpenStep::of(const Step& step, const Plan& plan)
{
    OpenStep open{plan.scene};
    if (!step.question)
        return open;
    if (!step.question->cells.empty()) {
        open.locked = matricesThatTell(plan, step.question->cells.front().matrix);
        return open;
    }
    for (const auto& [id, entry] : std::exchange(open.scene.hidden.matrices, {})) // what it hides is its answer
        open.locked.insert(id);
    open.locksQuantities = !step.question->quantities.empty();
    if (View& view = open.scene.view; open.locksQuantities && view.page == blocksPage && !view.selection)
        view.selection = Cell{view.head[Output], rowInView(plan, view)};
    return open;
}

std::optional<Question> questionOnPage(const Plan& plan, const View& view)
{
    constexpr int mostSums = 4;
    if (view.page == cachePage)
        return Question{.prompt = tr("How many bytes does the cache hold for {cache_tokens} tokens?"),
                        .quantities = {Quantity()}};
    if (view.page != blocksPage)
        return std::nullopt;
    Question question{.prompt = tr("What is kept after this block?"),
                      .quantities = {{Quantity::Largest}, {Quantity::Total}}};
    for (int col = 0; col < std::min(plan.architecture().valueSize, mostSums); ++col)
        question.quantities.push_back({Quantity::Sum, col});
    return question;
}

bool isDone(const LessonTask& task, const Sheet& sheet, Scene shown)
{
    const Plan& plan = sheet.plan();
    if (task.until) {
        if (!plan.has(task.until->cell))
            return false;
        const double value = sheet.value(task.until->cell);
        return value >= task.until->least && value <= task.until->most;
    }
    shown.edits.clear();
    Scene wanted;
    if (!failureOf([&] { wanted = withChange(shown, task.change); }).isEmpty())
        return false;
    const QList<Edit> edits = std::exchange(wanted.edits, {});
    for (Scene* scene : {&shown, &wanted}) { // as people type
        scene->text = scene->text.simplified().toLower();
        scene->comparedText = scene->comparedText.simplified().toLower();
        scene->secondText = scene->secondText.simplified().toLower();
    }
    return sceneText(wanted) == sceneText(shown)
        && std::ranges::all_of(edits, [&](const Edit& edit) { return isInEffect(plan, edit); });
}

QList<Scene> missingModels(const Lesson& lesson)
{
    QList<Scene> missing;
    QSet<QString> seen;
    for (const Step& step : lesson.steps) {
        if (seen.contains(step.scene.model))
            continue;
        seen << step.scene.model;
        failureOf([&] { // a bad name is reported when its step is opened
            if (needsDownload(step.scene))
                missing << step.scene;
        });
    }
    return missing;
}

} // namespace lab
