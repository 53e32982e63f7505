// All that a pretrained tokenizer's files say, and the two kinds of file that say it.
#pragma once

#include "core/tokenizers/added_tokens.h"
#include "core/tokenizers/normalizers.h"
#include "core/tokenizers/pre_tokenizers.h"
#include "core/tokenizers/spelling.h"
#include "core/tokenizers/subwords.h"
#include "core/tokenizers/tokenizer_settings.h"

namespace lab::tokenizing {

/// A place in a template, for a fixed token or for the tokens of a text.
struct Slot {
    static constexpr int firstText = -2;
    static constexpr int secondText = -3;

    int id = firstText;
    int type = 0;
};

using Template = std::vector<Slot>;

/// Whether the place of a token leaves out the spaces at its edges.
enum class Trim : std::uint8_t { Never, Always, ExceptPrefixSpace };

/// The steps that come before the vocabulary, as tokenizer.json writes them.
struct TextSteps {
    std::vector<JsonValue> normalizers;
    std::vector<JsonValue> preTokenizers;
};

struct Pipeline {
    Vocabulary vocabulary; ///< with the added tokens
    std::vector<AddedToken> added;
    std::vector<Normalizer> normalizers;
    std::vector<PreTokenizer> preTokenizers;
    WordCutter cutter;
    Template single = {{Slot::firstText}};
    Template pair = {{Slot::firstText}, {Slot::secondText, 1}};
    Trim trim = Trim::Never;
    Spelling spelling;
    int maskId = unknownId;

    void useSteps(const TextSteps& steps);
    /// Those of tokenizer.json, and then those of the settings.
    void useAddedTokens(const std::vector<AddedToken>& ofFile, const TokenizerSettings& settings);
    void useBertTemplates(int start, int separator);
    void useRobertaTemplates(int start, int separator);
};

TextSteps stepsOfClass(TokenizerClass kind, const TokenizerSettings& settings, TextSteps ofFile);
void useTemplatesOfClass(TokenizerClass kind, const TokenizerSettings& settings, Pipeline& pipeline);

/// Both also read the settings in the folder. The errors name the file.
Pipeline readTokenizerJson(const QString& folder);
Pipeline readVocabTxt(const QString& folder);

} // namespace lab::tokenizing
