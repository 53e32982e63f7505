#include "core/tokenizers/pre_tokenizers.h"

#include "core/base/json.h"
#include "core/tokenizers/pattern.h"

namespace lab::tokenizing {
namespace {

/// What becomes of the matches at which a text is cut.
enum class Behavior : std::uint8_t { Removed, Isolated, MergedWithPrevious, MergedWithNext, Contiguous };
constexpr std::array behaviorNames{"Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous"};

Words split(const Letters& letters, const Ranges& matches, Behavior behavior, bool invert = false)
{
    Ranges kept;
    std::optional<bool> afterMatch;
    const auto add = [&](Range range, bool match) {
        const bool joins = (behavior == Behavior::Contiguous && afterMatch == match)
            || (behavior == Behavior::MergedWithPrevious && match && afterMatch == false)
            || (behavior == Behavior::MergedWithNext && !match && afterMatch == true);
        if (joins)
            kept.back().end = range.end;
        else if (!match || behavior != Behavior::Removed)
            kept.push_back(range);
        afterMatch = match;
    };
    size_t done = 0;
    for (const Range& match : matches) {
        if (done < match.begin)
            add({done, match.begin}, invert);
        add(match, !invert);
        done = match.end;
    }
    if (done < letters.size())
        add({done, letters.size()}, invert);

    Words words;
    for (const Range& range : kept) {
        if (range.begin < range.end)
            words.push_back(range.of(letters));
    }
    return words;
}

template <class Test>
Words splitAt(const Letters& letters, const Test& test, Behavior behavior)
{
    Ranges matches;
    for (size_t at = 0; at < letters.size(); ++at) {
        if (test(letters[at].code))
            matches.push_back({at, at + 1});
    }
    return split(letters, matches, behavior);
}

PreTokenizer splittingAt(bool (*test)(char32_t), Behavior behavior)
{
    return [=](const Letters& letters) { return splitAt(letters, test, behavior); };
}

/// Cuts at whitespace, and then cuts each part again.
PreTokenizer betweenSpaces(const PreTokenizer& cut)
{
    return [=](const Letters& letters) {
        Words words;
        for (const Letters& part : splitAt(letters, isWhitespace, Behavior::Removed))
            std::ranges::move(cut(part), std::back_inserter(words));
        return words;
    };
}

bool isNumber(char32_t code)
{
    return QChar::isNumber(code);
}

bool isPunctuation(char32_t code)
{
    if (code < 0x7F)
        return code > U' ' && !QChar::isLetterOrNumber(code);
    const QChar::Category category = categoryInUnicode8(code);
    return category >= QChar::Punctuation_Connector && category <= QChar::Punctuation_Other;
}

Letters asByteSymbols(const Letters& word)
{
    Letters symbols;
    for (const Letter& letter : word) {
        if (letter.code < 0x80) {
            symbols.push_back(letter.as(symbolOfByte(letter.code)));
            continue;
        }
        for (const char byte : stringOf(letter.code).toUtf8())
            symbols.push_back(letter.as(symbolOfByte(byte)));
    }
    return symbols;
}

PreTokenizer byteLevel(bool prefixSpace, bool cutsWords)
{
    // GPT-2's rule: an English contraction; letters, digits or other signs, with one space before; spaces.
    const Pattern pattern(R"('(?:[stmd]|re|ve|ll)| ?(?:\p{L}+|\p{N}+|[^\s\p{L}\p{N}]+)|\s+(?!\S)|\s+)");
    return [=](Letters letters) {
        if (prefixSpace && letters.front().code != U' ')
            letters.insert(letters.begin(), letters.front().as(U' '));
        Words words = cutsWords ? split(letters, pattern.find(letters), Behavior::Isolated) : Words{letters};
        for (Letters& word : words)
            word = asByteSymbols(word);
        return words;
    };
}

PreTokenizer metaspace(const JsonValue& json)
{
    const Letters replacement = lettersOf(json["replacement"].toString());
    if (replacement.size() != 1)
        throw json["replacement"].error(lab::tr("expected one character"));
    enum class Prefix : std::uint8_t { Always, First, Never };
    Prefix prefix = json["add_prefix_space"].toBool(true) ? Prefix::Always : Prefix::Never;
    if (json["prepend_scheme"].exists())
        prefix = static_cast<Prefix>(json["prepend_scheme"].toChoice(std::array{"always", "first", "never"}));

    return [prefix, mark = replacement[0].code, cuts = json["split"].toBool(true)](Letters letters) {
        for (Letter& letter : letters)
            letter.code = letter.code == U' ' ? mark : letter.code;
        const Letter first = letters.front();
        if (first.code != mark && (prefix == Prefix::Always || (prefix == Prefix::First && first.begin == 0)))
            letters.insert(letters.begin(), first.as(mark));
        return splitAt(letters, [&](char32_t code) { return cuts && code == mark; }, Behavior::MergedWithNext);
    };
}

} // namespace

PreTokenizer readPreTokenizer(const JsonValue& json)
{
    const QString type = json["type"].toString();
    const Behavior behavior = json["behavior"].exists()
        ? static_cast<Behavior>(json["behavior"].toChoice(behaviorNames))
        : Behavior::Isolated;
    if (type == "BertPreTokenizer")
        return betweenSpaces(splittingAt(isPunctuation, Behavior::Isolated));
    if (type == "ByteLevel")
        return byteLevel(json["add_prefix_space"].toBool(true), json["use_regex"].toBool(true));
    if (type == "Metaspace")
        return metaspace(json);
    if (type == "WhitespaceSplit")
        return splittingAt(isWhitespace, Behavior::Removed);
    if (type == "Whitespace")
        return betweenSpaces(splittingAt(isWordCharacter, Behavior::Contiguous));
    if (type == "Punctuation")
        return splittingAt(isPunctuation, behavior);
    if (type == "Digits")
        return splittingAt(isNumber,
                           json["individual_digits"].toBool(false) ? Behavior::Isolated : Behavior::Contiguous);
    if (type == "Split") {
        return [behavior, pattern = Pattern::read(json["pattern"]), invert = json["invert"].toBool(false)](
                   const Letters& letters) { return split(letters, pattern.find(letters), behavior, invert); };
    }
    throw json.error(lab::tr("the pre-tokenizer %1 is not supported").arg(inQuotes(type)));
}

} // namespace lab::tokenizing
