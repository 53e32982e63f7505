// The known mistakes, each worked through with a scene's own numbers.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

enum class Mistake : std::uint8_t {
    KeptOldShares,
    ZeroAsExcluded,
    NoExponentials,
    DividedAgain,
    NotDivided,
    DividedByWidth,
    NormalizedColumn,
    LargestValueOnly,
    AddedValues,
    MixedCoordinates,
    NotShrunk,
    NotSubtracted,
    KeysAlone,
    KeysForEveryHead,
    OneLayer,
};

/// A few words, for a teacher.
QString nameOf(Mistake mistake);

/// One way of making a mistake. Some mistakes have several.
struct Slip {
    Mistake mistake;
    QString advice;              ///< what went wrong and what to do, with no computed number in it
    std::vector<double> answers; ///< one for each cell that was asked
};

/// The slips that can be made on the way to these cells of one matrix, in the sheet's arithmetic. Some may happen to
/// give the right answer.
std::vector<Slip> slipsFor(const Sheet& sheet, const std::vector<Cell>& cells);

} // namespace lab
