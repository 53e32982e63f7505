// All that a pretrained tokenizer's files say, and the two kinds of file that say it.
#pragma once

#include "core/tokenizers/added_tokens.h"
#include "core/tokenizers/normalizers.h"
#include "core/tokenizers/pre_tokenizers.h"
#include "core/tokenizers/spelling.h"
#include "core/tokenizers/subwords.h"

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

    void useBertTemplates(int start, int separator)
    {
        single = {{start}, {Slot::firstText}, {separator}};
        pair = {{start}, {Slot::firstText}, {separator}, {Slot::secondText, 1}, {separator, 1}};
    }
};

/// The errors don't name the file.
Pipeline readTokenizerJson(const QString& path);
/// BERT's vocab.txt, and the settings beside it. The errors name the file.
Pipeline readVocabTxt(const QString& folder);

} // namespace lab::tokenizing
