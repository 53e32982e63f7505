#include "core/tokenizers/charsmap.h"

#include "core/base/error.h"

#include <QTextBoundaryFinder>
#include <QtEndian>
#include <utility>

namespace lab::tokenizing {
namespace {

constexpr quint32 valueFlag = 0x80000000;
constexpr quint32 leafFlag = 0x100;

quint32 offsetOf(quint32 unit)
{
    return (unit >> 10) << (unit & 0x200 ? 8 : 0);
}

/// A letter with its marks. Each gets its own finder, since Qt 6.4's can cut off a mark long after an emoji.
LetterSpan firstCharacterOf(LetterSpan letters)
{
    if (letters.size() > 1 && letters[0].code == U'\r' && letters[1].code == U'\n') // Qt parts them before Thai
        return letters.first(2);
    if (letters.size() == 1 || letters[0].code < U' ' || (letters[0].code < 0x300 && letters[1].code < 0x300))
        return letters.first(1);
    for (size_t window = 4;; window *= 2) {
        const QString text = stringOf(letters.first(std::min(window, letters.size())));
        const qsizetype end = QTextBoundaryFinder(QTextBoundaryFinder::Grapheme, text).toNextBoundary();
        if (end < text.size() || window >= letters.size())
            return letters.first(lettersOf(text.first(std::max<qsizetype>(end, 1))).size());
    }
}

} // namespace

Charsmap::Charsmap(const QByteArray& base64)
{
    const auto damaged = [] { return Error(tr("the table of characters is damaged")); };
    const QByteArray bytes = QByteArray::fromBase64(base64, QByteArray::AbortOnBase64DecodingErrors);
    const qint64 trieBytes = bytes.size() < 4 ? 0 : qFromLittleEndian<quint32>(bytes.constData());
    if (trieBytes == 0 || trieBytes % 4 != 0 || trieBytes >= bytes.size() - 4 || !bytes.endsWith('\0'))
        throw damaged();
    m_units.resize(trieBytes / 4);
    qFromLittleEndian<quint32>(bytes.constData() + 4, trieBytes / 4, m_units.data());
    m_replacements = bytes.sliced(4 + trieBytes);

    // Every leaf is checked here, so that a look-up can trust it.
    for (size_t at = 0; at < m_units.size(); ++at) {
        if ((m_units[at] & (valueFlag | leafFlag)) != leafFlag)
            continue;
        const size_t leaf = at ^ offsetOf(m_units[at]);
        if (leaf >= m_units.size() || std::cmp_greater_equal(m_units[leaf] & ~valueFlag, m_replacements.size()))
            throw damaged();
    }
}

std::optional<QString> Charsmap::replacementOf(const QByteArray& utf8) const
{
    size_t at = offsetOf(m_units[0]);
    for (const char character : utf8) {
        const auto byte = static_cast<uchar>(character);
        at ^= byte;
        if (byte == 0 || at >= m_units.size() || (m_units[at] & (valueFlag | 0xFF)) != byte)
            break;
        const quint32 unit = m_units[at];
        at ^= offsetOf(unit);
        if (unit & leafFlag)
            return QString::fromUtf8(m_replacements.constData() + (m_units[at] & ~valueFlag));
    }
    return std::nullopt;
}

bool Charsmap::replace(LetterSpan letters, Letters& result) const
{
    // The reference looks up a whole character only if it has fewer than 6 bytes.
    const QByteArray utf8 = stringOf(letters).toUtf8();
    const std::optional<QString> replacement = utf8.size() < 6 ? replacementOf(utf8) : std::nullopt;
    if (!replacement)
        return false;
    size_t index = 0;
    for (const Letter& letter : lettersOf(*replacement))
        result.push_back(letters[std::min(index++, letters.size() - 1)].as(letter.code));
    return true;
}

Letters Charsmap::operator()(const Letters& letters) const
{
    Letters result;
    result.reserve(letters.size());
    for (LetterSpan rest = letters; !rest.empty();) {
        const LetterSpan character = firstCharacterOf(rest);
        rest = rest.subspan(character.size());
        if (character.size() > 1 && replace(character, result))
            continue;
        for (const Letter& letter : character) {
            if (!replace({&letter, 1}, result))
                result.push_back(letter);
        }
    }
    return result;
}

} // namespace lab::tokenizing
