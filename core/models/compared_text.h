// The compared text: its plan, and where it parts from the text.
#pragma once

#include "core/engine/plan.h"

namespace lab {

/// The tokens of `a` that lie between the start and the end that it shares with `b`.
Span differingTokens(const Tokens& a, const Tokens& b);
/// "They part at token 9: “John” against “Mary”."
QString whereTheyPart(const Plan& plan, const Plan& compared);

/// The scene with the compared text in place of its own, and with no edits. Throws an Error that says where they part,
/// unless both have as many tokens.
PlanPtr prepareCompared(const Plan& plan);

} // namespace lab
