#include "core/tokenizers/added_tokens.h"

#include "core/base/json.h"

namespace lab::tokenizing {

AddedToken addedTokenIn(const JsonValue& json, int id)
{
    return {.content = json["content"].toString(),
            .id = id,
            .normalized = json["normalized"].toBool(!json["special"].toBool(false)),
            .singleWord = json["single_word"].toBool(false),
            .takesSpaceBefore = json["lstrip"].toBool(false),
            .takesSpaceAfter = json["rstrip"].toBool(false)};
}

void AddedTokenFinder::add(const AddedToken& token, LetterSpan spelling)
{
    m_trie.add(spelling, static_cast<int>(m_tokens.size()));
    m_tokens.push_back(token);
}

void AddedTokenFinder::cut(const Letters& text, Tokens& tokens, const std::function<void(Letters)>& between) const
{
    size_t done = 0;
    for (size_t at = 0; at < text.size();) {
        const auto [length, index] = m_trie.longestPrefix(LetterSpan(text).subspan(at));
        size_t begin = at;
        size_t end = at + length;
        at += std::max<size_t>(length, 1);
        if (length == 0)
            continue;

        const AddedToken& token = m_tokens[index];
        if (token.singleWord
            && ((begin > 0 && isWordCharacter(text[begin - 1].code))
                || (end < text.size() && isWordCharacter(text[end].code))))
            continue;
        while (token.takesSpaceBefore && begin > done && isWhitespace(text[begin - 1].code))
            --begin;
        while (token.takesSpaceAfter && end < text.size() && isWhitespace(text[end].code))
            ++end;
        if (done < begin)
            between({text.data() + done, text.data() + begin});
        tokens.append({.id = token.id, .begin = text[begin].begin, .end = text[end - 1].end});
        done = end;
    }
    if (done < text.size())
        between({text.data() + done, text.data() + text.size()});
}

} // namespace lab::tokenizing
