// The third stage of a pretrained tokenizer: the three ways to cut a word into pieces of the vocabulary.
#pragma once

#include "core/tokenizers/vocabulary.h"

#include <functional>

namespace lab::tokenizing {

/// Appends the ids and places of the tokens of a word, which is not empty.
using WordCutter = std::function<void(LetterSpan word, Tokens& tokens)>;

inline Token tokenOf(int id, LetterSpan letters)
{
    return {.id = id, .begin = letters.front().begin, .end = letters.back().end};
}

struct BytePairSettings {
    std::vector<std::pair<QString, QString>> merges; ///< the first is applied first
    int unknown = unknownId;                         ///< without one, a character that the vocabulary lacks is dropped
    bool fuseUnknown = false;                        ///< a run of such characters is one token
    bool byteFallback = false;                       ///< such a character is spelled in tokens like <0xE6>
    bool wholeWords = false;                         ///< a word that is in the vocabulary needs no merges
};

/// Starts from characters and merges neighbours. Throws an Error if a merge is not in the vocabulary.
WordCutter bytePairCutter(const Vocabulary& vocabulary, const BytePairSettings& settings);
/// Takes the longest piece each time; those after the first begin with `continuation`.
WordCutter wordPieceCutter(const Vocabulary& vocabulary, int unknown, const QString& continuation, int longestWord);
/// Takes the pieces whose scores, one for each id, have the largest sum.
WordCutter unigramCutter(const Vocabulary& vocabulary, int unknown, const std::vector<double>& scores);

} // namespace lab::tokenizing
