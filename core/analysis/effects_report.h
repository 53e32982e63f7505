// What `effects` prints: labelled tables, or JSON.
#pragma once

#include "core/analysis/effects.h"

namespace lab {

/// With a sign: "+0.25", "−1.30", but "0.00".
QString effectText(double effect, int decimals);

/// "layer 0", "layer 1", …
QStringList layerLabels(Index count);
QStringList headLabels(Index count);
/// Signed numbers under a title.
QString layersTable(const QString& title, const QStringList& rowLabels, const QStringList& colLabels,
                    const Table& numbers);
/// A token or a label, with its id.
QByteArray outcomeJson(const Plan& plan, int id);

/// Measures every head of every stack.
QByteArray headEffectsReport(const Trace& trace, EffectTarget target, bool json);
/// Measures one row of a head's mask: by default the one that the prediction is made from, or else the last.
QByteArray cellEffectsReport(const Trace& trace, const HeadId& head, std::optional<int> row, EffectTarget target,
                             bool json);

} // namespace lab
