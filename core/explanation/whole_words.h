// Shares by whole words: a word's columns are added, and its rows averaged.
#pragma once

#include "core/base/span.h"
#include "core/explanation/sheet.h"

namespace lab {

struct Word {
    Span tokens;
    QString text;  ///< as it was typed
    QString label; ///< with spaces and bytes made visible
};

using Words = QList<Word>;

/// Words are what white space separates, less the punctuation at their ends. Each token of that punctuation stands
/// alone, as does each added token and each label of given numbers.
Words wholeWordsOf(const Plan& plan, Axis tokens);
/// Each token as a word of its own.
Words tokensAsWords(const Plan& plan, Axis tokens);
/// The first `count` tokens, which are a chat's system turn, as one word.
Words withSystemTurnFolded(Words words, int count);
/// The index of the word that holds a token.
int wordWith(const Words& words, int token);
/// A word that occurs twice carries the position of its first token: "the (7)".
QStringList uniqueLabelsOf(const Words& words);

/// On paper, the sums and means of rounded shares are rounded in their turn.
Grid sharesByWords(const Grid& shares, const Words& rows, const Words& cols, Arithmetic arithmetic);
/// 1 where any cell of the two words isn't 0, for masks and the like. Null stays null.
Grid anyByWords(const Grid& flags, const Words& rows, const Words& cols);

} // namespace lab
