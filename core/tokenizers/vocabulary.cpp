#include "core/tokenizers/vocabulary.h"

#include "core/base/error.h"

namespace lab::tokenizing {

void Vocabulary::add(const QString& piece, int id)
{
    if (id < 0 || id > largestId)
        throw Error(tr("the id of %1 must be a whole number from 0 to %2").arg(inQuotes(piece), num(largestId)));
    if (id >= m_pieces.size())
        m_pieces.resize(id + 1);
    if (!m_pieces[id].isEmpty() && m_pieces[id] != piece)
        throw Error(tr("%1 and %2 both have the id %3").arg(inQuotes(m_pieces[id]), inQuotes(piece), num(id)));
    m_pieces[id] = piece;
    m_ids.insert(Key(piece), id);
}

int Vocabulary::require(const QString& piece) const
{
    const int id = idOf(piece);
    if (id == unknownId)
        throw Error(tr("%1 is not in the vocabulary").arg(inQuotes(piece)));
    return id;
}

void PieceTrie::add(LetterSpan piece, int value)
{
    int node = 0;
    for (const Letter& letter : piece) {
        int& child = m_children[keyOf(node, letter.code)];
        if (child == 0) {
            child = static_cast<int>(m_values.size());
            m_values.push_back(-1);
        }
        node = child;
    }
    m_values[node] = value;
}

std::pair<size_t, int> PieceTrie::longestPrefix(LetterSpan text) const
{
    std::pair<size_t, int> longest(0, -1);
    forEachPrefix(text, [&](size_t length, int value) { longest = {length, value}; });
    return longest;
}

} // namespace lab::tokenizing
