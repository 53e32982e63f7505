// Puts the engine's numbers into a lesson's text.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// Fills in what stands in braces:
///   {shares[0,1]}  a cell; {totals} is the first one    {output[0]}  a row, as (1.420, 0.580)
///   {shape q}      4×6                                  {token 1}    the text's second token
///   {top}          the likeliest token                  {top %}      and its probability
/// A hidden number becomes "?". Braces that name nothing in the scene stay as they are.
QString filledIn(const QString& text, const Sheet& sheet, const HiddenCells& hidden = {});
/// The text with "…" for each of those, until the numbers are known.
QString withBlanks(const QString& text);
/// What stands for a cell in a text.
QString placeholderFor(const Cell& cell);

} // namespace lab
