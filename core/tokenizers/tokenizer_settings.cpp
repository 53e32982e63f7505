#include "core/tokenizers/tokenizer_settings.h"

#include <QDir>

namespace lab::tokenizing {
namespace {

using enum TokenizerClass;

void withFile(const QDir& folder, const QString& name, const std::function<void(const JsonValue&)>& read)
{
    if (folder.exists(name))
        within(name, [&] { read(readJsonFile(folder.filePath(name))); });
}

/// By a name such as "DistilBertTokenizerFast", or a model_type.
TokenizerClass classNamed(const QString& name)
{
    static const QHash<QString, TokenizerClass> classes{
        {"bert", Bert},       {"distilbert", Bert},       {"electra", Bert},
        {"mobilebert", Bert}, {"squeezebert", Bert},      {"convbert", Bert},
        {"gpt2", Gpt2},       {"llama", Llama},           {"t5", T5},
        {"roberta", Roberta}, {"xlmroberta", XlmRoberta}, {"gptneox", GptNeox}};
    return classes.value(name.section("Tokenizer", 0, 0).toLower().remove(u'-').remove(u'_'), Generic);
}

QMap<QString, QString> usualRolesOf(TokenizerClass kind)
{
    switch (kind) {
    case Bert:
        return {{"cls_token", "[CLS]"},
                {"sep_token", "[SEP]"},
                {"unk_token", "[UNK]"},
                {"pad_token", "[PAD]"},
                {"mask_token", "[MASK]"}};
    case Gpt2: return {{"eos_token", "<|endoftext|>"}};
    case GptNeox: return {{"eos_token", "<|endoftext|>"}, {"pad_token", "<|padding|>"}};
    case Llama: return {{"bos_token", "<s>"}, {"eos_token", "</s>"}, {"unk_token", "<unk>"}};
    case T5: return {{"eos_token", "</s>"}, {"unk_token", "<unk>"}, {"pad_token", "<pad>"}};
    case Roberta:
    case XlmRoberta:
        return {{"bos_token", "<s>"},   {"eos_token", "</s>"},  {"cls_token", "<s>"},    {"sep_token", "</s>"},
                {"unk_token", "<unk>"}, {"pad_token", "<pad>"}, {"mask_token", "<mask>"}};
    case Generic: break;
    }
    return {{"mask_token", "[MASK]"}}; // transformers has none, which would leave a BERT nothing to guess
}

/// A token is given as a text, or as an object with flags.
AddedToken specialIn(const JsonValue& json)
{
    if (!json.raw().isObject())
        return {json.toString()};
    AddedToken token = addedTokenIn(json);
    token.normalized = json["normalized"].toBool(false);
    return token;
}

void readSpecials(const JsonValue& json, TokenizerSettings& settings)
{
    for (const char* role :
         {"bos_token", "eos_token", "unk_token", "sep_token", "pad_token", "cls_token", "mask_token"}) {
        if (json[role].exists())
            settings.roles[role] = settings.specials.emplace_back(specialIn(json[role])).content;
    }
    for (const char* list : {"additional_special_tokens", "extra_special_tokens"}) {
        if (json[list].raw().isArray())
            std::ranges::transform(json[list].items(), std::back_inserter(settings.specials), specialIn);
    }
}

void readConfig(const JsonValue& json, TokenizerSettings& settings)
{
    if (json["split_special_tokens"].toBool(false))
        throw json["split_special_tokens"].error(lab::tr("true is not supported"));
    settings.config = json;
    settings.className = json["tokenizer_class"].toString(settings.className);
    readSpecials(json, settings);
    const JsonValue added = json["added_tokens_decoder"];
    settings.listsAdded = added.exists();
    for (const QString& id : added.keys())
        settings.added.push_back(addedTokenIn(added[id], id.toInt()));
}

} // namespace

TokenizerSettings TokenizerSettings::ofFolder(const QString& folder, TokenizerClass unnamed)
{
    TokenizerSettings settings{.kind = unnamed};
    QString family;
    withFile(folder, "config.json", [&](const JsonValue& json) {
        family = json["model_type"].toString({});
        settings.className = json["tokenizer_class"].toString({});
        if (const TokenizerClass usual = classNamed(family); usual != Generic)
            settings.kind = usual;
    });
    withFile(folder, file, [&](const JsonValue& json) { readConfig(json, settings); });
    if (!settings.className.isEmpty() && family != "mistral") // which names Llama's class, and doesn't get it
        settings.kind = classNamed(settings.className);

    if (!settings.listsAdded) {
        withFile(folder, "special_tokens_map.json", [&](const JsonValue& json) { readSpecials(json, settings); });
        withFile(folder, "added_tokens.json", [&](const JsonValue& json) {
            for (const QString& content : json.keys()) {
                const bool special = std::ranges::count(settings.specials, content, &AddedToken::content) > 0;
                settings.added.push_back({content, json[content].toInt(), !special});
            }
        });
    }
    std::ranges::sort(settings.added, {}, &AddedToken::id);

    const QMap<QString, QString> usual = usualRolesOf(settings.kind);
    for (const auto& [role, content] : usual.asKeyValueRange()) {
        if (settings.roles.contains(role))
            continue;
        settings.roles[role] = content;
        if (settings.kind != Generic)
            settings.specials.push_back({content});
    }
    constexpr int sentinels = 100;
    for (int index = 0; settings.kind == T5 && index < sentinels; ++index)
        settings.specials.push_back({"<extra_id_" + num(index) + u'>'});
    return settings;
}

bool TokenizerSettings::flag(const QString& key, bool absent) const
{
    return within(file, [&] { return config[key].toBool(absent); });
}

} // namespace lab::tokenizing
