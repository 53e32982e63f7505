#include "core/tables/table_cells.h"

#include <QRegularExpression>
#include <cmath>

namespace lab {
namespace {

/// Takes off what a language writes around a number. Only types are taken off, since "sqrt(2)" isn't 2.
QString withoutNotation(QString text)
{
    using Rule = std::pair<QRegularExpression, QString>;
    const auto rule = [](const char* pattern, const char* plain) {
        return Rule{QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption), plain};
    };
    static const std::array rules{
        rule(R"(^([-+]?)(?:\w+\.)*(?:b?float\d*|u?int\d*|bool_?|double|decimal|\w*array|\w*tensor))"
             R"(\(\s*['"]?([^\s,()'"]+)['"]?\s*(?:,\s*\w+=.*)?\)$)",
             R"(\1\2)"),
        rule(R"(^\$(.+)\$$)", R"(\1)"),
        rule(R"(\\phantom\{-\}|\\[,;!]|\\(?=%))", ""),
        rule(R"(\{,\})", ","),
        rule(R"(^([-+]?)\s*\\[dt]?frac\{([^{}]+)\}\{([^{}]+)\}$)", R"(\1\2/\3)"),
        rule(R"(^-\s*(?:(?:\w+\.)?inf(?:inity)?|∞|\\infty|oo)$)", "-inf"),
        rule(R"(^(?:np\.true_|true)$)", "1"),
        rule(R"(^(?:np\.false_|false)$)", "0"),
        rule(R"((?<=[\d.])\*\^(?=-?\d+$))", "e"),             // Mathematica
        rule(R"(^([-+]?\d*\.\d*(?:e[-+]?\d+)?)f$)", R"(\1)"), // C
    };
    for (const auto& [pattern, plain] : rules)
        text.replace(pattern, plain);
    return text;
}

} // namespace

QString spelledPlainly(QStringView cell)
{
    static const QRegularExpression grouped(R"(^[+-]?\d{1,3}([,.'\h])\d{3}(?:\1\d{3})*(?!\1)[.,]\d+$)");
    QString text = cell.toString().replace(u'−', u'-').replace(u'–', u'-');
    if (!consistsOf(text, u"0123456789.,+-eE"))
        text = withoutNotation(text);
    if (text.endsWith(u'%'))
        return text.chopped(1).trimmed() + "e-2";
    if (std::ranges::count_if(text, [](QChar letter) { return !letter.isLetterOrNumber() && letter != u'-'; }) > 1) {
        if (const QRegularExpressionMatch match = grouped.match(text); match.hasMatch())
            text.remove(match.captured(1));
    }
    return text;
}

CellKind kindOf(QStringView cell)
{
    static const QRegularExpression broken(
        R"(^(?:[-+]?(?:nan|inf|infinity|∞)|n/?a|null|[-?×]|#[A-Z/0]+[!?]|#N/A|[-+<(]?[.,]?\d[^\p{L}]*|[-+]?\d*[.,]\d.*)$)",
        QRegularExpression::CaseInsensitiveOption);
    if (cell.isEmpty())
        return CellKind::Empty;
    const auto isFinite = [](QStringView part) {
        bool ok = false;
        return std::isfinite(part.toDouble(&ok)) && ok;
    };
    if (isFinite(cell))
        return CellKind::Number;
    const QString plain = spelledPlainly(cell).replace(u',', u'.');
    const qsizetype slash = plain.indexOf(u'/');
    if (plain == "-inf" || (isFinite(plain.left(slash)) && (slash < 0 || isFinite(plain.mid(slash + 1)))))
        return CellKind::Number;
    return isEllipsis(cell) || broken.match(plain).hasMatch() ? CellKind::Broken : CellKind::Word;
}

bool isTrueOrFalse(QStringView cell)
{
    return cell.contains(u"true", Qt::CaseInsensitive) || cell.contains(u"false", Qt::CaseInsensitive);
}

bool isEllipsis(QStringView cell)
{
    return cell.startsWith(u"..") || (!cell.isEmpty() && consistsOf(cell, u"…⋯⋮⋱"))
        || (cell.startsWith(u'\\') && cell.endsWith(u"dots"));
}

const QRegularExpression& lineEnd()
{
    static const QRegularExpression pattern(R"(\r*\n|\r)");
    return pattern;
}

bool holdsNumber(QStringView text)
{
    bool inName = false;
    bool inCommand = false; // of LaTeX, where a digit is an argument: \frac12
    for (const QChar letter : text) {
        if (letter.isNumber() && (!inName || inCommand))
            return true;
        inName = letter.isLetterOrNumber() || letter == u'_';
        inCommand = letter == u'\\' || (inCommand && letter.isLetter());
    }
    return false;
}

qsizetype closingQuote(QStringView text)
{
    qsizetype at = text.indexOf(u'"', 1);
    while (at > 0 && text.sliced(at).startsWith(u"\"\""))
        at = text.indexOf(u'"', at + 2);
    return at;
}

bool consistsOf(QStringView text, QStringView letters)
{
    return std::ranges::all_of(text, [&](QChar letter) { return letters.contains(letter); });
}

TextRow lineOf(QStringView place, QStringView text)
{
    return {1 + static_cast<int>(std::count(text.begin(), place.begin(), u'\n'))};
}

QString secondMatrix()
{
    return tr("a second matrix begins here; take one of the two at a time");
}

Error tooManyNumbers()
{
    return Error(tr("the table is past the limit of 4 million numbers"));
}

} // namespace lab
