// Reading tokenizer.json, the file of the `tokenizers` library.
#include "core/base/json.h"
#include "core/tokenizers/pipeline.h"

#include <QDir>

namespace lab::tokenizing {
namespace {

/// The steps of a stage, which may be absent, one step, or a Sequence that lists more under `key`.
std::vector<JsonValue> stepsOf(const JsonValue& stage, const QString& key)
{
    if (!stage.exists())
        return {};
    if (stage["type"].toString() != "Sequence")
        return {stage};
    std::vector<JsonValue> steps;
    for (const JsonValue& item : stage[key].items())
        std::ranges::move(stepsOf(item, key), std::back_inserter(steps));
    return steps;
}

int idIn(const Vocabulary& vocabulary, const JsonValue& json)
{
    const int id = json.toInt(0, largestId);
    if (vocabulary.pieceOf(id).isEmpty())
        throw json.error(lab::tr("no token has the id %1").arg(id));
    return id;
}

int pieceIn(const Vocabulary& vocabulary, const JsonValue& json)
{
    return within(json.path(), [&, piece = json.toString()] { return vocabulary.require(piece); });
}

// The long lists are read without JsonValue, which would spell out a path for every entry.

Vocabulary readVocabulary(const JsonValue& json)
{
    const QJsonObject ids = json.raw().toObject();
    if (ids.isEmpty())
        throw json.error(lab::tr("expected tokens with their ids"));
    Vocabulary vocabulary;
    vocabulary.reserve(ids.size());
    within(json.path(), [&] {
        for (auto entry = ids.begin(); entry != ids.end(); ++entry)
            vocabulary.add(entry.key(), entry.value().toInt(-1));
    });
    return vocabulary;
}

std::vector<std::pair<QString, QString>> readMerges(const JsonValue& json)
{
    if (!json.raw().isArray())
        throw json.error(lab::tr("expected a list of pairs of tokens"));
    std::vector<std::pair<QString, QString>> merges;
    const QJsonArray entries = json.raw().toArray();
    merges.reserve(entries.size());
    for (const auto& entry : entries) {
        const QString line = entry.toString();
        if (line.startsWith(u"#version"))
            continue;
        if (const qsizetype gap = line.indexOf(u' '); gap >= 0 && gap == line.lastIndexOf(u' '))
            merges.emplace_back(line.first(gap), line.sliced(gap + 1));
        else if (const QJsonArray pair = entry.toArray(); pair.size() == 2 && pair[0].isString() && pair[1].isString())
            merges.emplace_back(pair[0].toString(), pair[1].toString());
        else
            throw json.error(lab::tr("entry %1 is not a pair of tokens").arg(merges.size()));
    }
    return merges;
}

void readBytePairs(const JsonValue& json, Pipeline& pipeline)
{
    for (const char* key : {"continuing_subword_prefix", "end_of_word_suffix"}) {
        if (!json[key].toString({}).isEmpty())
            throw json[key].error(lab::tr("is not supported for BPE"));
    }
    if (json["dropout"].exists() && json["dropout"].toDouble() != 0)
        throw json["dropout"].error(lab::tr("is not supported for BPE"));

    pipeline.vocabulary = readVocabulary(json["vocab"]);
    // Byte-level files may name an unknown token that they lack, since they never need it.
    const bool hasUnknown = !json["unk_token"].toString({}).isEmpty() && !pipeline.spelling.byteSymbols;
    const BytePairSettings settings{.merges = readMerges(json["merges"]),
                                    .unknown = hasUnknown ? pieceIn(pipeline.vocabulary, json["unk_token"])
                                                          : pipeline.vocabulary.idOf(json["unk_token"].toString({})),
                                    .fuseUnknown = json["fuse_unk"].toBool(false),
                                    .byteFallback = json["byte_fallback"].toBool(false),
                                    .wholeWords = json["ignore_merges"].toBool(false)};
    pipeline.cutter = within(json["merges"].path(), [&] { return bytePairCutter(pipeline.vocabulary, settings); });
    pipeline.spelling.byteNames = settings.byteFallback;
}

void readWordPieces(const JsonValue& json, Pipeline& pipeline)
{
    pipeline.vocabulary = readVocabulary(json["vocab"]);
    pipeline.spelling.continuation = json["continuing_subword_prefix"].toString("##");
    pipeline.cutter
        = wordPieceCutter(pipeline.vocabulary, pieceIn(pipeline.vocabulary, json["unk_token"]),
                          *pipeline.spelling.continuation, json["max_input_chars_per_word"].toIntOr(100, 1));
}

void readUnigrams(const JsonValue& json, Pipeline& pipeline)
{
    if (json["byte_fallback"].toBool(false))
        throw json["byte_fallback"].error(lab::tr("is not supported for Unigram"));
    std::vector<double> scores;
    const QJsonArray entries = json["vocab"].raw().toArray();
    for (const auto& entry : entries) {
        const QJsonArray pair = entry.toArray();
        if (pair.size() != 2 || !pair[0].isString() || !pair[1].isDouble())
            throw json["vocab"].error(lab::tr("entry %1 is not a token with its score").arg(scores.size()));
        pipeline.vocabulary.add(pair[0].toString(), static_cast<int>(scores.size()));
        scores.push_back(pair[1].toDouble());
    }
    pipeline.cutter = unigramCutter(pipeline.vocabulary, idIn(pipeline.vocabulary, json["unk_id"]), scores);
}

QString typeOfModel(const JsonValue& json)
{
    if (!json.exists())
        throw json.error(lab::tr("is missing"));
    // Older files don't give the type.
    return json["type"].toString(json["merges"].exists()                         ? "BPE"
                                     : json["vocab"].raw().isArray()             ? "Unigram"
                                     : json["max_input_chars_per_word"].exists() ? "WordPiece"
                                                                                 : "WordLevel");
}

/// Whether the class could have made this vocabulary. Any other would cut a text into pieces that it lacks.
bool suits(TokenizerClass kind, const JsonValue& model)
{
    using enum TokenizerClass;
    const QString type = typeOfModel(model);
    if (type == "WordPiece")
        return kind == Bert;
    if (type == "Unigram")
        return kind == T5 || kind == XlmRoberta;
    return model["byte_fallback"].toBool(false) ? kind == Llama : kind == Gpt2 || kind == GptNeox || kind == Roberta;
}

void readModel(const JsonValue& json, Pipeline& pipeline)
{
    const QString type = typeOfModel(json);
    if (type == "BPE")
        readBytePairs(json, pipeline);
    else if (type == "WordPiece")
        readWordPieces(json, pipeline);
    else if (type == "Unigram")
        readUnigrams(json, pipeline);
    else
        throw json.error(lab::tr("the kind of tokenizer %1 is not supported").arg(inQuotes(type)));
}

std::vector<AddedToken> readAddedTokens(const JsonValue& json)
{
    std::vector<AddedToken> tokens;
    for (const JsonValue& item : json.items())
        tokens.push_back(addedTokenIn(item, item["id"].toInt(0, largestId)));
    return tokens;
}

Template readTemplate(const JsonValue& json, const JsonValue& specials, const Vocabulary& vocabulary)
{
    Template places;
    for (const JsonValue& item : json.items()) {
        const bool isText = item["Sequence"].exists();
        const JsonValue place = item[isText ? "Sequence" : "SpecialToken"];
        const int type = place["type_id"].toIntOr(0, 0, 255);
        if (isText) {
            places.push_back({place["id"].toChoice(std::array{"A", "B"}) ? Slot::secondText : Slot::firstText, type});
            continue;
        }
        const JsonValue ids = specials[place["id"].toString()]["ids"];
        if (!ids.exists())
            throw place.error(lab::tr("%1 is not among the special tokens").arg(inQuotes(place["id"].toString())));
        for (const JsonValue& id : ids.items())
            places.push_back({idIn(vocabulary, id), type});
    }
    if (std::ranges::count(places, Slot::firstText, &Slot::id) == 0)
        throw json.error(lab::tr("the template has no place for the text"));
    return places;
}

void readPostProcessors(const JsonValue& stage, Pipeline& pipeline)
{
    bool hasTemplate = false;
    for (const JsonValue& json : stepsOf(stage, "processors")) {
        const QString type = json["type"].toString();
        const auto idAt = [&](const QString& key) { // of ["[CLS]", 101]
            return idIn(pipeline.vocabulary, JsonValue(json[key].raw().toArray().at(1), json[key].path() + "[1]"));
        };
        if ((type == "ByteLevel" || type == "RobertaProcessing") && json["trim_offsets"].toBool(true))
            pipeline.trim = json["add_prefix_space"].toBool(true) ? Trim::ExceptPrefixSpace : Trim::Always;
        if (type == "ByteLevel")
            continue;

        if (type == "TemplateProcessing") {
            pipeline.single = readTemplate(json["single"], json["special_tokens"], pipeline.vocabulary);
            pipeline.pair = readTemplate(json["pair"], json["special_tokens"], pipeline.vocabulary);
        } else if (type == "BertProcessing") {
            pipeline.useBertTemplates(idAt("cls"), idAt("sep"));
        } else if (type == "RobertaProcessing") {
            pipeline.useRobertaTemplates(idAt("cls"), idAt("sep"));
        } else {
            throw json.error(lab::tr("the post-processor %1 is not supported").arg(inQuotes(type)));
        }
        if (std::exchange(hasTemplate, true))
            throw json.error(lab::tr("a second template is not supported"));
    }
}

/// The file's "truncation" and "padding" are left alone: a text is never cut short or padded silently.
Pipeline readPipeline(const JsonValue& json, const TokenizerSettings& settings)
{
    const TokenizerClass kind = suits(settings.kind, json["model"]) ? settings.kind : TokenizerClass::Generic;
    Pipeline pipeline;
    pipeline.useSteps(stepsOfClass(
        kind, settings, {stepsOf(json["normalizer"], "normalizers"), stepsOf(json["pre_tokenizer"], "pretokenizers")}));
    readModel(json["model"], pipeline);
    const bool overruled = kind != TokenizerClass::Generic && settings.listsAdded;
    pipeline.useAddedTokens(overruled ? std::vector<AddedToken>() : readAddedTokens(json["added_tokens"]), settings);
    readPostProcessors(json["post_processor"], pipeline);
    useTemplatesOfClass(kind, settings, pipeline);
    return pipeline;
}

} // namespace

Pipeline readTokenizerJson(const QString& folder)
{
    const QString name = "tokenizer.json";
    const TokenizerSettings settings = TokenizerSettings::ofFolder(folder, TokenizerClass::Generic);
    return within(name, [&] { return readPipeline(readJsonFile(QDir(folder).filePath(name)), settings); });
}

} // namespace lab::tokenizing
