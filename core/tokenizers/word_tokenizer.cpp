#include "core/tokenizers/word_tokenizer.h"

#include <QTextBoundaryFinder>

namespace lab {
namespace {

enum class Kind : std::uint8_t { Gap, Letter, Alone };

Kind kindOf(QStringView character)
{
    const char32_t first = character.size() > 1 && character[0].isHighSurrogate()
        ? QChar::surrogateToUcs4(character[0], character[1])
        : char32_t{character[0].unicode()};
    const QChar::Category category = QChar::category(first);
    if (QChar::isSpace(first) || category == QChar::Other_Format || category == QChar::Other_Control)
        return Kind::Gap;
    // Chinese has no spaces between words, and each character carries a meaning.
    return QChar::isLetterOrNumber(first) && QChar::script(first) != QChar::Script_Han ? Kind::Letter : Kind::Alone;
}

} // namespace

WordTokenizer::WordTokenizer(QStringList vocabulary) : m_words(std::move(vocabulary))
{
    for (int id = 0; id < m_words.size(); ++id)
        m_ids.insert(m_words[id], id);
}

Tokens WordTokenizer::encode(const QString& text, int limit) const
{
    Tokens tokens;
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text);
    Kind previous = Kind::Gap;
    for (int begin = 0; begin < text.size() && tokens.size() <= limit;) {
        const int end = static_cast<int>(characters.toNextBoundary());
        const Kind kind = kindOf(QStringView(text).sliced(begin, end - begin));
        if (kind == Kind::Letter && previous == Kind::Letter)
            tokens.last().end = end;
        else if (kind != Kind::Gap)
            tokens.append({.begin = begin, .end = end});
        previous = kind;
        begin = end;
    }
    for (Token& token : tokens) {
        token.text = text.sliced(token.begin, token.end - token.begin);
        token.id = idOf(keyOf(token.text));
    }
    return tokens;
}

QString WordTokenizer::keyOf(const QString& word)
{
    return word.toCaseFolded().normalized(QString::NormalizationForm_C);
}

bool sameWord(const Token& a, const Token& b)
{
    return a.id == b.id
        && (a.id != unknownId || a.text == b.text || WordTokenizer::keyOf(a.text) == WordTokenizer::keyOf(b.text));
}

} // namespace lab
