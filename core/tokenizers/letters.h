// Text as code points that remember where they came from, however a tokenizer rewrites them.
#pragma once

#include <QString>

#include <span>
#include <vector>

namespace lab::tokenizing {

struct Letter {
    char32_t code = 0;
    int begin = 0; ///< in UTF-16 units of the original text
    int end = 0;

    Letter as(char32_t other) const { return {other, begin, end}; }
};

using Letters = std::vector<Letter>;
using LetterSpan = std::span<const Letter>;

/// Half of a surrogate pair becomes U+FFFD.
Letters lettersOf(QStringView text);
QString stringOf(LetterSpan letters);
QString stringOf(char32_t code);

/// Unicode's White_Space.
bool isWhitespace(char32_t code);
/// What \w matches.
bool isWordCharacter(char32_t code);
/// The `tokenizers` library classifies marks, controls and punctuation by Unicode 8, so later ones are unassigned.
QChar::Category categoryInUnicode8(char32_t code);

/// The printable character that stands for a byte in a byte-level vocabulary: Ġ for a space.
char32_t symbolOfByte(uchar byte);
/// -1 if it stands for none.
int byteOfSymbol(char32_t symbol);
/// "<0x0A>".
QString nameOfByte(uchar byte);

} // namespace lab::tokenizing
