#include "core/tokenizers/subwords.h"

#include <algorithm>
#include <queue>

namespace lab::tokenizing {
namespace {

class BytePairCutter {
public:
    BytePairCutter(const Vocabulary& vocabulary, const BytePairSettings& settings)
        : m_vocabulary(vocabulary)
        , m_unknown(settings.unknown)
        , m_fuseUnknown(settings.fuseUnknown)
        , m_byteFallback(settings.byteFallback)
        , m_wholeWords(settings.wholeWords)
    {
        m_merges.reserve(std::ssize(settings.merges));
        int rank = 0;
        for (const auto& [left, right] : settings.merges) {
            const quint64 key = keyOf(vocabulary.require(left), vocabulary.require(right));
            m_merges.insert(key, {rank++, vocabulary.require(left + right)});
        }
    }

    void operator()(LetterSpan word, Tokens& tokens) const
    {
        if (const int id = m_wholeWords ? m_vocabulary.idOf(stringOf(word)) : unknownId; id != unknownId) {
            tokens << tokenOf(id, word);
            return;
        }
        std::vector<Symbol> symbols = symbolsOf(word);
        merge(symbols);
        for (const Symbol& symbol : symbols) {
            if (symbol.id != unknownId)
                tokens.append({.id = symbol.id, .begin = symbol.begin, .end = symbol.end});
        }
    }

private:
    struct Merge {
        int rank = -1;
        int id = unknownId;
    };

    /// In a linked list. One that was merged into its left neighbour has no id.
    struct Symbol {
        int id = unknownId;
        int begin = 0;
        int end = 0;
        int previous = -1;
        int next = -1;
    };

    static quint64 keyOf(quint32 left, quint32 right) { return static_cast<quint64>(left) << 32 | right; }

    /// Empty unless every byte has a token.
    QList<int> byteIdsOf(const QString& character) const
    {
        QList<int> ids;
        for (const char byte : m_byteFallback ? character.toUtf8() : QByteArray())
            ids << m_vocabulary.idOf(nameOfByte(byte));
        return ids.contains(unknownId) ? QList<int>() : ids;
    }

    std::vector<Symbol> symbolsOf(LetterSpan word) const
    {
        std::vector<Symbol> symbols;
        bool afterUnknown = false;
        for (const Letter& letter : word) {
            const QString character = stringOf(letter.code);
            const int id = m_vocabulary.idOf(character);
            const QList<int> ids = id == unknownId ? byteIdsOf(character) : QList<int>{id};
            for (const int each : ids)
                symbols.push_back({each, letter.begin, letter.end});
            if (ids.isEmpty() && m_unknown != unknownId) {
                if (afterUnknown && m_fuseUnknown)
                    symbols.back().end = letter.end;
                else
                    symbols.push_back({m_unknown, letter.begin, letter.end});
            }
            afterUnknown = ids.isEmpty();
        }
        for (int at = 1; at < std::ssize(symbols); ++at) {
            symbols[at].previous = at - 1;
            symbols[at - 1].next = at;
        }
        return symbols;
    }

    /// The lowest rank first, and the leftmost of equals. A heap keeps a long word at n log n.
    void merge(std::vector<Symbol>& symbols) const
    {
        using Candidate = std::pair<int, int>; // the rank, and the left symbol
        std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> candidates;
        const auto mergeAt = [&](int at) {
            return at < 0 || symbols[at].next < 0 ? Merge()
                                                  : m_merges.value(keyOf(symbols[at].id, symbols[symbols[at].next].id));
        };
        const auto offer = [&](int at) {
            if (const int rank = mergeAt(at).rank; rank >= 0)
                candidates.emplace(rank, at);
        };
        for (int at = 0; at < std::ssize(symbols); ++at)
            offer(at);

        while (!candidates.empty()) {
            const auto [rank, at] = candidates.top();
            candidates.pop();
            const Merge current = mergeAt(at);
            if (current.rank != rank) // one of the two has changed since
                continue;
            Symbol& left = symbols[at];
            const Symbol right = std::exchange(symbols[left.next], {});
            left = {current.id, left.begin, right.end, left.previous, right.next};
            if (left.next >= 0)
                symbols[left.next].previous = at;
            offer(left.previous);
            offer(at);
        }
    }

    Vocabulary m_vocabulary;
    QHash<quint64, Merge> m_merges;
    int m_unknown;
    bool m_fuseUnknown;
    bool m_byteFallback;
    bool m_wholeWords;
};

/// Of the pieces that begin with `prefix`, without it.
PieceTrie trieOf(const Vocabulary& vocabulary, const QString& prefix = {})
{
    PieceTrie trie;
    for (int id = 0; id < vocabulary.size(); ++id) {
        if (const QString piece = vocabulary.pieceOf(id); piece.size() > prefix.size() && piece.startsWith(prefix))
            trie.add(lettersOf(QStringView(piece).sliced(prefix.size())), id);
    }
    return trie;
}

} // namespace

WordCutter bytePairCutter(const Vocabulary& vocabulary, const BytePairSettings& settings)
{
    return BytePairCutter(vocabulary, settings);
}

WordCutter wordPieceCutter(const Vocabulary& vocabulary, int unknown, const QString& continuation, int longestWord)
{
    return [=, first = trieOf(vocabulary), later = trieOf(vocabulary, continuation)](LetterSpan word, Tokens& tokens) {
        const qsizetype before = tokens.size();
        for (size_t at = 0; at < word.size();) {
            const auto [length, id] = (at == 0 ? first : later).longestPrefix(word.subspan(at));
            if (length == 0 || std::ssize(word) > longestWord) {
                tokens.resize(before);
                tokens << tokenOf(unknown, word);
                return;
            }
            tokens << tokenOf(id, word.subspan(at, length));
            at += length;
        }
    };
}

WordCutter unigramCutter(const Vocabulary& vocabulary, int unknown, const std::vector<double>& scores)
{
    const double unknownScore = std::ranges::min(scores) - 10;
    return [=, trie = trieOf(vocabulary)](LetterSpan word, Tokens& tokens) {
        struct Path {
            double score = 0;
            size_t from = 0; ///< where its last piece begins
            int id = unknownId;
        };
        std::vector<Path> best(word.size() + 1); // by the number of letters covered
        for (size_t at = 0; at < word.size(); ++at) {
            const auto offer = [&](size_t length, int id, double score) {
                if (Path& path = best[at + length]; path.id == unknownId || best[at].score + score > path.score)
                    path = {best[at].score + score, at, id};
            };
            bool known = false;
            trie.forEachPrefix(word.subspan(at), [&](size_t length, int id) {
                known = known || length == 1;
                offer(length, id, scores[id]);
            });
            if (!known)
                offer(1, unknown, unknownScore);
        }

        const qsizetype before = tokens.size();
        for (size_t end = word.size(); end > 0; end = best[end].from) {
            const Path& path = best[end];
            if (path.id == unknown && tokens.size() > before && tokens.last().id == unknown)
                tokens.last().begin = word[path.from].begin;
            else
                tokens << tokenOf(path.id, word.subspan(path.from, end - path.from));
        }
        std::reverse(tokens.begin() + before, tokens.end());
    };
}

} // namespace lab::tokenizing
