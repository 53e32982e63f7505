#include "tests/support/student.h"

#include "core/base/text.h"
#include "tests/support/scenes.h"
#include "ui/inspector/steps_view.h"
#include "ui/plots/token_chips.h"
#include "ui/teaching/spotlight.h"

#include <QLabel>
#include <QTest>

namespace lab::test {
namespace {

void require(bool holds, const QString& complaint)
{
    if (!holds)
        throw Error(complaint);
}

} // namespace

void Student::open(const QString& path, int step)
{
    bool opened = false;
    window().teaching().open(path, step, [&opened] { opened = true; });
    require(opened, path + " didn't open");
    settle();
}

void Student::answer(const QStringList& numbers)
{
    for (qsizetype index = 0; index < numbers.size(); ++index) {
        auto& field = find<QWidget>("answer" + num(index));
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        QTest::sendKeyEvent(QTest::Click, &field, Qt::Key_unknown, numbers[index], {});
    }
    click("check");
}

QString Student::everythingOnScreen()
{
    QStringList texts;
    for (const QWidget* widget : window().findChildren<QWidget*>()) {
        if (!widget->isVisible())
            continue;
        texts << widget->accessibleName() << widget->accessibleDescription() << widget->toolTip();
        if (!widget->objectName().startsWith("answer"))
            texts << widget->property("text").toString();
        if (const auto* chips = qobject_cast<const TokenChips*>(widget)) {
            for (const TokenChips::Chip& chip : chips->chips())
                texts << chip.captions;
        }
        const auto* matrix = qobject_cast<const MatrixView*>(widget);
        for (int cell = 0; matrix && cell < matrix->figure().rows() * matrix->figure().cols(); ++cell)
            texts << matrix->figure().textAt(cell / matrix->figure().cols(), cell % matrix->figure().cols());
    }
    return texts.join(u'\n');
}

QStringList Student::rightAnswers()
{
    const Sheet sheet = sheetOf(player().step().scene);
    QStringList numbers;
    for (const Cell& cell : player().shown().asked)
        numbers << formatNumber(sheet.value(cell), {.decimals = 3});
    for (const double value : valuesOf(sheet, player().step().scene.view, player().step().question->quantities))
        numbers << formatNumber(value, {.decimals = 3});
    return numbers;
}

void Student::playNumbers()
{
    const std::vector<Cell> asked = player().shown().asked;
    for (const MatrixView* matrix : window().findChildren<MatrixView*>()) {
        for (const Cell& cell : asked) {
            const std::optional<QPoint> place = matrix->isVisible() ? matrix->source().placeOf(cell) : std::nullopt;
            require(!place || matrix->figure().textAt(place->y(), place->x()) == "hidden", "the answer is on screen");
        }
    }
    answer(QStringList(player().step().question->numbers(), asked.empty() ? "77" : "77.77"));
    require(label("verdict") == "Not yet" && !player().shown().finished, "a wrong answer passed");
    if (player().shown().asked != asked) // the step before
        answer(rightAnswers());
    require(player().shown().asked == asked, "the question didn't come back: " + label("reason"));
    answer(rightAnswers());
    require(label("verdict") == "Right", "the right answer failed: " + label("reason"));
}

void Student::playChoices()
{
    const std::vector<Choice> choices = player().step().question->choices;
    for (const bool right : {false, true}) {
        for (int index = 0; index < std::ssize(choices); ++index) {
            if (choices[index].right != right)
                continue;
            click("choice" + num(index));
            require(label("verdict") == (right ? "Right" : "Not yet") && !label("reason").isEmpty(),
                    "no verdict on a choice");
            require(!label("reason").contains(u'{'), "a number is missing: " + label("reason"));
        }
    }
}

void Student::playTask()
{
    require(!player().shown().finished, "the task is done before it is begun");
    const bool passedBefore = player().isPassed(player().index());
    click("showMe");
    require(QTest::qWaitFor([&] { return player().shown().finished; }, 120'000), "Show me didn't do the task");
    settle();
    require(player().isPassed(player().index()) == passedBefore, "being shown counts as passed");

    // Now the student gets there without help.
    const Scene solved = workspace().sceneAsShown();
    player().goTo(player().index());
    settle();
    document().replace("by hand", prepare(solved, &document().plan()));
    settle();
    require(label("verdict") == "Done", "doing the task didn't finish it");
}

void Student::playStep()
{
    const Step step = player().step();
    require(player().isReady(), "it isn't ready: " + label("reason"));
    if (const QString fault = layoutFault(); !fault.isEmpty())
        throw Error(fault);
    require(window().findChild<Spotlight*>()->targets().size() >= step.spotlight.size(),
            "something to spotlight isn't on screen");
    if (step.task)
        playTask();
    else if (step.question && step.question->numbers() == 0)
        playChoices();
    else if (step.question)
        playNumbers();
    const LessonPlayer::Shown& shown = player().shown();
    const QString texts = shown.text + shown.prompt + shown.choices.join(u' ') + shown.feedback.text;
    require(!texts.contains(u'{') && !shown.feedback.text.contains(" ?"), "a number is missing: " + texts);
    require(player().isPassed(player().index()), "it isn't marked as passed");
}

int Student::playToTheEnd()
{
    for (int asking = 0;; click("lessonNext")) {
        within(player().lesson().title + ", " + player().step().title, [&] { playStep(); });
        asking += player().step().task || player().step().question ? 1 : 0;
        if (player().index() + 1 == player().count())
            return asking;
    }
}

} // namespace lab::test
