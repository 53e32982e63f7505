// The lines under a figure that say where its numbers come from.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

/// "gpt2", "given numbers": without the folder or the owner.
QString modelNameOf(const Scene& scene);
/// The settings that shape a head's numbers: "positions off", "no ÷ √d".
QStringList settingsInWords(const Plan& plan, const HeadId& head);

/// Two lines: the model, the matrix's layer and head, the text and the settings; and the edits. An edit of a hidden
/// matrix is told without its number.
QStringList captionOf(const Plan& plan, Arithmetic arithmetic, const MatrixId& id, const HiddenCells& hidden);

/// Control characters as their pictures, such as "␛": XML, TeX and Python all refuse some of them.
QString withVisibleControls(QString text);

} // namespace lab
