// Reading BERT's older file, vocab.txt, with one token a line.
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/tokenizers/pipeline.h"

#include <QDir>

namespace lab::tokenizing {
namespace {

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

void checkIsBert(const TokenizerSettings& settings)
{
    const JsonValue& json = settings.config;
    if (!settings.className.isEmpty() && settings.kind != TokenizerClass::Bert)
        throw Error(lab::tr("%1 is not supported without a tokenizer.json").arg(inQuotes(settings.className)));
    if (settings.kind != TokenizerClass::Bert)
        throw Error(lab::tr("tokenizer.json is missing, and only BERT’s tokenizer can be read from vocab.txt"));
    if (!json["do_basic_tokenize"].toBool(true))
        throw json["do_basic_tokenize"].error(lab::tr("false is not supported"));
    if (!json["never_split"].items().empty())
        throw json["never_split"].error(lab::tr("is not supported"));
}

} // namespace

Pipeline readVocabTxt(const QString& folder)
{
    const QString name = "vocab.txt";
    const TokenizerSettings settings = TokenizerSettings::ofFolder(folder, TokenizerClass::Bert);
    within(TokenizerSettings::file, [&] { checkIsBert(settings); });
    return within(name, [&] {
        const Vocabulary pieces = readLines(QDir(folder).filePath(name));
        Pipeline pipeline{.vocabulary = pieces, .spelling = {.continuation = "##"}};
        pipeline.useSteps(stepsOfClass(settings.kind, settings, {}));
        pipeline.cutter = wordPieceCutter(pieces, pieces.require(settings.roles["unk_token"]), "##", 100);
        pipeline.useAddedTokens({}, settings);
        useTemplatesOfClass(settings.kind, settings, pipeline);
        return pipeline;
    });
}

} // namespace lab::tokenizing
