#include "tests/support/calculator.h"

#include "core/base/error.h"

#include <QRegularExpression>

#include <numbers>

namespace lab::test {
namespace {

using Number = long double;

class Parser {
public:
    explicit Parser(QString text) : m_rest(text.remove(u' ').replace(u'−', u'-')) {}

    Number whole()
    {
        const Number value = sum();
        if (!m_rest.isEmpty())
            throw Error("can't read " + m_rest);
        return value;
    }

private:
    bool take(const QString& sign)
    {
        const bool found = m_rest.startsWith(sign);
        m_rest.remove(0, found ? sign.size() : 0);
        return found;
    }

    Number sum()
    {
        Number value = product();
        while (m_rest.startsWith(u'+') || m_rest.startsWith(u'-'))
            value += take("+") ? product() : (take("-"), -product());
        return value;
    }

    Number product()
    {
        Number value = power();
        for (;;) {
            if (take("×"))
                value *= power();
            else if (take("÷") || take("/"))
                value /= power();
            else
                return value;
        }
    }

    Number power()
    {
        const Number base = atom();
        return take("^") ? std::pow(base, atom()) : base;
    }

    Number atom()
    {
        static const std::map<QString, Number (*)(Number)> functions{
            {"-", [](Number x) { return -x; }},
            {"√", [](Number x) { return std::sqrt(x); }},
            {"e^", [](Number x) { return std::exp(x); }},
            {"sin", [](Number x) { return std::sin(x); }},
            {"cos", [](Number x) { return std::cos(x); }},
            {"ReLU", [](Number x) { return x > 0 ? x : 0; }},
            {"GELU", [](Number x) { return x / 2 * (1 + std::erf(x / std::numbers::sqrt2_v<Number>)); }},
            {"tanhGELU",
             [](Number x) { return x / 2 * (1 + std::tanh(0.7978845608028654L * (x + (0.044715L * x * x * x)))); }},
            {"quickGELU", [](Number x) { return x / (1 + std::exp(-1.702L * x)); }},
            {"SiLU", [](Number x) { return x / (1 + std::exp(-x)); }}};
        for (const auto& [name, function] : functions) {
            if (take(name))
                return function(atom());
        }
        if (take("tanh")) // after tanhGELU
            return std::tanh(atom());
        if (take("(")) {
            const Number value = sum();
            take(")");
            return value;
        }
        static const QRegularExpression number(R"(^\d+(\.\d+)?(e[+-]\d+)?)");
        const QString digits = number.match(m_rest).captured();
        if (digits.isEmpty() || !take(digits))
            throw Error("can't read " + m_rest);
        return std::stold(digits.toStdString());
    }

    QString m_rest;
};

QString faultIn(const Sheet& sheet, const Equation& equation, bool onPaper)
{
    Number size = 1;
    for (const Addend& addend : equation.addends) {
        for (const Term& term : addend.formula) {
            size = std::max<Number>(size, std::abs(term.value.value_or(0)));
            if (term.cell && term.value != sheet.value(*term.cell))
                return "an operand isn't its cell's number";
        }
    }
    const QString left = leftSide(equation, onPaper);
    const Number got = calculate(left);
    bool right = std::abs(got - *equation.result.value) <= 3e-5 * std::max(size, std::abs(got));
    if (onPaper) {
        const Number unit = std::pow(10.0L, sheet.arithmetic().decimals);
        const Number byHand = std::copysign(std::floor((std::abs(got) * unit) + 0.5L + 1e-10L), got) / unit;
        const Number shown = calculate(equation.result.text);
        right = equation.relation() == "="
            && std::abs((equation.result.text.contains(u'/') ? got : byHand) - shown)
                <= 1e-12 * std::max(std::abs(shown), 1.0L);
    }
    return right ? QString()
                 : left + " is " + QString::number(static_cast<double>(got), 'g', 12) + ", not " + equation.result.text;
}

} // namespace

long double calculate(const QString& text)
{
    return Parser(text).whole();
}

QString leftSide(const Equation& equation, bool asPrinted)
{
    QStringList addends;
    for (const Addend& addend : equation.addends) {
        QString text;
        for (const Term& term : addend.formula)
            text += !term.value ? term.text
                                : "(" + (asPrinted ? term.text : QString::number(*term.value, 'e', 17)) + ')';
        addends << text;
    }
    return addends.join(" + ");
}

QString faultIn(const Sheet& sheet, const Explanation& explanation, bool onPaper)
{
    for (const Section& section : explanation.sections) {
        for (const Equation& equation : section.equations) {
            if (const QString fault = faultIn(sheet, equation, onPaper); !fault.isEmpty())
                return fault;
        }
    }
    return {};
}

QString faultIn(const Sheet& sheet, const Cell& cell)
{
    const QString where = fullName(cell.matrix) + '[' + num(cell.row) + ", " + num(cell.col) + "]: ";
    const Explanation explanation = explain(sheet, cell);
    if (explanation.value.value != sheet.value(cell))
        return where + "the value isn't the cell's";
    if (const QString fault = faultIn(sheet, explanation, sheet.isWorkedOnPaper(cell.matrix)); !fault.isEmpty())
        return where + fault;
    const std::vector<Equation>& last = explanation.sections.back().equations;
    if (!last.empty() && !explanation.edit && last.back().result.value != explanation.value.value)
        return where + "the last equation doesn't give the cell";
    return {};
}

} // namespace lab::test
