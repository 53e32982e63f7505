#include "core/tokenizers/pattern.h"

#include "core/base/json.h"

namespace lab::tokenizing {
namespace {

Error unsupported(const QString& expression)
{
    return Error(lab::tr("the regular expression %1 is not supported").arg(inQuotes(expression)));
}

/// The files are written for Oniguruma. PCRE counts U+180E as a space, and reads \h and sets within sets differently.
QString forPcre(const QString& expression)
{
    const QString spaces = R"(\t-\r\x{85}\p{Z})";
    QString result;
    bool inSet = false;
    for (qsizetype at = 0; at < expression.size(); ++at) {
        const QString two = expression.mid(at, 2);
        if (two == "\\h" || two == "\\H" || (inSet && (two[0] == u'[' || two == "&&")))
            throw unsupported(expression);
        if (two[0] != u'\\') {
            inSet = two[0] == u'[' || (inSet && two[0] != u']');
            result += two[0];
            continue;
        }
        ++at;
        if (two == "\\s")
            result += inSet ? spaces : u'[' + spaces + u']';
        else if (two == "\\w")
            result += inSet ? R"(\w\p{M}\p{Pc})" : R"([\w\p{M}\p{Pc}])";
        else
            result += two == "\\S" && !inSet ? "[^" + spaces + u']' : two;
    }
    return result;
}

} // namespace

Pattern::Pattern(const QString& expression)
    : m_expression(forPcre(expression),
                   QRegularExpression::UseUnicodePropertiesOption | QRegularExpression::MultilineOption)
{
    if (expression.isEmpty() || !m_expression.isValid())
        throw unsupported(expression);
}

Pattern Pattern::read(const JsonValue& json)
{
    const QString expression
        = json["Regex"].exists() ? json["Regex"].toString() : QRegularExpression::escape(json["String"].toString());
    return within(json.path(), [&] { return Pattern(expression); });
}

Ranges Pattern::find(LetterSpan letters) const
{
    const QString text = stringOf(letters);
    size_t letter = 0;
    qsizetype unit = 0;
    const auto letterAt = [&](qsizetype target) {
        while (unit < target)
            unit += QChar::requiresSurrogates(letters[letter++].code) ? 2 : 1;
        return letter;
    };

    Ranges found;
    for (qsizetype from = 0; from <= text.size();) {
        const QRegularExpressionMatch match = m_expression.match(text, from, QRegularExpression::NormalMatch,
                                                                 QRegularExpression::DontCheckSubjectStringMatchOption);
        if (!match.isValid())
            throw Error(tr("the tokenizer’s regular expression can’t cope with this text"));
        if (!match.hasMatch())
            break;
        const Range range{letterAt(match.capturedStart()), letterAt(match.capturedEnd())};
        if (range.begin < range.end || found.empty() || found.back().end < range.begin)
            found.push_back(range);
        from = match.capturedEnd();
        if (range.begin == range.end)
            from += from < text.size() && text[from].isHighSurrogate() ? 2 : 1;
    }
    return found;
}

} // namespace lab::tokenizing
