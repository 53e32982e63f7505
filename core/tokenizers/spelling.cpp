#include "core/tokenizers/spelling.h"

#include "core/tokenizers/letters.h"

#include <bit>

namespace lab::tokenizing {

QByteArray Spelling::bytesOf(const QString& piece) const
{
    if (byteNames && piece.size() == 6) {
        if (const uchar byte = piece.sliced(3, 2).toUInt(nullptr, 16); piece == nameOfByte(byte))
            return {1, static_cast<char>(byte)};
    }
    if (!byteSymbols)
        return (space.isEmpty() ? piece : QString(piece).replace(space, " ")).toUtf8();
    QByteArray bytes;
    for (const QChar symbol : piece) {
        const int byte = byteOfSymbol(symbol.unicode());
        if (byte < 0)
            return piece.toUtf8();
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

QString readable(const QByteArray& bytes)
{
    QString text;
    for (qsizetype at = 0; at < bytes.size();) {
        const auto first = static_cast<uchar>(bytes[at]);
        const int length = std::max(std::countl_one(first), 1);
        // The dot keeps the decoder from dropping a byte-order mark.
        const QString character = QString::fromUtf8('.' + bytes.mid(at, length)).sliced(1);
        const bool whole = !character.isEmpty() && !character.contains(QChar::ReplacementCharacter);
        text += whole ? character : nameOfByte(first);
        at += whole ? length : 1;
    }
    return text;
}

} // namespace lab::tokenizing
