#include "core/teaching/lesson_text.h"

#include "core/analysis/effects_report.h"
#include "core/analysis/kv_cache.h"
#include "core/analysis/prediction.h"
#include "core/analysis/target.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "core/explanation/formulas.h"
#include "core/explanation/words.h"

#include <QRegularExpression>

namespace lab {
namespace {

std::optional<QString> numbersAt(const QRegularExpressionMatch& parts, const Sheet& sheet, const HiddenCells& hidden)
{
    constexpr int longestRow = 12;
    const MatrixId id = parseName(parts.captured("name"));
    const Cell first{id, parts.captured("row").toInt(), parts.captured("col").toInt()};
    if (!sheet.plan().has(first))
        return std::nullopt;
    const Entry entry = sheet.plan().catalog.at(id);
    const auto number = [&](int col) {
        const Cell cell{id, first.row, col};
        return hidden.hides(cell) ? "?" : Formulas(sheet, usualAddends).shown(cell).text;
    };
    if (parts.hasCaptured("shape"))
        return shapeText(entry.rows.size, entry.cols.size);
    if (!parts.hasCaptured("row") || parts.hasCaptured("col"))
        return number(first.col);
    QStringList row;
    for (int col = 0; col < std::min(entry.cols.size, longestRow); ++col)
        row << number(col);
    return u'(' + row.join(", ") + (entry.cols.size > longestRow ? ", …)" : ")");
}

std::optional<QString> differenceText(const Sheet& sheet)
{
    std::optional<QString> text;
    if (sheet.trace().isComplete())
        failureOf([&] { text = effectText(contrastOf(sheet.trace()).differenceIn(sheet.trace()), 2); });
    return text;
}

bool namesTop(const QString& name)
{
    return name == "top" || name == "top %";
}

bool namesToken(const QString& name)
{
    return name.startsWith("token ");
}

/// The parts of a name for a matrix's cell, row or shape.
std::optional<QRegularExpressionMatch> matrixPartsOf(const QString& name)
{
    static const QRegularExpression cell(
        R"(^(?<shape>shape )?(?<name>[a-z_.0-9]+)(\[(?<row>\d{1,6})(, ?(?<col>\d{1,6}))?\])?$)");
    const QRegularExpressionMatch parts = cell.match(name);
    return stageNamed(parts.captured("name").section(u'.', -1)) ? std::optional(parts) : std::nullopt;
}

std::optional<QString> valueOf(const QString& name, const Sheet& sheet, const HiddenCells& hidden)
{
    const Plan& plan = sheet.plan();
    if (namesTop(name)) {
        const MatrixId logits = HeadId{}[Stage::Logits];
        if (hidden.hides(logits))
            return "?";
        if (!plan.has({logits}))
            return std::nullopt;
        const Prediction kind = plan.architecture().prediction;
        const Candidate top = Distribution(sheet.grid(logits).row(0).roughTable(), {}, kind).top(1).front();
        return name == "top" ? inQuotes(plan.model->outcomeText(top.id).trimmed())
                             : probabilityText(top.probability, kind);
    }
    if (name == "difference" && !plan.scene.target.token.isEmpty() && !plan.scene.target.versus.isEmpty())
        return hidden.hides(HeadId{}[Stage::Logits]) ? "?" : differenceText(sheet);
    if (name == "cache_tokens")
        return groupedText(plan.scene.view.whatIf.tokens);
    if (namesToken(name)) {
        bool ok = false;
        const Axis tokens{Axis::First, static_cast<int>(plan.first.size())};
        const int index = name.sliced(6).toInt(&ok);
        return ok && Span{0, tokens.size}.contains(index) ? std::optional(inQuotes(labelAt(plan, tokens, index)))
                                                          : std::nullopt;
    }
    std::optional<QString> value;
    if (const std::optional<QRegularExpressionMatch> parts = matrixPartsOf(name))
        failureOf([&] { value = numbersAt(*parts, sheet, hidden); });
    return value;
}

/// Braces for which there is no replacement stay as they are.
QString withBracesReplaced(const QString& text, const std::function<std::optional<QString>(const QString&)>& replace)
{
    static const QRegularExpression braces(R"(\{([^{}]{1,80})\})");
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : braces.globalMatch(text)) {
        filled += text.sliced(done, match.capturedStart() - done);
        filled += replace(match.captured(1)).value_or(match.captured());
        done = match.capturedEnd();
    }
    return filled + text.sliced(done);
}

} // namespace

QString filledIn(const QString& text, const Sheet& sheet, const HiddenCells& hidden, bool markdown)
{
    return withBracesReplaced(text, [&](const QString& name) {
        const std::optional<QString> value = valueOf(name, sheet, hidden);
        return value && markdown ? escapedForMarkdown(*value) : value;
    });
}

QString escapedForMarkdown(QString text)
{
    static const QRegularExpression sign(R"(([\\`*_\[\]^~&#]))");
    return text.replace(sign, R"(\\1)");
}

QString withBlanks(const QString& text)
{
    return withBracesReplaced(text, [](const QString& name) {
        return name == "difference" || name == "cache_tokens" || namesTop(name) || namesToken(name)
                || matrixPartsOf(name)
            ? std::optional<QString>("…")
            : std::nullopt;
    });
}

QString rightNumbers(const Question& question, const Sheet& sheet, const View& view)
{
    QStringList numbers;
    for (const Cell& cell : question.cells)
        numbers << Formulas(sheet, usualAddends).shown(cell).text;
    for (const double value : valuesOf(sheet, view, question.quantities))
        numbers << formatNumber(value, {.trim = true});
    return numbers.join(", ");
}

QString placeholderFor(const Cell& cell)
{
    return QString("{%1[%2,%3]}").arg(shortName(cell.matrix)).arg(cell.row).arg(cell.col);
}

} // namespace lab
