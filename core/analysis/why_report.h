// The answer to "why?" as labelled tables, for the command line and for exports, and as JSON.
#pragma once

#include "core/analysis/pairs.h"
#include "core/files/table_writers.h"

namespace lab {

/// "“␣Mary” and not “␣John”"
QString contrastInWords(const Plan& plan, const Contrast& contrast);

/// Each has a title as its caption. Patches are parts of `gap`.
OutgoingTable wordsTable(const Why& why);
OutgoingTable attributionTable(const Architecture& model, const Attribution& attribution);
OutgoingTable headPatchesTable(const Why& why, double gap);
OutgoingTable tokenPatchesTable(const Why& why, double gap);

QByteArray whyReport(const Why& why, bool json);
QByteArray pairsReport(std::span<const Why> answers, bool json);

} // namespace lab
