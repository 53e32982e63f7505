#include "core/teaching/moodle_quiz.h"

#include "core/base/error.h"
#include "core/explanation/caption.h"

#include <QLocale>
#include <QXmlStreamWriter>

namespace lab {
namespace {

/// Moodle takes the first of these that a typed number lies within.
struct QuizAnswer {
    double value = 0;
    double tolerance = 0;
    QString feedback;
    std::optional<Mistake> mistake; ///< none if it is right

    bool holds(double number) const { return std::abs(number - value) <= tolerance; }
};

/// The first takes the exact number at two decimals or more, and paper at three or more. Paper at two strays too far
/// for one tolerance, so it gets answers of its own.
std::vector<QuizAnswer> rightQuizAnswers(const AnswerKey& key)
{
    constexpr double margin = 0.0001;
    const std::vector<AnswerKey::Possible>& ways = key.right.front();
    QuizAnswer main{ways.front().value, 0, tr("That’s right.")};
    if (key.counts)
        return {main};
    for (const auto& [value, arithmetic] : ways) {
        for (const double typed : {value, roundDecimal(value, 3), roundDecimal(value, 2)}) {
            if (!arithmetic.paper || arithmetic.decimals > 2)
                main.tolerance = std::max(main.tolerance, std::abs(typed - main.value) + margin);
        }
    }
    main.tolerance = std::max(main.tolerance, 0.001);
    std::vector<QuizAnswer> answers{main};
    for (const AnswerKey::Possible& way : ways) {
        const double typed = roundDecimal(way.value, 2);
        if (std::ranges::none_of(answers, [&](const QuizAnswer& answer) { return answer.holds(typed); }))
            answers.push_back({typed, margin, main.feedback});
    }
    return answers;
}

/// A mistake is named only where no other one, and no right answer, gives that number.
std::vector<QuizAnswer> quizAnswers(const AnswerKey& key)
{
    std::vector<QuizAnswer> answers = rightQuizAnswers(key);
    std::vector<QuizAnswer> slips;
    for (const auto& [slip, arithmetic] : key.slips()) {
        if (!arithmetic.paper && std::isfinite(slip.answers.front()))
            slips.push_back({slip.answers.front(), key.counts ? 0 : 0.006, slip.advice, slip.mistake});
    }
    for (QuizAnswer slip : slips) {
        const auto isRival = [&](const QuizAnswer& other) {
            return other.mistake != slip.mistake
                && (slip.holds(other.value) || slip.holds(roundDecimal(other.value, 2)));
        };
        if (std::ranges::any_of(slips, isRival)) // a third decimal may still tell them apart
            slip.tolerance = std::min(slip.tolerance, 0.0006);
        const auto isTaken = [&](const QuizAnswer& answer) { return answer.holds(slip.value); };
        if (std::ranges::none_of(answers, isTaken) && std::ranges::none_of(slips, isRival))
            answers.push_back(slip);
    }
    return answers;
}

QString inTag(const QString& tag, const QString& text)
{
    return QString("<%1>%2</%1>").arg(tag, withVisibleControls(text).toHtmlEscaped());
}

QString htmlOf(const PaperGrid& grid)
{
    QString html = R"(<table border="1" cellpadding="6" style="border-collapse: collapse; margin-bottom: 1em"><tr>)"
        + inTag("th", grid.title);
    for (const QString& label : grid.colLabels)
        html += inTag("th", label);
    for (int row = 0; row < grid.rowLabels.size(); ++row) {
        html += "</tr><tr>" + inTag("th", grid.rowLabels[row]);
        for (const PaperGrid::Box& box : grid.boxes[row])
            html += inTag("td", box.excluded ? "×" : box.edited ? box.text + " ◥" : box.text);
    }
    return html + "</tr></table>";
}

QString questionHtml(const Worksheet& sheet, const SheetResult& result, bool counts)
{
    QString html = inTag("p", sheet.introduction) + inTag("p", sheet.conditions.join(u' '));
    for (const PaperGrid& grid : sheet.given)
        html += htmlOf(grid);
    for (const WorksheetStep& step : sheet.steps) { // an edit may fix a cell on the way
        PaperGrid fixed = step.grid;
        bool any = false;
        for (std::vector<PaperGrid::Box>& row : fixed.boxes) {
            for (PaperGrid::Box& box : row) {
                any = any || box.edited;
                box.text = box.edited ? box.text : QString();
            }
        }
        html += inTag("p", step.heading + ". " + step.instruction) + (any ? htmlOf(fixed) : QString());
    }
    return html + "<p>" + inTag("strong", tr("What is %1?").arg(result.name))
        + (counts ? QString() : u' ' + tr("Give at least two decimals.")) + "</p>";
}

void writeText(QXmlStreamWriter& xml, const QString& element, const QString& text, bool isHtml)
{
    xml.writeStartElement(element);
    if (isHtml)
        xml.writeAttribute("format", "html");
    xml.writeTextElement("text", text);
    xml.writeEndElement();
}

void writeQuestion(QXmlStreamWriter& xml, const Worksheet& sheet, const SheetResult& result)
{
    const AnswerKey key = result.key();
    const auto digits
        = [](double number) { return QString::number(roundDecimal(number, 6), 'f', QLocale::FloatingPointShortest); };
    xml.writeStartElement("question");
    xml.writeAttribute("type", "numerical");
    writeText(xml, "name", withVisibleControls(sheet.label(false) + ": " + result.name), false);
    writeText(xml, "questiontext", questionHtml(sheet, result, key.counts), true);
    xml.writeTextElement("defaultgrade", "1");
    for (const QuizAnswer& answer : quizAnswers(key)) {
        xml.writeStartElement("answer");
        xml.writeAttribute("fraction", answer.mistake ? "0" : "100");
        xml.writeTextElement("text", digits(answer.value));
        xml.writeTextElement("tolerance", digits(answer.tolerance));
        writeText(xml, "feedback", inTag("p", answer.feedback), true);
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

QByteArray moodleQuiz(const std::vector<Worksheet>& worksheets)
{
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("quiz");
    QString kind;
    for (const Worksheet& sheet : worksheets) {
        for (const SheetResult& result : sheet.results) {
            if (std::exchange(kind, result.kind) != result.kind) {
                xml.writeStartElement("question");
                xml.writeAttribute("type", "category");
                writeText(xml, "category", "$course$/Attention Lab/" + kind, false);
                xml.writeEndElement();
            }
            writeQuestion(xml, sheet, result);
        }
    }
    xml.writeEndDocument();
    if (kind.isEmpty())
        throw Error(tr("This scene leaves no number to ask for."));
    return text;
}

} // namespace lab
