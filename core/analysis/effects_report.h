// What `effects` prints: labelled tables, or JSON.
#pragma once

#include "core/analysis/effects.h"

namespace lab {

/// With a sign: "+0.25", "−1.30", but "0.00".
QString effectText(double effect, int decimals);

/// Measures every head of every stack.
QByteArray headEffectsReport(const Trace& trace, EffectTarget target, bool json);
/// Measures one row of a head's mask: by default the one that the prediction is made from, or else the last.
QByteArray cellEffectsReport(const Trace& trace, const HeadId& head, std::optional<int> row, EffectTarget target,
                             bool json);

} // namespace lab
