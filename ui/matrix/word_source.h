// The shares by whole words, as a matrix view shows them.
#pragma once

#include "core/explanation/whole_words.h"
#include "ui/matrix/source.h"

namespace lab {

/// The words or the tokens of an axis, as the view asks.
Words wordsInView(const Snapshot& snapshot, Axis tokens);
/// Whether Whole words is on, or would join any tokens.
bool offersWholeWords(const Snapshot& snapshot);

/// The same as `sharesSource` while Whole words is off.
Source sharesByWordsIfAsked(const Snapshot& snapshot);
/// Its labels carry positions where they are `unique`.
Figure figureByWords(const Snapshot& snapshot, const Source& source, bool unique = false);

} // namespace lab
