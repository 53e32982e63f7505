// Puts the engine's numbers into a lesson's text.
#pragma once

#include "core/teaching/lesson.h"

namespace lab {

/// Fills in what stands in braces:
///   {shares[0,1]}  a cell; {totals} is the first one    {output[0]}  a row, as (1.420, 0.580)
///   {shape q}      4×6                                  {token 1}    the text's second token
///   {top}          the likeliest token                  {top %}      and its probability
///   {cache_tokens} the length that the Cache page asks about
/// A hidden number becomes "?". Braces that name nothing in the scene stay as they are. In `markdown`, what is filled
/// in is escaped.
QString filledIn(const QString& text, const Sheet& sheet, const HiddenCells& hidden = {}, bool markdown = false);
/// Markdown that shows the text as it is.
QString escapedForMarkdown(QString text);
/// The text with "…" for each of those, until the numbers are known.
QString withBlanks(const QString& text);
/// The numbers that a question asks for, as its step shows them: "0.731, 0.269".
QString rightNumbers(const Question& question, const Sheet& sheet, const View& view);
/// What stands for a cell in a text.
QString placeholderFor(const Cell& cell);

} // namespace lab
