#include "core/teaching/lesson_file.h"

#include "core/base/text.h"
#include "core/files/link.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_rules.h"

#include <QFile>
#include <QJsonArray>

namespace lab {
namespace {

constexpr int format = 1;
constexpr std::size_t mostSteps = 500;

QJsonObject objectIn(const JsonValue& value)
{
    value.keys(); // refuses anything else
    return value.raw().toObject();
}

Question readQuestion(const JsonValue& value)
{
    value.allowOnly({"prompt", "cells", "choices", "numbers"});
    Question question{value["prompt"].toString({})};
    for (const JsonValue& cell : value["cells"].items()) {
        cell.allowOnly({"at", "row", "col"});
        question.cells.push_back(readCell(cell));
        if (question.cells.back().matrix != question.cells.front().matrix)
            throw cell.error(tr("the cells of one question belong to one matrix"));
    }
    for (const JsonValue& choice : value["choices"].items()) {
        choice.allowOnly({"text", "why", "right"});
        question.choices.push_back(
            {choice["text"].toString(), choice["why"].toString({}), choice["right"].toBool(false)});
    }
    for (const JsonValue& name : value["numbers"].items())
        question.quantities.push_back(within(name.path(), [text = name.toString()] { return Quantity::named(text); }));
    const std::array sizes{question.cells.size(), question.choices.size(), question.quantities.size()};
    if (std::ranges::count(sizes, 0U) != 2)
        throw value.error(tr("a question has either “cells” or “choices”, or else “numbers”"));
    if (std::ranges::max(sizes) > Question::mostAnswers)
        throw value.error(tr("a question is past the limit of %1 cells or choices").arg(Question::mostAnswers));
    if (question.numbers() == 0 && std::ranges::none_of(question.choices, &Choice::right))
        throw value["choices"].error(tr("none is marked \"right\": true"));
    return question;
}

LessonTask readTask(const JsonValue& value)
{
    value.allowOnly({"prompt", "change", "until"});
    LessonTask task{value["prompt"].toString(), objectIn(value["change"])};
    if (const JsonValue until = value["until"]; until.exists()) {
        until.allowOnly({"at", "row", "col", "at_least", "at_most"});
        LessonTask::Bounds bounds{readCell(until)};
        bounds.least = until["at_least"].exists() ? until["at_least"].toDouble() : bounds.least;
        bounds.most = until["at_most"].exists() ? until["at_most"].toDouble() : bounds.most;
        if (!std::isfinite(bounds.least) && !std::isfinite(bounds.most))
            throw until.error(tr("it needs “at_least” or “at_most”, or the task is done at once"));
        if (bounds.least > bounds.most)
            throw until.error(tr("“at_least” is above “at_most”, so the task could never be done"));
        task.until = bounds;
    } else if (task.change.isEmpty()) {
        throw value.error(tr("a task needs “change” or “until”, or nothing says when it is done"));
    }
    return task;
}

Step readStep(const JsonValue& value, const JsonValue& scenes)
{
    value.allowOnly({"title", "text", "after", "from", "scene", "spotlight", "do", "ask", "notes"});
    QJsonObject base;
    if (const JsonValue from = value["from"]; from.exists()) {
        const QString example = ":/examples/" + from.toString() + ".attn";
        if (scenes[from.toString()].exists())
            base = objectIn(scenes[from.toString()]);
        else if (QFile::exists(example))
            base = objectIn(readJsonFile(example));
        else
            throw from.error(tr("%1 is neither in “scenes” nor a bundled example").arg(inQuotes(from.toString())));
    }
    Step step{value["title"].toString({}), value["text"].toString({}), value["after"].toString({}),
              readScene(JsonValue(laidOver(base, objectIn(value["scene"])), value["scene"].path())),
              value["spotlight"].toStrings()};
    for (const QString& name : step.spotlight) {
        if (!spotlightControls().contains(name))
            within(value["spotlight"].path(), [&] { parseName(name); });
    }
    if (value["do"].exists() && value["ask"].exists())
        throw value.error(tr("a step has “do” or “ask”, not both"));
    if (value["do"].exists())
        step.task = readTask(value["do"]);
    if (value["ask"].exists())
        step.question = readQuestion(value["ask"]);
    step.notes = value["notes"].toString({});
    if (!step.scene.isPretrained())
        within(value.path(), [&] { checkStep(step, *prepare(step.scene)); });
    return step;
}

Lesson readLesson(const JsonValue& root)
{
    checkFormat(root, tr("lesson"), format);
    if (!root["steps"].exists())
        throw Error(tr("this is not a lesson: it has no “steps”"));
    root.allowOnly({"format", "title", "markdown", "assignment", "scenes", "steps"});
    refuseNulls(root);
    const std::vector<JsonValue> steps = root["steps"].items();
    if (steps.empty() || steps.size() > mostSteps)
        throw root["steps"].error(tr("a lesson has from 1 to %1 steps").arg(mostSteps));
    Lesson lesson{.title = root["title"].toString({}), .markdown = root["markdown"].toBool(false)};
    if (const JsonValue assignment = root["assignment"]; assignment.exists()) {
        assignment.allowOnly({"vary"});
        lesson.assignment = Assignment{assignment["vary"].toBool(false)};
    }
    for (const JsonValue& step : steps)
        lesson.steps.push_back(readStep(step, root["scenes"]));
    return lesson;
}

QJsonObject toJson(const Question& question)
{
    QJsonArray answers;
    for (const Cell& cell : question.cells)
        answers << toJson(cell);
    for (const Choice& choice : question.choices)
        answers << QJsonObject{{"text", choice.text}, {"why", choice.why}, {"right", choice.right}};
    for (const Quantity& quantity : question.quantities)
        answers << quantity.name();
    return {{"prompt", question.prompt},
            {question.numbers() == 0      ? "choices"
                 : question.cells.empty() ? "numbers"
                                          : "cells",
             answers}};
}

QJsonObject toJson(const LessonTask& task)
{
    QJsonObject object{{"prompt", task.prompt}, {"change", task.change}};
    if (task.until) {
        QJsonObject until = toJson(task.until->cell);
        for (const auto& [key, bound] : {std::pair{"at_least", task.until->least}, {"at_most", task.until->most}}) {
            if (std::isfinite(bound))
                until[key] = bound;
        }
        object["until"] = until;
    }
    return object;
}

QByteArray stepText(const Step& step)
{
    JsonMembers members{{"title", jsonText(step.title)}, {"text", jsonText(step.text)}};
    if (!step.spotlight.isEmpty())
        members.emplace_back("spotlight", jsonText(QJsonArray::fromStringList(step.spotlight)));
    if (step.task)
        members.emplace_back("do", jsonText(toJson(*step.task)));
    if (step.question)
        members.emplace_back("ask", jsonText(toJson(*step.question)));
    if (!step.after.isEmpty())
        members.emplace_back("after", jsonText(step.after));
    if (!step.notes.isEmpty())
        members.emplace_back("notes", jsonText(step.notes));
    members.emplace_back("scene", sceneText(step.scene).trimmed());
    return jsonBlock(members);
}

} // namespace

const QStringList& spotlightControls()
{
    static const QStringList controls{
        "sentence",     "model",          "tabs",        "inspector", "prediction", "scale_slider", "divide",
        "mask_pattern", "paper",          "compare",     "lessons",   "present",    "head",         "stack",
        "find",         "effects",        "head_off",    "positions", "pin",        "train_play",   "train_objective",
        "spread_size",  "arcs",           "meaning",     "how",       "question",   "compared",     "words",
        "attribution",  "patch_tokens",   "patch_heads", "apply",     "stepper",    "kept_layers",  "key_heads",
        "cache_cost",   "first_position", "pair",        "running",   "mask_size",  "mask_keep"};
    return controls;
}

Lesson parseLesson(const QByteArray& bytes)
{
    return readLesson(parseJson(bytes));
}

Lesson loadLesson(const QString& path)
{
    if (linkKindOf(path)) {
        return within(sourceName(path), [&] {
            Lesson lesson = readLesson(jsonInLink(path));
            checkFitsInLink(lesson);
            return lesson;
        });
    }
    Lesson lesson = within(path, [&] { return readLesson(readJsonFile(path)); });
    for (Step& step : lesson.steps)
        step.scene = foundFrom(step.scene, path);
    return lesson;
}

QByteArray lessonText(const Lesson& lesson)
{
    QByteArrayList steps;
    for (const Step& step : lesson.steps)
        steps << stepText(step);
    JsonMembers members{{"format", jsonText(format)}, {"title", jsonText(lesson.title)}};
    if (lesson.markdown)
        members.emplace_back("markdown", "true");
    if (lesson.assignment)
        members.emplace_back("assignment", jsonText(QJsonObject{{"vary", lesson.assignment->vary}}));
    members.emplace_back("steps", jsonList(steps));
    return jsonBlock(members) + '\n';
}

JsonValue withoutNotes(const JsonValue& lesson)
{
    QJsonArray steps;
    for (const JsonValue& step : lesson["steps"].items()) {
        QJsonObject keys = objectIn(step);
        keys.remove("notes");
        steps << keys;
    }
    QJsonObject root = objectIn(lesson);
    root["steps"] = steps;
    return JsonValue(root);
}

void saveLesson(const Lesson& lesson, const QString& path)
{
    within(path, [&] {
        Lesson kept = lesson;
        for (Step& step : kept.steps)
            step.scene = keptIn(step.scene, path);
        const QByteArray text = lessonText(kept);
        parseLesson(text); // whatever is saved can be opened again
        writeJsonFile(path, text);
    });
}

bool isLessonPath(const QString& path)
{
    const std::optional<LinkKind> link = linkKindOf(path);
    return link ? link == LinkKind::Lesson : path.endsWith(".lesson", Qt::CaseInsensitive);
}

void checkFitsInLink(const Lesson& lesson)
{
    for (const Step& step : lesson.steps) {
        checkFitsInLink(step.scene);
        if (step.task) // which may pin another scene
            checkFitsInLink(withChange(step.scene, step.task->change));
    }
}

} // namespace lab
