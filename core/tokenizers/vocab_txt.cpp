// Reading BERT's older files: vocab.txt, with one token a line, and the settings beside it.
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/tokenizers/pipeline.h"

#include <QDir>

namespace lab::tokenizing {
namespace {

/// The tokens with a role, by their key in the settings.
using Roles = QMap<QString, QString>;

Vocabulary readLines(const QString& path)
{
    QStringList lines = decodeText(readFile(path, 64 << 20)).split(u'\n');
    if (lines.last().isEmpty())
        lines.removeLast();
    Vocabulary vocabulary;
    for (QString& line : lines) {
        while (!line.isEmpty() && line.back().isSpace())
            line.chop(1);
        vocabulary.add(line, vocabulary.size());
    }
    return vocabulary;
}

/// Each of the settings files is optional.
void withSettings(const QDir& folder, const QString& name, const std::function<void(const JsonValue&)>& read)
{
    within(name, [&] { read(folder.exists(name) ? readJsonFile(folder.filePath(name)) : JsonValue(QJsonObject())); });
}

/// A token is given as a text, or as an object with flags.
QString contentOf(const JsonValue& json)
{
    return (json.raw().isObject() ? json["content"] : json).toString();
}

void readRoles(const JsonValue& json, Roles& roles, QStringList& others)
{
    for (auto role = roles.begin(); role != roles.end(); ++role) {
        if (json[role.key()].exists())
            role.value() = contentOf(json[role.key()]);
    }
    for (const JsonValue& token : json["additional_special_tokens"].items())
        others << contentOf(token);
}

void checkIsBert(const JsonValue& json)
{
    static const QStringList alike{"Bert", "DistilBert", "Electra", "MobileBert", "SqueezeBert", "ConvBert"};
    const QString name = json["tokenizer_class"].toString("BertTokenizer");
    if (!alike.contains(name.section("Tokenizer", 0, 0)))
        throw Error(lab::tr("%1 is not supported without a tokenizer.json").arg(inQuotes(name)));
    if (!json["do_basic_tokenize"].toBool(true))
        throw json["do_basic_tokenize"].error(lab::tr("false is not supported"));
    if (!json["never_split"].items().empty())
        throw json["never_split"].error(lab::tr("is not supported"));
}

void addToken(const AddedToken& token, Pipeline& pipeline)
{
    if (std::ranges::count(pipeline.added, token.content, &AddedToken::content) > 0)
        return;
    pipeline.vocabulary.add(token.content, token.id);
    pipeline.added.push_back(token);
}

void readConfig(const JsonValue& json, Pipeline& pipeline)
{
    checkIsBert(json);
    const bool lowercase = json["do_lower_case"].toBool(true);
    pipeline.normalizers = {bertNormalizer({.isolateChinese = json["tokenize_chinese_chars"].toBool(true),
                                            .stripAccents = json["strip_accents"].toBool(lowercase),
                                            .lowercase = lowercase})};
    const JsonValue added = json["added_tokens_decoder"];
    for (const QString& key : added.keys()) {
        bool isNumber = false;
        const int id = key.toInt(&isNumber);
        addToken(addedTokenIn(added[key], isNumber ? id : unknownId), pipeline);
    }
}

} // namespace

Pipeline readVocabTxt(const QString& folder)
{
    const QDir files(folder);
    const Vocabulary pieces = within("vocab.txt", [&] { return readLines(files.filePath("vocab.txt")); });
    Pipeline pipeline{.vocabulary = pieces, .preTokenizers = {bertPreTokenizer()}, .spelling = {.continuation = "##"}};

    Roles roles{{"cls_token", "[CLS]"},
                {"sep_token", "[SEP]"},
                {"unk_token", "[UNK]"},
                {"pad_token", "[PAD]"},
                {"mask_token", "[MASK]"}};
    QStringList specials;
    withSettings(files, "special_tokens_map.json", [&](const JsonValue& json) { readRoles(json, roles, specials); });
    withSettings(files, "tokenizer_config.json", [&](const JsonValue& json) {
        readRoles(json, roles, specials);
        readConfig(json, pipeline);
    });
    specials += roles.values();
    withSettings(files, "added_tokens.json", [&](const JsonValue& json) {
        for (const QString& content : json.keys())
            addToken({content, json[content].toInt(), !specials.contains(content)}, pipeline);
    });
    for (const QString& content : specials) {
        if (const int id = pipeline.vocabulary.idOf(content); id != unknownId)
            addToken({content, id}, pipeline);
    }

    within("vocab.txt", [&] {
        pipeline.cutter = wordPieceCutter(pieces, pieces.require(roles["unk_token"]), "##", 100);
        pipeline.useBertTemplates(pipeline.vocabulary.require(roles["cls_token"]),
                                  pipeline.vocabulary.require(roles["sep_token"]));
    });
    return pipeline;
}

} // namespace lab::tokenizing
