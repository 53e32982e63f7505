// An explanation without the numbers that are hidden, or that would give a hidden one away.
#pragma once

#include "core/explanation/explanation.h"

namespace lab {

Explanation veiled(Explanation explanation, const Cell& cell, const Veil& veil);

} // namespace lab
