#include "core/editing/changes.h"

#include "core/base/error.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "core/models/compared_text.h"
#include "core/models/prepare.h"
#include "core/tokenizers/word_tokenizer.h"

namespace lab {
namespace {

using enum Stage;

/// Whether an edit of a mask cell, of a block of them or of the scale would only repeat what is there without it.
bool changesNothing(const Plan& plan, const QList<Edit>& others, const Edit& whole)
{
    const Edit edit = whole.at.stage == Scale ? Edit::ofCell({whole.at}, whole.value) : whole.bounded();
    const bool listsCells = edit.block || (!edit.pattern && edit.rows.isSingle() && edit.cols.isSingle());
    if (!listsCells || (edit.at.stage != Mask && edit.at.stage != Scale))
        return false;
    for (const MatrixId& id : plan.catalog.expand(edit.at)) {
        for (int row = edit.rows.first; row <= edit.rows.last; ++row) {
            for (int col = edit.cols.first; col <= edit.cols.last; ++col) {
                if (valueUnder(plan, others, {id, row, col}) != edit.valueAt(row, col))
                    return false;
            }
        }
    }
    return true;
}

int firstChanged(const Tokens& before, const Tokens& after)
{
    const auto [left, right] = std::ranges::mismatch(before, after, sameWord);
    return left == before.end() && right == after.end() ? INT_MAX : static_cast<int>(left - before.begin());
}

template <class... Arguments>
bool fits(const Arguments&... arguments)
{
    try {
        Overlay::check(arguments...);
        return true;
    } catch (const Error&) {
        return false;
    }
}

/// Moves a scene's edits and starting values to `changed`, which has other tokens or sizes, where they still apply.
Change carriedOver(const Plan& plan, Scene changed)
{
    changed.edits.clear();
    changed.matrices.clear();
    const PlanPtr bare = prepare(changed, &plan);
    const int first = firstChanged(plan.first, bare->first);
    const int second = firstChanged(plan.second, bare->second);
    const auto namesChangedToken = [&](Axis axis, Range range) {
        if (!axis.isTokens() || range.isAll())
            return false;
        return axis.kind == Axis::Predicted ? std::min(first, second) != INT_MAX
                                            : range.last >= (axis.kind == Axis::First ? first : second);
    };
    const auto survives = [&](const MatrixId& name, const std::optional<Edit>& edit) {
        const Entry entry = plan.catalog.at(plan.catalog.expand(name).front());
        return !namesChangedToken(entry.rows, edit ? edit->rows : Range{0, entry.rows.size - 1})
            && !namesChangedToken(entry.cols, edit ? edit->cols : Range{0, entry.cols.size - 1});
    };

    QStringList dropped;
    for (const auto& [name, numbers] : plan.scene.matrices) {
        if (survives(name, std::nullopt) && fits(bare->catalog, name, *numbers))
            changed.matrices[name] = numbers;
        else
            dropped << tr("the starting values of %1").arg(titleOf(name.stage));
    }
    for (const Edit& edit : plan.scene.edits) {
        const bool lostItsText = edit.compared && !failureOf([&] { prepareCompared(*bare); }).isEmpty();
        if (survives(edit.at, edit.bounded()) && fits(bare->catalog, edit) && !lostItsText)
            changed.edits << edit;
        else
            dropped << describe(plan, edit);
    }

    Change change{prepare(changed, bare.get())};
    if (dropped.size() == 1)
        change.notices << tr("Dropped an edit that no longer applies: %1.").arg(dropped.first());
    else if (dropped.size() > 1)
        change.notices << tr("Dropped %n edit(s) that no longer (applies|apply), such as: %1.", nullptr, dropped.size())
                              .arg(dropped.first());
    return change;
}

} // namespace

Change withScene(const Plan& plan, const Scene& scene)
{
    return {prepare(scene, &plan)};
}

Change withEdits(const Plan& plan, const QList<Edit>& edits)
{
    Scene scene = plan.scene;
    for (Edit edit : edits) {
        Overlay::check(plan.catalog, edit);
        edit.at = plan.architecture().canonical(edit.at);
        scene.edits.removeIf([&](const Edit& earlier) { return edit.replaces(earlier); });
        if (edit.pattern == Pattern::Invert && scene.edits.endsWith(edit))
            scene.edits.removeLast();
        else if (!changesNothing(plan, scene.edits, edit))
            scene.edits << edit;
    }
    return withScene(plan, scene);
}

Change withoutEdit(const Plan& plan, int index)
{
    Scene scene = plan.scene;
    scene.edits.removeAt(index);
    return withScene(plan, scene);
}

Change withoutEdits(const Plan& plan)
{
    Scene scene = plan.scene;
    scene.edits.clear();
    return withScene(plan, scene);
}

Change withMask(const Plan& plan, const MatrixId& mask, const std::optional<Edit>& pattern)
{
    Scene scene = plan.scene;
    scene.edits.removeIf([&](const Edit& edit) { return mask.covers(edit.at); });
    // An edit of several heads stays for the others, so here it has to be undone by edits of this one.
    if (std::ranges::any_of(scene.edits, [&](const Edit& edit) { return edit.at.covers(mask); })) {
        scene.edits << Edit{.at = mask, .pattern = Pattern::None};
        if (plan.architecture().isCausal(mask.place.stack))
            scene.edits << Edit{.at = mask, .pattern = Pattern::Causal};
        for (const MatrixId& id : plan.catalog.expand(mask)) {
            if (plan.architecture().slides(id.place))
                scene.edits << Edit{.at = id, .pattern = Pattern::Window, .radius = plan.architecture().reach};
        }
    }
    if (pattern)
        scene.edits << *pattern;
    return withScene(plan, scene);
}

Change withTextOf(const Plan& plan, Scene scene)
{
    if (!scene.hasTextOf(plan.scene))
        scene.generated.clear();
    Change change = scene.isGiven() ? withScene(plan, scene) : carriedOver(plan, scene);
    if (scene.generated != plan.scene.generated)
        change.notices << tr("The generated tokens followed the old text, and were dropped.");
    return change;
}

Change withText(const Plan& plan, const QString& text, const QString& secondText)
{
    Scene scene = plan.scene;
    scene.text = text;
    scene.secondText = secondText;
    return withTextOf(plan, scene);
}

Change withChat(const Plan& plan, bool chat, const QString& system)
{
    Scene scene = plan.scene;
    scene.chat = chat;
    scene.system = system;
    return withTextOf(plan, scene);
}

Change withChatIfItCan(Change change)
{
    const Plan& plan = *change.plan;
    const bool answers = plan.model->chat.exists() && plan.architecture().prediction == Prediction::NextToken;
    if (!answers || plan.scene.chat || !plan.scene.matrices.empty())
        return change;
    const QString refusal = failureOf([&] { change.plan = withChat(plan, true, plan.scene.system).plan; });
    if (!refusal.isEmpty())
        change.notices << refusal;
    return change;
}

Change withToken(const Plan& plan, int id, int row)
{
    if (plan.architecture().classifies())
        throw Error(tr("A classifier gives a label, which is no token to add to the text."));
    Scene scene = plan.scene;
    if (!plan.fillsMasks()) {
        scene.generated << id;
        return carriedOver(plan, scene);
    }
    const Token mask = plan.first.value(plan.predicted.value(row, -1));
    if (mask.id == unknownId || mask.id != plan.model->tokenizer->maskId() || mask.added)
        throw Error(tr("There is no %1 in the text to fill in.").arg(plan.model->maskText()));
    // Offsets start again in the second sentence, which comes after the first's closing token.
    const bool inSecond
        = std::any_of(plan.first.begin() + 1, plan.first.begin() + plan.predicted[row], std::mem_fn(&Token::added));
    QString& text = inSecond ? scene.secondText : scene.text;
    // The token brings its own space, if it begins a word.
    const QString piece = plan.model->tokenizer->decode({mask.id, id}).mid(plan.model->maskText().size());
    int begin = mask.begin;
    while (begin > 0 && text[begin - 1] == u' ')
        --begin;
    const bool beginsLine = begin == 0 || text[begin - 1].isSpace();
    text.replace(begin, mask.end - begin, beginsLine && piece.startsWith(u' ') ? piece.sliced(1) : piece);
    return carriedOver(plan, scene);
}

Change withoutGenerated(const Plan& plan)
{
    Scene scene = plan.scene;
    scene.generated.clear();
    return carriedOver(plan, scene);
}

Change withSettings(const Plan& plan, const Settings& settings)
{
    Scene scene = plan.scene;
    scene.settings = settings;
    if (scene.isGiven())
        return withScene(plan, scene);
    Change change = carriedOver(plan, scene);
    if (plan.scene.settings.usesTrainedWeights() && !settings.usesTrainedWeights())
        change.notices.prepend(
            settings.hasDefaultSizes()
                ? tr("The trained weights are set aside; these are small random ones.")
                : tr("The trained weights fit only the default sizes, so these are small random ones."));
    return change;
}

Scene forModel(Scene scene, const QString& model, QStringList& notices)
{
    if (scene.model == model && !scene.isGiven())
        return scene;
    if (!scene.edits.isEmpty() || !scene.matrices.empty())
        notices << tr("The edits and starting values belonged to the previous model, and were dropped.");
    Scene fresh{.model = model};
    if (fresh.isGiven())
        fresh.text.clear(); // it would be their title
    else if (!scene.isGiven())
        fresh.text = scene.text;
    if (!scene.secondText.isEmpty() && !fresh.isGiven()
        && (fresh.isClassroom() || prepare({.model = model, .text = {}})->architecture().takesSecondText()))
        fresh.secondText = scene.secondText;
    if (fresh.secondText != scene.secondText)
        notices << tr("This model reads no second text, so %1 was dropped.").arg(inQuotes(scene.secondText));
    fresh.system = scene.system; // it waits for the next chat model
    if (!fresh.isGiven()) {
        std::tie(fresh.comparedText, fresh.target, fresh.pairs)
            = std::tie(scene.comparedText, scene.target, scene.pairs);
        fresh.startToken = scene.startToken && prepare({.model = model, .text = {}})->takesStartToken();
    }
    if (!scene.generated.isEmpty())
        notices << tr("The generated tokens were the previous model’s, and were dropped.");
    if (!scene.settings.divide)
        notices << tr("÷ √d is as the new model has it.");
    return fresh;
}

Change withSwitchedOn(const Plan& plan, const MatrixId& outputs)
{
    Scene scene = plan.scene;
    scene.edits.clear();
    for (const Edit& edit : plan.scene.edits) {
        const std::vector<MatrixId> covered = plan.catalog.expand(edit.at);
        if (!edit.switchesOff()
            || std::ranges::none_of(covered, [&](const MatrixId& id) { return outputs.covers(id); })) {
            scene.edits << edit;
            continue;
        }
        for (const MatrixId& id : covered) {
            if (!outputs.covers(id))
                scene.edits << Edit{id};
        }
    }
    return withScene(plan, scene);
}

} // namespace lab
