#include "core/files/scene_writer.h"

#include "core/files/scene_keys.h"

namespace lab {
namespace {

template <class Enum>
QString nameOf(Enum value, std::span<const char* const> names)
{
    return names[static_cast<std::size_t>(value)];
}

QJsonValue orNull(std::optional<int> number)
{
    return number ? *number : QJsonValue();
}

QJsonObject toJson(const Target& target)
{
    return changedKeys({{"token", target.token}, {"versus", target.versus}}, {{"token", ""}, {"versus", ""}});
}

QByteArray pairText(const TextPair& pair)
{
    QJsonObject object = toJson(pair.target);
    object["text"] = pair.text;
    object["compared_text"] = pair.comparedText;
    return jsonText(object);
}

QByteArray editText(const Edit& edit)
{
    QJsonObject object{{"at", shortName(edit.at)},
                       {"set", edit.pattern ? nameOf(*edit.pattern, patternNames) : QJsonValue(edit.value)}};
    for (const auto& [key, range] : {std::pair{"row", edit.rows}, std::pair{"col", edit.cols}}) {
        if (!range.isAll())
            object[key] = range.isSingle() ? QJsonValue(range.first) : QJsonArray{range.first, range.last};
    }
    if (edit.compared)
        object["set"] = "compared";
    if (edit.pattern == Pattern::Window)
        object["radius"] = edit.radius;
    if (edit.pattern == Pattern::Prefix || edit.firstColumns > 0)
        object[edit.pattern == Pattern::Prefix ? "length" : "keep"] = edit.firstColumns;
    if (!edit.block)
        return jsonText(object);
    object.remove("set");
    return jsonText(object).chopped(1) + ",\"set\":" + jsonText(*edit.block.numbers) + '}';
}

} // namespace

QJsonObject changedKeys(QJsonObject now, const QJsonObject& before)
{
    for (const QString& key : now.keys()) {
        if (now.value(key) == before.value(key) || now.value(key).isNull())
            now.remove(key);
    }
    return now;
}

QJsonObject toJson(const Cell& cell)
{
    return {{"at", shortName(cell.matrix)}, {"row", cell.row}, {"col", cell.col}};
}

QJsonObject toJson(const Settings& settings)
{
    return {{"embedding_size", settings.embeddingSize},
            {"head_size", settings.headSize},
            {"heads", settings.heads},
            {"position", nameOf(settings.position, positionNames)},
            {"weights", settings.weights ? nameOf(*settings.weights, weightNames) : QJsonValue()},
            {"seed", settings.seed},
            {"divide", settings.divide},
            {"block", settings.block},
            {"key_heads", orNull(settings.keyHeads)},
            {"first_position", settings.firstPosition}};
}

QJsonObject everyKeyOfView(const Scene& scene)
{
    const View& view = scene.view;
    QJsonArray laterColumns;
    std::copy(view.hiddenColumns.upper_bound(0), view.hiddenColumns.end(), std::back_inserter(laterColumns));
    QJsonObject object{{"page", view.page},
                       {"stack", nameOf(view.head.stack, stackNames)},
                       {"layer", view.head.layer},
                       {"head", view.head.head},
                       {"paper", view.paper},
                       {"decimals", orNull(view.decimals)},
                       {"compare", view.compare},
                       {"hide_first", view.hiddenColumns.contains(0)},
                       {"hide_columns", laterColumns},
                       {"weighted", view.weighted},
                       {"reader", orNull(view.reader)},
                       {"step", orNull(view.step)},
                       {"block_size", orNull(view.blockSize)},
                       {"pair", view.pair},
                       {"cache_tokens", view.whatIf.tokens},
                       {"cache_bytes", view.whatIf.bytes},
                       {"cache_layers", orNull(view.whatIf.layers)},
                       {"system_turn", view.systemTurn},
                       {"words", view.words},
                       {"arcs", nameOf(view.arcs, reachNames)},
                       {"between", QJsonArray::fromStringList(view.between)},
                       {"temperature", view.sampling.temperature},
                       {"top_k", view.sampling.topK},
                       {"top_p", view.sampling.topP},
                       {"draw_seed", view.sampling.seed},
                       {"slide", infoOf(view.slide).name}};
    if (const std::optional<Cell>& cell = view.selection)
        object["selection"] = toJson(*cell);
    QJsonArray hidden;
    for (const auto& [id, entry] : scene.hidden.matrices)
        hidden << shortName(id);
    object["hide"] = hidden;
    if (scene.pinned)
        object["pinned"] = parseJson(sceneText(*scene.pinned)).raw();
    return object;
}

QByteArray sceneText(const Scene& scene)
{
    JsonMembers members{
        {"format", jsonText(sceneFormat)}, {"model", jsonText(scene.model)}, {"text", jsonText(scene.text)}};
    const auto addUnlessEmpty = [&](const QString& key, const QByteArray& text) {
        if (text.size() > 2) // more than "", [] or {}
            members.emplace_back(key, text);
    };

    QJsonArray generated;
    std::ranges::copy(scene.generated, std::back_inserter(generated));
    const QJsonObject labels{{"rows", QJsonArray::fromStringList(scene.rowLabels)},
                             {"cols", QJsonArray::fromStringList(scene.colLabels)}};
    JsonMembers matrices;
    for (const auto& [id, numbers] : scene.matrices)
        matrices.emplace_back(shortName(id), jsonText(*numbers));
    QByteArrayList edits;
    for (const Edit& edit : scene.edits)
        edits << editText(edit);
    QByteArrayList pairs;
    std::ranges::transform(scene.pairs, std::back_inserter(pairs), pairText);

    addUnlessEmpty("revision", jsonText(scene.revision));
    addUnlessEmpty("second_text", jsonText(scene.secondText));
    if (scene.chat)
        members.emplace_back("chat", "true");
    if (scene.system != Scene().system)
        members.emplace_back("system", jsonText(scene.system));
    if (scene.startToken)
        members.emplace_back("start_token", "true");
    addUnlessEmpty("generated", jsonText(generated));
    addUnlessEmpty("compared_text", jsonText(scene.comparedText));
    addUnlessEmpty("target", jsonText(toJson(scene.target)));
    addUnlessEmpty("pairs", jsonList(pairs));
    addUnlessEmpty("settings", jsonText(changedKeys(toJson(scene.settings), toJson(Settings{}))));
    addUnlessEmpty("labels", jsonText(changedKeys(labels, {{"rows", QJsonArray()}, {"cols", QJsonArray()}})));
    addUnlessEmpty("matrices", jsonBlock(matrices));
    addUnlessEmpty("edits", jsonList(edits));
    addUnlessEmpty("view", jsonText(changedKeys(everyKeyOfView(scene), everyKeyOfView({}))));
    return jsonBlock(members) + '\n';
}

} // namespace lab
