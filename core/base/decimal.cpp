#include "core/base/decimal.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <QLocale>
#include <QRegularExpression>

#include <QByteArrayView>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <optional>

namespace lab {
namespace {

constexpr double largestWhole = 1e15; // past this a double has no decimals left

QString withTrueMinus(QString text)
{
    return text.replace(u'-', u'−');
}

double parsePlain(QString text, const QString& whole)
{
    static const QRegularExpression ambiguous(R"(^[+-]?[1-9]\d{0,2},\d{3}$)");
    text = text.trimmed().replace(u'−', u'-');
    if (ambiguous.match(text).hasMatch())
        throw Error(
            tr("%1 could mean two numbers. Write it with a decimal point, or without the comma.").arg(inQuotes(whole)));
    bool ok = false;
    const double value = text.replace(u',', u'.').toDouble(&ok);
    if (!ok || !std::isfinite(value))
        throw Error(tr("%1 is not a number.").arg(inQuotes(whole)));
    return value;
}

constexpr std::array powersOfTen{1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12};

/// Rounds to 6, 7, 8 and 9 digits and takes the first that reads back, which is several times quicker than printing.
/// A float times 10^12 or less is exact in a double. Powers of two are left out: their neighbours aren't equally far.
std::optional<double> shortestByRounding(float value)
{
    const double size = std::abs(value);
    constexpr std::uint32_t mantissa = 0x7fffff;
    if (size < 1e-4 || size >= 1e5 || (std::bit_cast<std::uint32_t>(value) & mantissa) == 0)
        return std::nullopt;
    int decimals = 12; // that give 9 digits
    for (const double bound : {1e-3, 1e-2, 1e-1, 1e0, 1e1, 1e2, 1e3, 1e4})
        decimals -= size >= bound ? 1 : 0;

    std::array<double, 4> rounded{};
    unsigned readsBack = 1U << 3;
    for (int index = 0; index < 4; ++index) {
        const double unit = powersOfTen[decimals - 3 + index];
        rounded[index] = std::rint(size * unit) / unit;
        readsBack |= static_cast<unsigned>(static_cast<float>(rounded[index]) == std::abs(value)) << index;
    }
    return std::copysign(rounded[std::countr_zero(readsBack)], value);
}

} // namespace

double shortestDecimal(float value)
{
    if (const std::optional<double> quick = shortestByRounding(value))
        return *quick;
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific).ptr;
    return QByteArrayView(text.data(), end).toDouble();
}

double roundDecimal(double value, int decimals)
{
    const bool listed = decimals >= 0 && decimals < std::ssize(powersOfTen);
    const double unit = listed ? powersOfTen[decimals] : std::pow(10.0, decimals);
    const double scaled = std::abs(value) * unit;
    if (scaled >= largestWhole)
        return value;
    // A decimal half can land a few bits short in binary. The nudge is larger than that, and smaller than any digit
    // that a sum of products of rounded numbers can have.
    const double nudge = std::min(1e-9 + (scaled * 4e-15), 1e-3);
    const double rounded = std::floor(scaled + 0.5 + nudge) / unit;
    return rounded == 0 ? 0 : std::copysign(rounded, value);
}

QString formatNumber(double value, NumberStyle style)
{
    if (std::abs(value) >= largestWhole)
        return withTrueMinus(QString::number(value, 'e', style.decimals));
    const double rounded = roundDecimal(value, style.decimals);
    if (style.fractions && rounded != value)
        return "1/" + num(std::llround(1 / value));
    if (style.share && rounded == 0)
        return style.decimals == 0 ? "<1" : "<." + QString(style.decimals - 1, u'0') + u'1';
    QString text = QString::number(rounded, 'f', style.decimals);
    if (style.trim && style.decimals > 0 && std::abs(rounded - value) <= 1e-12 * std::abs(value)) {
        while (text.endsWith(u'0'))
            text.chop(1);
        if (text.endsWith(u'.'))
            text.chop(1);
    }
    return withTrueMinus(text);
}

QString formatTyped(double value)
{
    const char form = value != 0 && std::abs(value) < 1e-9 ? 'g' : 'f';
    return withTrueMinus(QString::number(value + 0.0, form, QLocale::FloatingPointShortest));
}

QString everyDigitOf(double value)
{
    return QString::number(value + 0.0, 'g', QLocale::FloatingPointShortest);
}

double parseNumberOfAnySize(const QString& text)
{
    const qsizetype slash = text.indexOf(u'/');
    double value = parsePlain(slash < 0 ? text : text.left(slash), text);
    if (slash >= 0) {
        const double below = parsePlain(text.mid(slash + 1), text);
        if (below == 0)
            throw Error(tr("%1 divides by zero.").arg(inQuotes(text)));
        value /= below;
    }
    return value;
}

double parseNumber(const QString& text)
{
    const double value = parseNumberOfAnySize(text);
    checkMagnitude(value);
    return value;
}

bool isExclusion(double value)
{
    return value < -limits::magnitude;
}

void checkMagnitude(double value)
{
    if (std::isnan(value) || std::abs(value) > limits::magnitude)
        throw Error(tr("%1 is past the limit: numbers may be up to 1,000,000 (10^6) in size.")
                        .arg(QString::number(value, 'g', 12)));
}

} // namespace lab
