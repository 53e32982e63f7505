#include "core/files/scene_reader.h"

#include "core/base/limits.h"
#include "core/files/scene_keys.h"

namespace lab {
namespace {

template <class Enum>
Enum choice(const JsonValue& value, std::span<const char* const> names, Enum absent)
{
    return value.exists() ? static_cast<Enum>(value.toChoice(names)) : absent;
}

MatrixId readName(const JsonValue& value)
{
    return within(value.path(), [name = value.toString()] { return parseName(name); });
}

Range readRange(const JsonValue& value)
{
    constexpr int most = INT_MAX - 1;
    if (!value.exists())
        return {};
    if (!value.raw().isArray())
        return Range::only(value.toInt(0, most));
    const std::vector<JsonValue> ends = value.items();
    if (ends.size() != 2 || ends[0].toInt(0, most) > ends[1].toInt(0, most))
        throw value.error(tr("a range is [first, last], with first no larger than last"));
    return {ends[0].toInt(), ends[1].toInt()};
}

Edit readEdit(const JsonValue& value)
{
    value.allowOnly({"at", "row", "col", "set", "radius", "keep", "length"});
    Edit edit{readName(value["at"]), readRange(value["row"]), readRange(value["col"])};
    if (value["set"].raw() == "compared")
        edit.compared = true;
    else if (value["set"].raw().isString() && edit.at.stage == Stage::Mask)
        edit.pattern = choice(value["set"], patternNames, Pattern::None);
    else if (value["set"].raw().isArray() && edit.at.stage != Stage::Scale)
        edit.block = {std::make_shared<const Table>(value["set"].toTable())};
    else
        edit.value = value["set"].toDouble();
    for (const auto& [key, pattern] :
         {std::pair{"radius", Pattern::Window}, {"keep", Pattern::Window}, {"length", Pattern::Prefix}}) {
        if (value[key].exists() && edit.pattern != pattern)
            throw value[key].error(
                tr("only the pattern “%1” has a %2").arg(patternNames[static_cast<int>(pattern)], key));
    }
    edit.radius = value["radius"].toIntOr(edit.radius, 0);
    edit.firstColumns = edit.pattern == Pattern::Prefix ? value["length"].toInt(0) : value["keep"].toIntOr(0, 0);
    return edit;
}

Target readTarget(const JsonValue& value)
{
    return {value["token"].toString({}), value["versus"].toString({})};
}

QList<TextPair> readPairs(const JsonValue& value)
{
    QList<TextPair> pairs;
    for (const JsonValue& pair : value.items()) {
        pair.allowOnly({"text", "compared_text", "token", "versus"});
        pairs.append({pair["text"].toString(), pair["compared_text"].toString(), readTarget(pair)});
    }
    within(value.path(), [&] { checkCountOf(pairs); });
    return pairs;
}

Settings readSettings(const JsonValue& value)
{
    value.allowOnly({"embedding_size", "head_size", "heads", "position", "weights", "seed", "divide", "block",
                     "key_heads", "first_position"});
    Settings settings;
    settings.embeddingSize = value["embedding_size"].toIntOr(settings.embeddingSize, 1, limits::classroomWidth);
    settings.headSize = value["head_size"].toIntOr(settings.headSize, 1, limits::classroomWidth);
    settings.heads = value["heads"].toIntOr(settings.heads, 1, limits::classroomWidth);
    settings.position = choice(value["position"], positionNames, settings.position);
    if (value["weights"].exists())
        settings.weights = choice(value["weights"], weightNames, StartingWeights::Trained);
    settings.seed = value["seed"].toIntOr(settings.seed);
    settings.divide = value["divide"].toBool(settings.divide);
    settings.block = value["block"].toBool(settings.block);
    settings.setKeyHeads(value["key_heads"].toIntOr(settings.heads, 1));
    settings.firstPosition = value["first_position"].toIntOr(0, 0, limits::firstPosition);
    return settings;
}

View readView(const JsonValue& value)
{
    value.allowOnly({"page",      "stack",        "layer",        "head",         "selection", "paper",
                     "decimals",  "compare",      "hide_first",   "temperature",  "top_k",     "top_p",
                     "draw_seed", "slide",        "hide",         "pinned",       "words",     "arcs",
                     "between",   "system_turn",  "hide_columns", "weighted",     "step",      "block_size",
                     "pair",      "cache_tokens", "cache_bytes",  "cache_layers", "reader"});
    View view;
    view.page = value["page"].toString(view.page);
    view.head
        = {choice(value["stack"], stackNames, Stack::Main), value["layer"].toIntOr(0, 0), value["head"].toIntOr(0, 0)};
    if (const JsonValue cell = value["selection"]; cell.exists()) {
        cell.allowOnly({"at", "row", "col"});
        view.selection = readCell(cell);
    }
    view.paper = value["paper"].toBool(view.paper);
    if (value["decimals"].exists())
        view.decimals = value["decimals"].toInt(0, limits::decimals);
    view.compare = value["compare"].toBool(view.compare);
    if (value["hide_first"].toBool(false))
        view.hiddenColumns.insert(0);
    for (const JsonValue& col : value["hide_columns"].items())
        view.hiddenColumns.insert(col.toInt(0));
    view.weighted = value["weighted"].toBool(view.weighted);
    const auto countIfAny = [&](const QString& key, int most) {
        return value[key].exists() ? std::optional(value[key].toInt(1, most)) : std::nullopt;
    };
    view.step = countIfAny("step", limits::tokens);
    view.blockSize = countIfAny("block_size", limits::tokens);
    if (value["reader"].exists())
        view.reader = value["reader"].toInt(0);
    view.pair = value["pair"].toIntOr(0, 0);
    view.whatIf = {countIfAny("cache_tokens", limits::whatIfTokens).value_or(view.whatIf.tokens),
                   value["cache_bytes"].toIntOr(view.whatIf.bytes), countIfAny("cache_layers", 1000)};
    if (view.whatIf.bytes != 2 && view.whatIf.bytes != 4)
        throw value["cache_bytes"].error(tr("a number takes 2 or 4 bytes"));
    view.systemTurn = value["system_turn"].toBool(view.systemTurn);
    view.words = value["words"].toBool(view.words);
    view.arcs = choice(value["arcs"], reachNames, view.arcs);
    view.between = value["between"].toStrings();
    if (!view.between.isEmpty() && view.between.size() != 2)
        throw value["between"].error(tr("expected two sentences"));
    const auto number = [&](const QString& key, double absent, double most) {
        const double found = value[key].exists() ? value[key].toDouble() : absent;
        if (found < Sampling::least || found > most)
            throw value[key].error(tr("%1 is out of range (%2 to %3)").arg(found).arg(Sampling::least).arg(most));
        return found;
    };
    const Sampling usual;
    view.sampling = {number("temperature", usual.temperature, Sampling::hottest), value["top_k"].toIntOr(usual.topK, 0),
                     number("top_p", usual.topP, 1), value["draw_seed"].toIntOr(usual.seed)};
    if (const JsonValue slide = value["slide"]; slide.exists()) {
        const MatrixId id = readName(slide);
        if (id.place != HeadId{})
            throw slide.error(tr("expected a bare name, such as %1; “stack”, “layer” and “head” say whose it is")
                                  .arg(inQuotes(infoOf(id.stage).name)));
        view.slide = id.stage;
    }
    return view;
}

bool holdsTrueOrFalse(const QJsonValue& value)
{
    return value.isBool() || std::ranges::any_of(value.toArray(), holdsTrueOrFalse);
}

void readMatrices(const JsonValue& value, Scene& scene)
{
    for (const QString& name : value.keys()) {
        const MatrixId id = within(value.path(), [&] { return parseName(name); });
        const Table numbers = value[name].toTable(id.stage == Stage::Scores || id.stage == Stage::Mask);
        if (!scene.matrices.emplace(id, std::make_shared<const Table>(numbers)).second)
            throw value.error(tr("%1 is given twice").arg(inQuotes(shortName(id))));
        if (id.stage == Stage::Scores && holdsTrueOrFalse(value[name].raw()))
            throw value[name].error(tr("true and false are for the mask; a score of −1e9 also excludes its cell"));
        scene.trueAllows |= id.stage == Stage::Mask && holdsTrueOrFalse(value[name].raw());
    }
}

} // namespace

void checkCountOf(const QList<TextPair>& pairs)
{
    if (pairs.size() > limits::pairs)
        throw Error(tr("%1 pairs are past the limit of 1,000").arg(pairs.size()));
}

Cell readCell(const JsonValue& value)
{
    return {readName(value["at"]), value["row"].toIntOr(0, 0), value["col"].toIntOr(0, 0)};
}

void refuseNulls(const JsonValue& value)
{
    const QJsonValue& raw = value.raw();
    if (raw.isNull())
        throw value.error(tr("null is not a value here; leave the key out for its default"));
    if (raw.isObject()) {
        for (const QString& key : value.keys())
            refuseNulls(value[key]);
    } else if (raw.toArray().at(0).isObject()) { // other lists are checked as they are read
        std::ranges::for_each(value.items(), refuseNulls);
    }
}

Scene readScene(const JsonValue& root)
{
    if (root["format"].exists() && !root.path().isEmpty())
        within(root.path(), [&] { checkFormat(JsonValue(root.raw()), tr("scene"), sceneFormat); });
    root.allowOnly({"format", "model", "revision", "text", "second_text", "chat", "system", "generated", "settings",
                    "labels", "matrices", "edits", "view", "start_token", "compared_text", "target", "pairs"});
    refuseNulls(root);

    Scene scene;
    scene.model = root["model"].toString(scene.model);
    scene.revision = root["revision"].toString({});
    if (!scene.revision.isEmpty() && !scene.isPretrained())
        throw root["revision"].error(tr("only a pretrained model has revisions"));
    scene.text = root["text"].toString(scene.isGiven() ? QString() : scene.text);
    scene.secondText = root["second_text"].toString({});
    scene.chat = root["chat"].toBool(scene.chat);
    scene.system = root["system"].toString(scene.system);
    scene.startToken = root["start_token"].toBool(scene.startToken);
    scene.comparedText = root["compared_text"].toString({});
    root["target"].allowOnly({"token", "versus"});
    scene.target = readTarget(root["target"]);
    scene.pairs = readPairs(root["pairs"]);
    for (const JsonValue& id : root["generated"].items())
        scene.generated << id.toInt(0);
    scene.settings = readSettings(root["settings"]);
    root["labels"].allowOnly({"rows", "cols"});
    scene.rowLabels = root["labels"]["rows"].toStrings();
    scene.colLabels = root["labels"]["cols"].toStrings();
    if (!scene.isGiven() && !(scene.rowLabels + scene.colLabels).isEmpty())
        throw root["labels"].error(
            tr("only given numbers take labels, and the model here is %1, not “given”").arg(inQuotes(scene.model)));
    readMatrices(root["matrices"], scene);
    for (const JsonValue& edit : root["edits"].items())
        scene.edits << readEdit(edit);
    scene.view = readView(root["view"]);
    for (const JsonValue& name : root["view"]["hide"].items())
        scene.hidden.hide(readName(name));
    if (const JsonValue pinned = root["view"]["pinned"]; pinned.exists()) {
        if (pinned["view"]["pinned"].exists())
            throw pinned.error(tr("a pinned scene can’t have a pinned scene of its own"));
        scene.pinned = std::make_shared<const Scene>(readScene(pinned));
    }
    return scene;
}

Scene readWholeScene(const JsonValue& root)
{
    checkFormat(root, tr("scene"), sceneFormat);
    if (root["steps"].exists())
        throw Error(tr("this is a lesson, not a scene"));
    return readScene(root);
}

} // namespace lab
