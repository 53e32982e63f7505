#include "tests/support/student.h"

#include "core/base/file.h"
#include "core/base/json.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "tests/support/scenes.h"
#include "ui/inspector/steps_view.h"
#include "ui/plots/token_chips.h"
#include "ui/teaching/spotlight.h"

#include <QDir>
#include <QJsonArray>
#include <QLabel>
#include <QTest>
#include <QtEndian>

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
    answer(QStringList(std::ssize(asked), "77.77"));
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
    else if (step.question && step.question->cells.empty())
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

void putStandInForGpt2(const QString& cache)
{
    constexpr int width = 24;
    const QString commit(40, u'a');
    const QString root = cache + "/models--openai-community--gpt2/";
    const QString folder = root + "snapshots/" + commit + u'/';
    QDir().mkpath(folder);
    QDir().mkpath(root + "refs");
    writeFile(root + "refs/main", commit.toLatin1());
    QFile::copy(SOURCE_DIR "/tests/fixtures/tokenizers/gpt2/tokenizer.json", folder + "tokenizer.json");
    writeFile(folder + "added_tokens.json", R"({" Mary": 384, " John": 385, " spoon": 386})");
    writeFile(folder + "config.json", R"({"model_type": "gpt2", "n_embd": 24, "n_positions": 64, "vocab_size": 387})");

    QJsonObject header;
    QByteArray numbers;
    Random random(0, "stand-in");
    const auto add = [&](const QString& name, int rows, int cols) {
        const qsizetype start = numbers.size();
        for (int index = 0; index < std::max(rows, 1) * cols; ++index) {
            const auto number = static_cast<float>(random.between(-0.5, 0.5));
            numbers.append(reinterpret_cast<const char*>(&number), sizeof number);
        }
        header[name] = QJsonObject{{"dtype", "F32"},
                                   {"shape", rows > 0 ? QJsonArray{rows, cols} : QJsonArray{cols}},
                                   {"data_offsets", QJsonArray{start, numbers.size()}}};
    };
    const auto addModule = [&](const QString& name, int rows, int cols) {
        add(name + ".weight", rows, cols);
        add(name + ".bias", 0, cols);
    };
    add("wte.weight", 387, width);
    add("wpe.weight", 64, width);
    addModule("ln_f", 0, width);
    for (int layer = 0; layer < 12; ++layer) {
        for (const auto& [name, rows, cols] : {std::tuple{"ln_1", 0, 1},
                                               {"ln_2", 0, 1},
                                               {"attn.c_attn", 1, 3},
                                               {"attn.c_proj", 1, 1},
                                               {"mlp.c_fc", 1, 4},
                                               {"mlp.c_proj", 4, 1}})
            addModule("h." + num(layer) + u'.' + name, rows * width, cols * width);
    }
    const QByteArray text = jsonText(header);
    const quint64_le length(text.size());
    writeFile(folder + "model.safetensors",
              QByteArray(reinterpret_cast<const char*>(&length), sizeof length) + text + numbers);
}

} // namespace lab::test
