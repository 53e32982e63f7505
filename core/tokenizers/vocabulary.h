// The pieces that a pretrained tokenizer knows, by id, by spelling and by prefix.
#pragma once

#include "core/tokenizers/letters.h"
#include "core/tokenizers/tokenizer.h"

#include <QCoreApplication>
#include <QHash>
#include <QStringList>

namespace lab::tokenizing {

/// Eight times the largest vocabularies in use, and small enough that a wrong id can't exhaust the memory.
constexpr int largestId = (1 << 21) - 1;

class Vocabulary {
    Q_DECLARE_TR_FUNCTIONS(lab::tokenizing::Vocabulary)

public:
    /// Throws an Error if the id is out of range or belongs to another piece. A repeated piece gets the later id.
    void add(const QString& piece, int id);
    void reserve(qsizetype count) { m_ids.reserve(count); }

    int idOf(const QString& piece) const { return m_ids.value(Key(piece), unknownId); }
    /// Throws an Error if it is absent.
    int require(const QString& piece) const;
    /// Empty for an id without a piece.
    QString pieceOf(int id) const { return m_pieces.value(id); }
    int size() const { return static_cast<int>(m_pieces.size()); }

private:
    /// With the hash at hand, a look-up passes other pieces without fetching their text from memory.
    struct Key {
        explicit Key(QString text) : hash(qHash(text)), piece(std::move(text)) {}
        bool operator==(const Key&) const = default;
        friend size_t qHash(const Key& key, size_t seed) { return key.hash ^ seed; }

        size_t hash;
        QString piece;
    };

    QHash<Key, int> m_ids;
    QStringList m_pieces;
};

/// Finds all the pieces with which a text begins, in one pass.
class PieceTrie {
public:
    void add(LetterSpan piece, int value);

    /// Calls `found(length, value)` for each, shortest first.
    template <class Found>
    void forEachPrefix(LetterSpan text, const Found& found) const
    {
        int node = 0;
        for (size_t length = 1; length <= text.size(); ++length) {
            node = m_children.value(keyOf(node, text[length - 1].code));
            if (node == 0)
                return;
            if (m_values[node] >= 0)
                found(length, m_values[node]);
        }
    }

    /// The length is 0 if there is none.
    std::pair<size_t, int> longestPrefix(LetterSpan text) const;

private:
    static quint64 keyOf(quint64 node, char32_t code) { return node << 32 | code; }

    QHash<quint64, int> m_children;
    std::vector<int> m_values = {-1}; ///< by node, the root first
};

} // namespace lab::tokenizing
