// From the way a vocabulary spells its pieces back to text that people can read.
#pragma once

#include <QString>

#include <optional>

namespace lab::tokenizing {

struct Spelling {
    bool byteSymbols = false;            ///< a character stands for a byte: Ġthe
    bool byteNames = false;              ///< <0xE6> stands for a byte
    QString space;                       ///< what stands for a space: ▁the
    bool leadingSpace = false;           ///< the tokenizer puts a space before the text
    std::optional<QString> continuation; ///< pieces are words unless they begin with this: ##ly

    /// The piece in UTF-8, which may begin or end within a character.
    QByteArray bytesOf(const QString& piece) const;
};

/// Bytes that aren't whole UTF-8 are shown as <0xE6>. So are those of U+FFFD, which would look like a fault.
QString readable(const QByteArray& bytes);

} // namespace lab::tokenizing
