// A pocket calculator for the lines that explanations print. It knows nothing of the engine.
#pragma once

#include "core/explanation/explanation.h"

namespace lab::test {

/// Works out text such as "e^(−1.5 − (−2)) ÷ √6". Throws an Error at anything that it can't read.
long double calculate(const QString& text);

/// An equation's left side, with its operands as printed or with all their digits.
QString leftSide(const Equation& equation, bool asPrinted);

/// Checks every equation of an explanation, and returns what is wrong with it, if anything.
QString faultIn(const Sheet& sheet, const Explanation& explanation, bool onPaper);
QString faultIn(const Sheet& sheet, const Cell& cell);

} // namespace lab::test
