#include "core/tokenizers/letters.h"

namespace lab::tokenizing {

Letters lettersOf(QStringView text)
{
    Letters letters;
    letters.reserve(text.size());
    for (int at = 0; at < text.size(); at = letters.back().end) {
        if (text[at].isHighSurrogate() && at + 1 < text.size() && text[at + 1].isLowSurrogate())
            letters.push_back({QChar::surrogateToUcs4(text[at], text[at + 1]), at, at + 2});
        else
            letters.push_back({text[at].isSurrogate() ? u'\uFFFD' : text[at].unicode(), at, at + 1});
    }
    return letters;
}

QString stringOf(LetterSpan letters)
{
    QString text;
    text.reserve(std::ssize(letters));
    for (const Letter& letter : letters)
        text.append(QStringView(QChar::fromUcs4(letter.code)));
    return text;
}

QString stringOf(char32_t code)
{
    return QStringView(QChar::fromUcs4(code)).toString();
}

bool isWhitespace(char32_t code)
{
    return QChar::isSpace(code);
}

bool isWordCharacter(char32_t code)
{
    const QChar::Category category = QChar::category(code);
    const bool enclosedLetter = (code >= 0x24B6 && code <= 0x24E9) || (code >= 0x1F130 && code <= 0x1F149)
        || (code >= 0x1F150 && code <= 0x1F169) || (code >= 0x1F170 && code <= 0x1F189);
    return QChar::isLetter(code) || QChar::isMark(code) || category == QChar::Number_DecimalDigit
        || category == QChar::Number_Letter || category == QChar::Punctuation_Connector || enclosedLetter
        || code == 0x200C || code == 0x200D;
}

QChar::Category categoryInUnicode8(char32_t code)
{
    switch (code) { // those that have changed category since
    case 0x166D:
    case 0x111C9: return QChar::Punctuation_Other;
    case 0x1734:
    case 0x1171E: return QChar::Mark_NonSpacing;
    case 0x1885:
    case 0x1886: return QChar::Letter_Other;
    case 0xA9BD: return QChar::Mark_SpacingCombining;
    default: return QChar::unicodeVersion(code) > QChar::Unicode_8_0 ? QChar::Other_NotAssigned : QChar::category(code);
    }
}

char32_t symbolOfByte(uchar byte)
{
    if (byte <= 0x20)
        return 0x100 + byte;
    if (byte >= 0x7F && byte <= 0xA0)
        return 0x121 + (byte - 0x7F);
    return byte == 0xAD ? 0x143 : byte;
}

int byteOfSymbol(char32_t symbol)
{
    const int code = static_cast<int>(symbol);
    if (code < 0x100)
        return symbolOfByte(code) == symbol ? code : -1;
    if (code <= 0x120)
        return code - 0x100;
    if (code <= 0x142)
        return code - 0x121 + 0x7F;
    return code == 0x143 ? 0xAD : -1;
}

QString nameOfByte(uchar byte)
{
    return "<0x" + QString::number(byte, 16).toUpper().rightJustified(2, u'0') + u'>';
}

} // namespace lab::tokenizing
