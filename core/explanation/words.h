// Rows, columns, cells and edits, in words.
#pragma once

#include "core/engine/plan.h"

namespace lab {

/// "1st", "2nd": how given numbers head their coordinates.
QString ordinal(int number);
/// A token as a label: spaces and line breaks are made visible.
QString labelOf(const QString& tokenText);
/// A token that holds only some bytes of a character is shown with that character: "猫 ‹E7 8C›".
QString labelOf(const Token& token, const QString& text);
/// What heads a row or a column. A word's leading space is left out.
QString labelAt(const Plan& plan, Axis axis, int index);
/// The same, with the position added to a token that occurs twice: "the (7)".
QString uniqueLabelAt(const Plan& plan, Axis axis, int index);
/// That of each index, or of each token of a text.
QStringList axisLabels(const Plan& plan, Axis axis);
QStringList tokenLabels(const Plan& plan, Stack stack);
/// For use in a sentence: "“the” (7)", "coordinate 2".
QString nameAt(const Plan& plan, Axis axis, int index);

/// "Wq[1, 3]", "Q[the, 2]"
QString cellName(const Plan& plan, const Cell& cell);
/// "layer 2, head 7"; empty where the model has nothing else.
QString placeName(const Plan& plan, const MatrixId& id);
/// "√6", "√64 × 3"; empty if the dots aren't divided.
QString divisorText(const Architecture& model, int layer);
/// Why a cell outside a sliding window is excluded.
QString windowNote(const Architecture& model);
/// For a text in which an encoder has nothing to guess.
QString maskAdvice(const Model& model);

/// "“the” may not read from “code”"
QString describe(const Plan& plan, const Edit& edit);

} // namespace lab
