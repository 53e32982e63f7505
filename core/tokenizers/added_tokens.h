// Tokens such as [MASK], which are picked out of the text whole before it is cut into words.
#pragma once

#include "core/tokenizers/vocabulary.h"

#include <functional>

namespace lab {
class JsonValue;
}

namespace lab::tokenizing {

struct AddedToken {
    QString content;
    int id = unknownId;
    bool normalized = false; ///< looked for after the normalizers, not before
    bool singleWord = false; ///< not within a word
    bool takesSpaceBefore = false;
    bool takesSpaceAfter = false;
};

/// Its content and its flags. Each kind of file has its own way to give the id.
AddedToken addedTokenIn(const JsonValue& json, int id = unknownId);

class AddedTokenFinder {
public:
    void add(const AddedToken& token, LetterSpan spelling);

    /// Appends the added tokens, leftmost and longest first, and calls `between` for the text around them.
    void cut(const Letters& text, Tokens& tokens, const std::function<void(Letters)>& between) const;

private:
    std::vector<AddedToken> m_tokens;
    PieceTrie m_trie;
};

} // namespace lab::tokenizing
