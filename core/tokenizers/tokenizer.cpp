#include "core/tokenizers/tokenizer.h"

#include "core/base/error.h"

#include <QStringList>

namespace lab {

Tokens Tokenizer::encodePair(const QString&, const QString&, int) const
{
    throw Error(tr("This model reads one sentence, and has no place for a second."));
}

Tokens Tokenizer::encodeBare(const QString& text, int limit) const
{
    return encode(text, limit);
}

QString Tokenizer::decode(const QList<int>& ids) const
{
    QStringList words;
    for (const int id : ids)
        words << textOf(id);
    return words.join(u' ');
}

} // namespace lab
