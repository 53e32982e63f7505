#include "core/base/decimal.h"

#include "core/base/error.h"
#include "core/base/limits.h"

#include <QLocale>
#include <QRegularExpression>

#include <array>
#include <charconv>
#include <cmath>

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

} // namespace

double shortestDecimal(float value)
{
    std::array<char, 32> text{};
    const char* end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific).ptr;
    double decimal = 0;
    std::from_chars(text.data(), end, decimal);
    return decimal;
}

double roundDecimal(double value, int decimals)
{
    const double unit = std::pow(10.0, decimals);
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

double parseNumber(const QString& text)
{
    const qsizetype slash = text.indexOf(u'/');
    double value = parsePlain(slash < 0 ? text : text.left(slash), text);
    if (slash >= 0) {
        const double below = parsePlain(text.mid(slash + 1), text);
        if (below == 0)
            throw Error(tr("%1 divides by zero.").arg(inQuotes(text)));
        value /= below;
    }
    checkMagnitude(value);
    return value;
}

void checkMagnitude(double value)
{
    if (std::isnan(value) || std::abs(value) > limits::magnitude)
        throw Error(tr("%1 is past the limit: numbers may be up to 1,000,000 (10^6) in size.")
                        .arg(QString::number(value, 'g', 12)));
}

} // namespace lab
