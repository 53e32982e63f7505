#include "core/models/prepare.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/checkpoints/checkpoint.h"
#include "core/hub/cache.h"
#include "core/models/classroom.h"
#include "core/models/compared_text.h"
#include "core/models/given.h"
#include "core/models/meanings.h"
#include "core/models/starting_values.h"
#include "core/scene/model_folder.h"

#include <QLocale>

namespace lab {
namespace {

/// ÷ √d and the first position change without making the model again.
Settings modelSettings(Settings settings)
{
    settings.divide = true;
    settings.firstPosition = 0;
    return settings;
}

bool hasSameModel(const Scene& a, const Scene& b)
{
    if (a.model != b.model || a.revision != b.revision)
        return false;
    if (a.isGiven())
        return a.matrices == b.matrices;
    return !a.isClassroom()
        || (modelSettings(a.settings) == modelSettings(b.settings) && a.secondText.isEmpty() == b.secondText.isEmpty());
}

void checkTokens(const Tokens& tokens, const Architecture& model, int limit)
{
    if (tokens.size() > limit)
        throw Error(tr("The text is past this model’s limit of %1 tokens%2. Shorten it.")
                        .arg(QLocale(QLocale::English).toString(limit),
                             tokens.first().added ? tr(", which includes the tokens that it adds") : QString()));
    for (const Token& token : tokens) {
        if (token.id >= model.vocabulary)
            throw Error(tr("The tokenizer gives %1 the id %2, but the model’s vocabulary ends at %3.")
                            .arg(inQuotes(token.text), num(token.id), num(model.vocabulary - 1)));
        if (token.type >= model.tokenTypes && model.tokenTypes > 0)
            throw Error(tr("This model reads one sentence, and has no place for a second."));
    }
}

/// The tokens of the text and of the second text.
std::pair<Tokens, Tokens> tokenize(const Model& model, const Scene& scene)
{
    const Architecture& architecture = model.architecture;
    const Tokenizer& tokenizer = *model.tokenizer;
    const int limit = std::min(limits::tokens, architecture.maxTokens);
    if (!scene.text.isValidUtf16() || !scene.secondText.isValidUtf16() || !scene.system.isValidUtf16())
        throw Error(tr("The text holds half of a character (a lone surrogate)."));
    if (!scene.secondText.isEmpty() && !architecture.takesSecondText())
        throw Error(tr("This model reads a single text, so it has no use for a second one."));

    const bool pair = !scene.secondText.isEmpty() && architecture.crossLayers == 0;
    Tokens first = scene.chat ? model.chat.encode(scene.system, scene.text, tokenizer, limit)
        : pair                ? tokenizer.encodePair(scene.text, scene.secondText, limit)
                              : tokenizer.encode(scene.text, limit);
    Tokens second = pair ? Tokens() : tokenizer.encodeBare(scene.secondText, limit);
    const auto added = [&](int id) { return Token{.id = id, .text = tokenizer.textOf(id), .added = true}; };
    if (scene.startToken && !first.value(0).added) {
        if (model.textStartId == unknownId)
            throw Error(tr("This model has no start token."));
        first.prepend(added(model.textStartId));
    }
    if (architecture.hasDecoder)
        second.prepend(added(model.startId));
    for (const int id : scene.generated) {
        if (id < 0 || id >= architecture.vocabulary)
            throw Error(
                tr("generated: id %1 is out of range; the last is %2").arg(num(id), num(architecture.vocabulary - 1)));
        (architecture.hasDecoder ? second : first) << added(id);
    }
    checkTokens(first, architecture, limit);
    checkTokens(second, architecture, limit);
    return {first, second};
}

/// The token that a classifier reads. The first also stands for the mean of all.
int classifiedIn(const Architecture& model, const Tokens& tokens)
{
    int position = model.pooling == Pooling::Last ? static_cast<int>(tokens.size() - 1) : 0;
    while (position > 0 && tokens[position].id == model.unreadId)
        --position;
    return position;
}

/// Each [MASK], or else the last token.
QList<int> predictedIn(const Model& model, const Tokens& tokens)
{
    if (model.architecture.classifies() && !tokens.isEmpty())
        return {classifiedIn(model.architecture, tokens)};
    QList<int> positions;
    for (int position = 0; position < tokens.size(); ++position) {
        if (model.architecture.prediction == Prediction::MaskedTokens
            && tokens[position].id == model.tokenizer->maskId())
            positions << position;
    }
    if (positions.isEmpty() && !tokens.isEmpty() && model.architecture.prediction != Prediction::None)
        positions << static_cast<int>(tokens.size() - 1);
    return positions;
}

QStringList noticesOnRevision(const Scene& scene, const Model& model)
{
    if (scene.revision.isEmpty() || scene.revision == model.revision || !scene.isPretrained())
        return {};
    if (isFolder(scene.model))
        return {tr("A folder is read as it is, so “revision” changes nothing here.")};
    // A branch or a tag stands for a commit.
    const std::optional<CachedModel> named = findInCache(scene.model, scene.revision);
    if (model.revision.isEmpty() || (named && named->revision == model.revision))
        return {};
    return {tr("This scene was made with revision %1 of the model, but revision %2 is in use. Its numbers may differ.")
                .arg(scene.revision.left(8), model.revision.left(8))};
}

/// Matrices are hidden one by one. A name that this model lacks stays, for `checkView` to refuse.
Scene withWildcardsHidden(Scene scene, const Catalog& catalog)
{
    auto& matrices = scene.hidden.matrices;
    for (const auto& [name, entry] : std::exchange(matrices, {})) {
        const std::vector<MatrixId> ids = catalog.matching(name);
        for (const MatrixId& id : ids.empty() ? std::vector{name} : ids)
            matrices.emplace(id, entry);
    }
    return scene;
}

QStringList noticesOn(const Scene& scene, const Model& model, const Tokens& first, const Tokens& second)
{
    QStringList notices{first.isEmpty() ? tr("The text has no tokens, so every matrix is empty.") : QString(),
                        noticeOnUnknownWords(model, first + second)};
    notices.removeAll(QString());
    return notices + noticesOnRevision(scene, model);
}

ModelPtr openModel(const Scene& scene)
{
    if (scene.isPretrained())
        return openCheckpoint(scene.model, scene.revision);
    return scene.isClassroom() ? makeClassroom(scene.settings, !scene.secondText.isEmpty()) : wordMeanings();
}

/// That of the previous plan, if its numbers still hold.
std::shared_ptr<ComparedRun> comparedRunOf(const Plan& plan, const Plan* previous)
{
    const bool holds = previous && previous->overlay.compared && previous->start == plan.start
        && previous->architecture() == plan.architecture() && previous->scene.hasTextOf(plan.scene)
        && previous->scene.comparedText == plan.scene.comparedText;
    return holds ? previous->overlay.compared : std::make_shared<ComparedRun>(prepareCompared(plan));
}

} // namespace

QString noticeOnUnknownWords(const Model& model, const Tokens& tokens)
{
    constexpr qsizetype mostNamed = 3;
    QStringList words;
    for (const Token& token : tokens) {
        if (token.id == unknownId && model.tokenizer)
            words << inQuotes(token.text);
    }
    words.removeDuplicates();
    const QString notice = model.isDesigned() ? tr("Not in the vocabulary, so taken as neutral: %1")
                                              : tr("Not in the vocabulary, so given an untrained vector: %1");
    return words.isEmpty() ? QString()
                           : notice.arg(words.mid(0, mostNamed).join(", ") + (words.size() > mostNamed ? ", …" : ""));
}

PlanPtr prepare(const Scene& scene, const Plan* previous)
{
    ModelPtr model = previous && hasSameModel(previous->scene, scene) ? previous->model : nullptr;
    QStringList notices;
    Tokens first;
    Tokens second;
    if (scene.isGiven()) {
        model = model ? model : makeGiven(scene);
        std::tie(first, second) = labelsOfGiven(scene);
        if (!scene.secondText.isEmpty() || !scene.generated.isEmpty())
            throw Error(tr("Given numbers have no second text and no generated tokens."));
        if (scene.startToken || !scene.comparedText.isEmpty())
            throw Error(tr("Given numbers have no start token and no compared text."));
        if (scene.chat)
            throw Error(model->chat.whyUnusable());
    } else {
        const bool sameTokens = model && scene.hasTextOf(previous->scene);
        model = model ? model : openModel(scene);
        std::tie(first, second) = sameTokens ? std::pair{previous->first, previous->second} : tokenize(*model, scene);
        notices = noticesOn(scene, *model, first, second);
    }
    const bool movesPositions = scene.isClassroom() || model->architecture.positions == Positions::Rotary;
    if ((!scene.isClassroom() && modelSettings(scene.settings) != Settings{})
        || (!movesPositions && scene.settings.firstPosition != 0))
        notices << tr("Only the classroom model uses settings other than “divide”, and “first_position” where "
                      "positions are rotary.");

    Architecture architecture = model->architecture;
    architecture.divideByRoot = architecture.divideByRoot && scene.settings.divide;
    architecture.firstPosition = movesPositions ? scene.settings.firstPosition : 0;
    const QList<int> predicted = predictedIn(*model, architecture.hasDecoder ? second : first);
    Catalog catalog(
        std::move(architecture),
        {static_cast<int>(first.size()), static_cast<int>(second.size()), static_cast<int>(predicted.size())});
    const bool sameStart = previous && previous->model == model && previous->scene.matrices == scene.matrices
        && previous->first.size() == first.size() && previous->second.size() == second.size()
        && previous->predicted.size() == predicted.size();
    const auto start
        = sameStart ? previous->start : std::make_shared<const StartingValues>(startingValuesOf(scene, catalog));
    Overlay overlay(catalog, start->matrices, scene.edits);
    auto plan = std::make_shared<Plan>(Plan{withWildcardsHidden(scene, catalog), model, first, second, predicted,
                                            std::move(catalog), std::move(overlay), start->notices + notices, start});
    if (std::ranges::any_of(scene.edits, &Edit::compared))
        plan->overlay.compared = comparedRunOf(*plan, previous);
    return plan;
}

void checkView(const Plan& plan)
{
    const View& view = plan.scene.view;
    within("view", [&] { plan.catalog.at(view.head[Stage::Shares]); });
    if (const std::optional<Cell>& cell = view.selection; cell && !plan.has(*cell))
        throw Error(tr("view.selection: this scene has no row %1, col %2 in %3")
                        .arg(num(cell->row), num(cell->col), inQuotes(shortName(cell->matrix))));
    within("view.slide", [&] { plan.catalog.at(view.head[view.slide]); });
    for (const auto& entry : plan.scene.hidden.matrices)
        within("view.hide", [&] { plan.catalog.expand(entry.first); });
    if (const auto& pinned = plan.scene.pinned; pinned && !pinned->isPretrained())
        within("view.pinned", [&] { checkView(*prepare(*pinned)); });
}

} // namespace lab
