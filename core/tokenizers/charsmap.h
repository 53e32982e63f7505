// SentencePiece's table of replacements, which tokenizer.json calls the Precompiled normalizer.
#pragma once

#include "core/tokenizers/letters.h"

#include <QByteArray>
#include <QCoreApplication>

#include <optional>

namespace lab::tokenizing {

class Charsmap {
    Q_DECLARE_TR_FUNCTIONS(lab::tokenizing::Charsmap)

public:
    /// The size of a double-array trie, the trie, then the replacements. Throws an Error if it is damaged.
    explicit Charsmap(const QByteArray& base64);

    Letters operator()(const Letters& letters) const;

private:
    /// What replaces the shortest prefix that is in the table.
    std::optional<QString> replacementOf(const QByteArray& utf8) const;
    bool replace(LetterSpan letters, Letters& result) const;

    std::vector<quint32> m_units;
    QByteArray m_replacements; ///< each ends in a NUL
};

} // namespace lab::tokenizing
