// The classroom tokenizer: a token is a word, a Chinese character, a punctuation mark or a symbol.
#pragma once

#include "core/tokenizers/tokenizer.h"

#include <QHash>
#include <QStringList>

namespace lab {

class WordTokenizer : public Tokenizer {
public:
    explicit WordTokenizer(QStringList vocabulary);

    Tokens encode(const QString& text, int limit) const override;
    QString textOf(int id) const override { return m_words.value(id); }
    int idOf(const QString& piece) const override { return m_ids.value(piece, unknownId); }

    /// The spelling under which a word is looked up: case and the way accents are encoded make no difference.
    static QString keyOf(const QString& word);

private:
    QStringList m_words;
    QHash<QString, int> m_ids;
};

/// Whether two tokens have the same embedding. Words outside the vocabulary share an id, and differ by their key.
bool sameWord(const Token& a, const Token& b);

} // namespace lab
