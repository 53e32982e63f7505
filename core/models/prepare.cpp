#include "core/models/prepare.h"

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/models/classroom.h"
#include "core/models/given.h"

#include <QLocale>

namespace lab {
namespace {

/// ÷ √d is switched without making the model again.
Settings modelSettings(Settings settings)
{
    settings.divide = true;
    return settings;
}

bool hasSameModel(const Scene& a, const Scene& b)
{
    if (a.model != b.model)
        return false;
    if (a.isGiven())
        return a.matrices == b.matrices;
    return modelSettings(a.settings) == modelSettings(b.settings) && a.secondText.isEmpty() == b.secondText.isEmpty();
}

ModelPtr openModel(const Scene& scene)
{
    if (!scene.isClassroom())
        throw Error(tr("Unknown model %1: use “classroom” or “given”.").arg(inQuotes(scene.model)));
    return makeClassroom(scene.settings, !scene.secondText.isEmpty());
}

Tokens tokenize(const Model& model, const QString& text, const QList<int>& generated)
{
    const int limit = std::min(limits::tokens, model.architecture.maxTokens);
    if (!text.isValidUtf16())
        throw Error(tr("The text holds half of a character (a lone surrogate)."));
    Tokens tokens = model.tokenizer->encode(text, limit);
    for (const int id : generated) {
        if (id < 0 || id >= model.architecture.vocabulary)
            throw Error(tr("generated: id %1 is out of range; the last is %2")
                            .arg(num(id), num(model.architecture.vocabulary - 1)));
        tokens.append({.id = id, .text = model.tokenizer->textOf(id), .added = true});
    }
    if (tokens.size() > limit)
        throw Error(tr("The text is past this model’s limit of %1 tokens. Shorten it.")
                        .arg(QLocale(QLocale::English).toString(limit)));
    return tokens;
}

QStringList untrainedNotice(const Tokens& tokens)
{
    constexpr qsizetype mostNamed = 3;
    QStringList words;
    for (const Token& token : tokens) {
        if (token.id == unknownId)
            words << inQuotes(token.text);
    }
    words.removeDuplicates();
    if (words.isEmpty())
        return {};
    const QString named = words.mid(0, mostNamed).join(", ") + (words.size() > mostNamed ? ", …" : "");
    return {tr("Not in the vocabulary, so given an untrained vector: %1").arg(named)};
}

} // namespace

PlanPtr prepare(const Scene& scene, const Plan* previous)
{
    ModelPtr model = previous && hasSameModel(previous->scene, scene) ? previous->model : nullptr;
    Supplied supplied = scene.matrices;
    QStringList notices;
    Tokens first;
    Tokens second;
    if (scene.isGiven()) {
        const Given given = readGiven(scene);
        supplied = model ? previous->overlay.allSupplied() : given.supplied;
        model = model ? model : given.model;
        first = given.sources;
        second = given.readers;
        notices = given.notices;
        if (!scene.secondText.isEmpty() || !scene.generated.isEmpty())
            throw Error(tr("Given numbers have no second text and no generated tokens."));
    } else {
        model = model ? model : openModel(scene);
        first = tokenize(*model, scene.text, scene.generated);
        second = tokenize(*model, scene.secondText, {});
        if (first.isEmpty())
            notices << tr("The text has no tokens, so every matrix is empty.");
        notices += untrainedNotice(first + second);
    }
    if (!scene.isClassroom() && modelSettings(scene.settings) != Settings{})
        notices << tr("Only the classroom model uses settings other than “divide”.");

    Architecture architecture = model->architecture;
    architecture.divideByRoot = architecture.divideByRoot && scene.settings.divide;
    Catalog catalog(std::move(architecture), {static_cast<int>(first.size()), static_cast<int>(second.size()), 0});
    Overlay overlay(catalog, supplied, scene.edits);
    return std::make_shared<const Plan>(
        Plan{scene, model, first, second, {}, std::move(catalog), std::move(overlay), notices});
}

} // namespace lab
