#include "core/tokenizers/tokenizer.h"

#include <QStringList>

namespace lab {

Tokens Tokenizer::encodePair(const QString& first, const QString& second, int limit) const
{
    Tokens tokens = encodeBare(first, limit);
    for (Token& token : encodeBare(second, limit)) {
        token.type = 1;
        tokens << token;
    }
    return tokens;
}

Tokens Tokenizer::encodeBare(const QString& text, int limit) const
{
    return encode(text, limit);
}

int Tokenizer::idOf(const QString& piece) const
{
    for (int id = 0, count = size(); id < count; ++id) {
        if (textOf(id) == piece)
            return id;
    }
    return unknownId;
}

QString Tokenizer::decode(const QList<int>& ids) const
{
    QStringList words;
    for (const int id : ids)
        words << textOf(id);
    return words.join(u' ');
}

int Tokenizer::size() const
{
    int count = 0;
    while (!textOf(count).isEmpty())
        ++count;
    return count;
}

} // namespace lab
