#include "core/tokenizers/normalizers.h"

#include "core/base/json.h"
#include "core/tokenizers/charsmap.h"
#include "core/tokenizers/pattern.h"

#include <algorithm>
#include <map>

namespace lab::tokenizing {
namespace {

/// The reference's tables of normal forms end at Unicode 9.
bool hasNormalForms(char32_t code)
{
    return code >= 0xA0 && QChar::unicodeVersion(code) <= QChar::Unicode_9_0;
}

int combiningClassOf(const Letter& letter)
{
    return hasNormalForms(letter.code) ? QChar::combiningClass(letter.code) : 0;
}

void appendAs(Letters& letters, const Letter& source, const QString& text)
{
    for (const Letter& letter : lettersOf(text))
        letters.push_back(source.as(letter.code));
}

Letters decomposed(const Letters& letters, QString::NormalizationForm form)
{
    Letters result;
    for (const Letter& letter : letters) {
        if (hasNormalForms(letter.code) && QChar::decompositionTag(letter.code) != QChar::NoDecomposition)
            appendAs(result, letter, stringOf(letter.code).normalized(form));
        else
            result.push_back(letter);
    }
    // Each run of marks is put in order. Their places stay, so that places never run backwards.
    for (auto at = result.begin(); at != result.end();) {
        const auto end = std::find_if_not(at, result.end(), combiningClassOf);
        std::multimap<int, char32_t> marks; // keeps equals in their order
        for (const Letter& mark : std::span(at, end))
            marks.emplace(combiningClassOf(mark), mark.code);
        for (const auto& [rank, code] : marks)
            (at++)->code = code;
        if (marks.empty())
            ++at;
    }
    return result;
}

Letters composed(const Letters& parts)
{
    Letters result;
    std::optional<size_t> base;
    for (const Letter& letter : parts) {
        const int rank = combiningClassOf(letter);
        if (base && hasNormalForms(letter.code)
            && (*base + 1 == result.size() || combiningClassOf(result.back()) < rank)) {
            const QString pair = stringOf(result[*base].code) + stringOf(letter.code);
            if (const Letters joined = lettersOf(pair.normalized(QString::NormalizationForm_C)); joined.size() == 1) {
                result[*base].code = joined[0].code;
                continue;
            }
        }
        if (rank == 0)
            base = result.size();
        result.push_back(letter);
    }
    return result;
}

/// Letter by letter, so that a final sigma is like any other.
Letters lowercased(const Letters& letters)
{
    Letters result;
    for (const Letter& letter : letters) {
        if (letter.code == U'İ')
            appendAs(result, letter, QStringLiteral("i\u0307"));
        else
            result.push_back(letter.as(QChar::toLower(letter.code)));
    }
    return result;
}

bool isChinese(char32_t code)
{
    // BERT's own list, which leaves out 2B820 to 2B91F.
    static constexpr auto blocks = std::to_array<std::pair<char32_t, char32_t>>({{0x3400, 0x4DBF},
                                                                                 {0x4E00, 0x9FFF},
                                                                                 {0xF900, 0xFAFF},
                                                                                 {0x20000, 0x2A6DF},
                                                                                 {0x2A700, 0x2B81F},
                                                                                 {0x2B920, 0x2CEAF},
                                                                                 {0x2F800, 0x2FA1F}});
    return std::ranges::any_of(blocks, [&](const auto& block) { return code >= block.first && code <= block.second; });
}

bool isUnprintable(char32_t code)
{
    if (code == U'\t' || code == U'\n' || code == U'\r')
        return false;
    const QChar::Category category = categoryInUnicode8(code);
    return code == 0xFFFD || category == QChar::Other_Control || category == QChar::Other_Format
        || category == QChar::Other_PrivateUse;
}

Letters withoutMarks(Letters letters)
{
    std::erase_if(letters,
                  [](const Letter& letter) { return categoryInUnicode8(letter.code) == QChar::Mark_NonSpacing; });
    return letters;
}

Normalizer replacing(const Pattern& pattern, const QString& content)
{
    return [=](const Letters& letters) {
        Letters result;
        size_t done = 0;
        for (const Range& match : letters.empty() ? Ranges() : pattern.find(letters)) {
            result.insert(result.end(), letters.data() + done, letters.data() + match.begin);
            appendAs(result, letters[std::max<size_t>(match.end, 1) - 1], content);
            done = match.end;
        }
        result.insert(result.end(), letters.data() + done, letters.data() + letters.size());
        return result;
    };
}

Normalizer stripping(bool left, bool right)
{
    return [=](const Letters& letters) {
        Range kept{0, letters.size()};
        while (left && kept.begin < kept.end && isWhitespace(letters[kept.begin].code))
            ++kept.begin;
        while (right && kept.begin < kept.end && isWhitespace(letters[kept.end - 1].code))
            --kept.end;
        return kept.of(letters);
    };
}

Normalizer prepending(const QString& prefix)
{
    return [=](const Letters& letters) {
        Letters result;
        if (!letters.empty())
            appendAs(result, letters.front(), prefix);
        result.insert(result.end(), letters.begin(), letters.end());
        return result;
    };
}

struct BertSettings {
    bool cleanText = true;
    bool isolateChinese = true;
    bool stripAccents = true;
    bool lowercase = true;
};

Normalizer bertNormalizer(BertSettings settings)
{
    return [=](const Letters& letters) {
        Letters result;
        for (const Letter& letter : letters) {
            if (settings.cleanText && isUnprintable(letter.code))
                continue;
            if (settings.isolateChinese && isChinese(letter.code))
                result.insert(result.end(), {letter.as(U' '), letter, letter.as(U' ')});
            else
                result.push_back(settings.cleanText && isWhitespace(letter.code) ? letter.as(U' ') : letter);
        }
        if (settings.stripAccents)
            result = withoutMarks(decomposed(result, QString::NormalizationForm_D));
        return settings.lowercase ? lowercased(result) : result;
    };
}

} // namespace

Normalizer readNormalizer(const JsonValue& json)
{
    const QString type = json["type"].toString();
    if (type == "BertNormalizer") {
        const bool lowercase = json["lowercase"].toBool(true);
        return bertNormalizer({.cleanText = json["clean_text"].toBool(true),
                               .isolateChinese = json["handle_chinese_chars"].toBool(true),
                               .stripAccents = json["strip_accents"].toBool(lowercase),
                               .lowercase = lowercase});
    }
    const auto form = type.startsWith("NFK") ? QString::NormalizationForm_KD : QString::NormalizationForm_D;
    if (type == "NFD" || type == "NFKD")
        return [form](const Letters& letters) { return decomposed(letters, form); };
    if (type == "NFC" || type == "NFKC")
        return [form](const Letters& letters) { return composed(decomposed(letters, form)); };
    if (type == "Lowercase")
        return lowercased;
    if (type == "Replace")
        return replacing(Pattern::read(json["pattern"]), json["content"].toString());
    if (type == "Strip")
        return stripping(json["strip_left"].toBool(), json["strip_right"].toBool());
    if (type == "Prepend")
        return prepending(json["prepend"].toString());
    if (type == "Precompiled") {
        const JsonValue table = json["precompiled_charsmap"];
        return within(table.path(), [base64 = table.toString().toLatin1()] { return Charsmap(base64); });
    }
    throw json.error(lab::tr("the normalizer %1 is not supported").arg(inQuotes(type)));
}

} // namespace lab::tokenizing
