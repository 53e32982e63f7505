#include "core/teaching/answers.h"

#include "core/base/json.h"

namespace lab {
namespace {

constexpr int answersFormat = 1;

Attempt readAttempt(const JsonValue& value)
{
    Attempt attempt{value["typed"].toStrings()};
    if (value["choice"].exists())
        attempt.choice = value["choice"].toInt(0);
    if (attempt.choice && !attempt.typed.isEmpty())
        throw value.error(tr("an answer has “typed” or “choice”, not both"));
    return attempt;
}

QJsonObject toJson(const Attempt& attempt)
{
    return attempt.choice ? QJsonObject{{"choice", *attempt.choice}}
                          : QJsonObject{{"typed", QJsonArray::fromStringList(attempt.typed)}};
}

bool fits(const Attempt& attempt, const Question& question)
{
    return attempt.choice ? *attempt.choice < std::ssize(question.choices) : attempt.typed.size() <= question.numbers();
}

} // namespace

void Response::keepAsWrong()
{
    if (!earlier.contains(last) && earlier.size() < mostEarlier)
        earlier << last;
}

Answers parseAnswers(const QByteArray& bytes)
{
    const JsonValue root = parseJson(bytes);
    checkFormat(root, tr("file of answers"), answersFormat);
    Answers answers{root["lesson"].toString(), root["student"].toString().trimmed()};
    if (answers.student.isEmpty())
        throw root["student"].error(tr("there is no name"));
    if (!root["answers"].exists())
        throw Error(tr("it has no “answers”"));
    for (const JsonValue& item : root["answers"].items()) {
        Response response{readAttempt(item)};
        std::ranges::transform(item["earlier"].items(), std::back_inserter(response.earlier), readAttempt);
        response.earlier = response.earlier.mid(0, Response::mostEarlier);
        if (!answers.responses.emplace(item["step"].toInt(0), response).second)
            throw item.error(tr("this step has been answered already"));
    }
    return answers;
}

QByteArray answersText(const Answers& answers)
{
    QByteArrayList items;
    for (const auto& [step, response] : answers.responses) {
        QJsonObject item = toJson(response.last);
        item["step"] = step;
        QJsonArray earlier;
        for (const Attempt& attempt : response.earlier)
            earlier << toJson(attempt);
        if (!earlier.isEmpty())
            item["earlier"] = earlier;
        items << jsonText(item);
    }
    return jsonBlock({{"format", jsonText(answersFormat)},
                      {"lesson", jsonText(answers.lesson)},
                      {"student", jsonText(answers.student)},
                      {"answers", jsonList(items)}})
        + '\n';
}

void checkAnswersFit(const Answers& answers, const Lesson& lesson)
{
    if (Lesson::keyOf(answers.lesson) != Lesson::keyOf(lesson.title))
        throw Error(tr("it is for another lesson, %1").arg(inQuotes(answers.lesson)));
    for (const auto& [step, response] : answers.responses) {
        const std::optional<Question> question
            = step < std::ssize(lesson.steps) ? lesson.steps[step].question : std::nullopt;
        if (!question || !std::ranges::all_of(response.earlier + QList{response.last}, [&](const Attempt& attempt) {
                return fits(attempt, *question);
            }))
            throw Error(
                tr("it is for another version of this lesson: step %1 asks for no such answer").arg(qint64{step} + 1));
    }
}

} // namespace lab
