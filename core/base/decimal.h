// Numbers as people write them: decimal rounding, printing and reading.
#pragma once

#include <QString>
#include <limits>

namespace lab {

/// The shortest decimal that reads back as this float: 0.1f becomes 0.1, not 0.100000001.
double shortestDecimal(float value);

/// Rounds halves away from zero as decimals do (1.0005 gives 1.001), and never gives −0.
double roundDecimal(double value, int decimals);

struct NumberStyle {
    int decimals = 3;
    bool trim = false;      ///< drop trailing zeros, for numbers that were typed
    bool share = false;     ///< what rounds to 0 prints as "<.001", since 0 is kept for excluded cells
    bool fractions = false; ///< a value that wasn't rounded is an equal share on paper, and prints as "1/3"

    bool operator==(const NumberStyle&) const = default;
};

/// Prints with a true minus sign.
QString formatNumber(double value, NumberStyle style);

/// Prints a typed number as it was typed.
QString formatTyped(double value);

/// The shortest text that reads back as this number, in ASCII.
QString everyDigitOf(double value);

/// Reads "−1.5", "0,5", "1/3" or "2e-3". Throws an Error for anything else.
double parseNumberOfAnySize(const QString& text);
/// The same, for a number that goes into a scene: it also throws past the limit on size.
double parseNumber(const QString& text);

/// Throws an Error if a number is past the limit on size.
void checkMagnitude(double value);

/// Code excludes a cell by a score of −inf or of, say, −1e9. Tables and scenes may hold those in scores and masks.
bool isExclusion(double value);
/// What they hold for −inf, which JSON can't write.
constexpr double minusInfinity = std::numeric_limits<float>::lowest();

} // namespace lab
