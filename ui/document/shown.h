// What the Embedding page shows in place of what it can't.
#pragma once

#include "core/engine/plan.h"

namespace lab {

/// A real model's embedding table has tens of thousands of rows.
inline bool showsWholeTable(const Plan& plan)
{
    return plan.architecture().vocabulary <= 512 && plan.architecture().prediction == Prediction::None;
}

/// The head itself, or for cross-attention the decoder's head beside it.
inline HeadId selfAttending(HeadId head)
{
    head.stack = head.stack == Stack::Cross ? Stack::Decoder : head.stack;
    return head;
}

} // namespace lab
