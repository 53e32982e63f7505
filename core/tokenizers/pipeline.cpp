#include "core/tokenizers/pipeline.h"

namespace lab::tokenizing {
namespace {

/// The spelling follows from the steps that produce it, so the file's decoder isn't needed.
void noteSpelling(const JsonValue& step, Spelling& spelling)
{
    const QString type = step["type"].toString();
    if (type == "ByteLevel") {
        spelling.byteSymbols = true;
    } else if (type == "Metaspace") {
        spelling.space = step["replacement"].toString();
        spelling.leadingSpace
            |= step["add_prefix_space"].toBool(true) && step["prepend_scheme"].toString({}) != "never";
    } else if (type == "Replace" && step["content"].toString() == u"▁") {
        spelling.space = step["content"].toString();
    } else if (type == "Prepend") {
        spelling.leadingSpace = true;
    }
}

} // namespace

void Pipeline::useSteps(const TextSteps& steps)
{
    for (const JsonValue& step : steps.normalizers) {
        normalizers.push_back(readNormalizer(step));
        noteSpelling(step, spelling);
    }
    for (const JsonValue& step : steps.preTokenizers) {
        preTokenizers.push_back(readPreTokenizer(step));
        noteSpelling(step, spelling);
    }
}

void Pipeline::useAddedTokens(const std::vector<AddedToken>& ofFile, const TokenizerSettings& settings)
{
    QHash<QString, std::size_t> places;
    const auto add = [&](AddedToken token, bool overrules) {
        if (token.content.isEmpty())
            return;
        // The reference goes by the vocabulary, or takes the next free id, whatever id is written.
        if (vocabulary.idOf(token.content) == unknownId)
            vocabulary.add(token.content, vocabulary.size());
        token.id = vocabulary.idOf(token.content);
        if (!places.contains(token.content)) {
            places[token.content] = added.size();
            added.push_back(token);
        } else if (overrules) {
            added[places[token.content]] = token;
        }
    };
    for (const AddedToken& token : ofFile)
        add(token, true);
    for (const AddedToken& token : settings.added)
        add(token, settings.listsAdded);
    for (const AddedToken& token : settings.specials) {
        if (vocabulary.idOf(token.content) != unknownId)
            add(token, false);
    }
    if (settings.roles.contains("mask_token"))
        maskId = vocabulary.idOf(settings.roles["mask_token"]);
}

void Pipeline::useBertTemplates(int start, int separator)
{
    single = {{start}, {Slot::firstText}, {separator}};
    pair = {{start}, {Slot::firstText}, {separator}, {Slot::secondText, 1}, {separator, 1}};
}

void Pipeline::useRobertaTemplates(int start, int separator)
{
    single = {{start}, {Slot::firstText}, {separator}};
    pair = {{start}, {Slot::firstText}, {separator}, {separator}, {Slot::secondText}, {separator}};
}

} // namespace lab::tokenizing
