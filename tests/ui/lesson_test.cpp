// Lessons, practice and the lesson editor, through the real widgets.
#include "core/base/file.h"
#include "core/base/text.h"
#include "core/models/prepare.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_text.h"
#include "tests/support/scenes.h"
#include "tests/support/stand_ins.h"
#include "tests/support/student.h"
#include "ui/files/scene_files.h"
#include "ui/pages/page_stack.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"

#include <QComboBox>
#include <QCryptographicHash>
#include <QDir>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

using namespace lab;
using namespace lab::test;

namespace {

const QString first = ":/lessons/one-attention-step.lesson";
const QString second = ":/lessons/excluding-and-multiplying.lesson";

/// Opens the step of that title in one of those two lessons, and returns its index.
int openStep(Student& app, const QString& title)
{
    for (const QString& path : {first, second}) {
        const Lesson lesson = loadLesson(path);
        if (const auto found = std::ranges::find(lesson.steps, title, &Step::title); found != lesson.steps.end()) {
            app.open(path, static_cast<int>(found - lesson.steps.begin()));
            return app.player().index();
        }
    }
    throw Error("no step " + title);
}

} // namespace

class LessonTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void initTestCase() { qputenv("HF_HUB_CACHE", m_folder.filePath("cache").toUtf8()); }

    void whatAStepHidesInEveryHeadOutlastsTheAnswer()
    {
        const QString path = m_folder.filePath("stars.lesson");
        writeFile(path, R"({"format": 1, "title": "Stars", "steps": [{"title": "Ask", "from": "three-positions",
            "scene": {"view": {"hide": ["layer.0.head.*.output"]}},
            "ask": {"prompt": "A?", "cells": [{"at": "shares", "row": 0, "col": 0}]}}]})");
        Student student;
        student.open(path);
        student.answer({"0.665"});
        QVERIFY(!student.results().hidden().hides(parseName("shares")));
        QVERIFY(student.results().hidden().hides(parseName("output")));
    }

    void theGpt2LessonOffersTheDownload()
    {
        Student app;
        app.open(gpt2Lesson);
        app.reply(QMessageBox::No);
        QVERIFY(app.scene().isClassroom() && !app.player().isReady());
        VERIFY_CONTAINS(app.label("stepText"), "downloaded once");
        QVERIFY(app.find<QPushButton>("downloadLesson").isEnabled());
    }

    void everyLessonPlaysToItsEnd_data()
    {
        putStandInForGpt2(m_folder.filePath("cache"));
        putStandInForSmolLm2(m_folder.filePath("cache"));
        QTest::addColumn<QString>("path");
        QCOMPARE(bundledLessons().size(), 17);
        for (const QString& path : bundledLessons() + QStringList{tourPath})
            QTest::newRow(qPrintable(path)) << path;
    }

    void everyLessonPlaysToItsEnd()
    {
        QFETCH(const QString, path);
        Student app;
        app.open(path);
        int asking = 0;
        QCOMPARE(failureOf([&] { asking = app.playToTheEnd(); }), "");
        QVERIFY(asking >= 2);
        QCOMPARE(Progress::in(path).passed.size(), app.player().count());
        QVERIFY(path == tourPath || (app.player().step().title == "Recap" && app.player().count() <= 13));
    }

    void theLessonsOnPaperTakeAnswersWorkedByHand()
    {
        const QList<std::pair<QString, QStringList>> answers{{"Raise e to each score", {"7.39", "2,718", "1"}},
                                                             {"Add them up", {"11.107"}},
                                                             {"Divide by the total", {"0.665", "0.245", ".09"}},
                                                             {"Mix the values", {"1.420", "0.580"}},
                                                             {"Mix the values", {"1.421", "0.579"}},
                                                             {"New shares", {"0.73", "0.27"}},
                                                             {"New output", {"1.462", "0.538"}},
                                                             {"Checkpoint: all scores 0", {"1/3", "1/3", "0.33"}},
                                                             {"Checkpoint: the output", {"1", "1"}},
                                                             {"On your own", {"0,5", "1/2"}},
                                                             {"On your own: the output", {"2", "1"}},
                                                             {"And the output", {"4", "0"}}};
        Student app;
        for (const auto& [title, numbers] : answers) {
            openStep(app, title);
            app.answer(numbers);
            QVERIFY2(app.label("verdict") == "Right", qUtf8Printable(title + app.label("reason")));
        }
        openStep(app, "New output");
        app.answer({"1.330", "0.490"});
        VERIFY_CONTAINS(app.label("reason"), "old shares");
    }

    void showMeOnEveryStepDoesNotFinishALesson()
    {
        Student app;
        QSettings().remove("lessons");
        app.open(bundledLessons().first());
        QCOMPARE(app.player().lesson().title, "Lesson 1 · Why attention");
        QVERIFY(app.player().count() <= 8);
        for (; app.player().index() + 1 < app.player().count(); app.click("lessonNext"))
            app.click("showMe");
        QCOMPARE(Progress::in(bundledLessons().first()).passed, (QSet{0, app.player().count() - 1})); // only to be read
    }

    void aStepStartsWithNoOldRanking()
    {
        Student app;
        app.open(gpt2Lesson, 1);
        app.choose("find", "Find: previous token");
        app.click("lessonNext");
        QCOMPARE(app.find<QComboBox>("find").currentIndex(), 0);
    }

    /// Each step of the release's own lessons is passed in turn, as that release saved it.
    void releasedProgressFollowsItsSteps()
    {
        const Student app; // for settings of its own
        const auto save = [](const QString& name, const QStringList& passed, int step) {
            QSettings settings;
            settings.remove("lessons");
            settings.beginGroup(
                "lessons/"
                + QCryptographicHash::hash((":/lessons/" + name).toUtf8(), QCryptographicHash::Sha1).toHex());
            settings.setValue("passed", passed);
            settings.setValue("step", step);
        };
        std::map<QString, Lesson> lessons;
        for (const QString& path : bundledLessons() + QStringList{classPath})
            lessons[path] = loadLesson(path);
        const QDir released(SOURCE_DIR "/tests/releases/0.1.0/lessons");
        const QStringList names = released.entryList({"?-*", "class.lesson"});
        QCOMPARE(names.size(), 10);
        for (const QString& name : names) {
            QStringList all;
            for (int index = 0; const Step& step : loadLesson(released.filePath(name)).steps) {
                all << num(index);
                save(name, {num(index)}, index);
                QStringList titles;
                for (const auto& [path, lesson] : lessons) {
                    const Progress progress = Progress::in(path);
                    for (const int passed : progress.passed) {
                        titles << lesson.steps.at(passed).title;
                        QVERIFY(index == 0 || progress.step == passed);
                    }
                }
                QCOMPARE(titles, {step.title});
                ++index;
            }
            save(name, all, 0);
            for (const QString& path : bundledLessons()) // what was done is still done
                QVERIFY(
                    (QList<qsizetype>{0, std::ssize(lessons[path].steps)}).contains(Progress::in(path).passed.size()));
        }
        QSettings().remove("lessons");
    }

    void tasksAreDoneInTheViews()
    {
        Student app;
        openStep(app, "Take C away");
        app.clickCell("mask", 0, 1);
        QVERIFY(!app.player().shown().finished);
        app.click("undo");
        app.clickCell("mask", 0, 2);
        VERIFY_CONTAINS(app.label("reason"), "10.107");
        QVERIFY(!app.document().isModified()); // a lesson's scene never asks to be saved

        openStep(app, "Multiply the scores by 10");
        app.fill("scaleField", "10");
        VERIFY_CONTAINS(app.label("reason"), "(2.000, 0.000)");
    }

    void nothingGivesAnOpenAnswerAway()
    {
        Student app;
        openStep(app, "Divide by the total");
        app.click("inspect");
        app.click("compare");
        for (const bool paper : {false, true}) {
            app.showPage(overviewPage);
            app.click("paper");
            QCOMPARE(app.viewState()->paper, paper);
            for (const Page* page : app.pages()) {
                app.showPage(page->name);
                for (const MatrixId& id : allMatrices(app.document().plan())) {
                    app.viewState().select({id});
                    app.settle();
                    const QString screen = app.everythingOnScreen();
                    for (const char* secret : {"0.665", "0.245", "0.090", "1.42", "1.33", "0.58", "0.49"})
                        QVERIFY2(!screen.contains(secret), qUtf8Printable(page->name + fullName(id) + secret));
                }
            }
        }
        app.showPage(overviewPage);
        app.clickCell("shares", 0, 0);
        QCOMPARE(app.textOf("shares", 0, 0), "hidden");
        app.answer({"0.665", "0.245", "0.090"});
        VERIFY_CONTAINS(app.everythingOnScreen(), "0.245");
        QCOMPARE(app.textOf("output", 0, 0), "hidden"); // the next question
    }

    void theLearnerMayWanderAndComeBack()
    {
        int step = 0;
        {
            Student app;
            step = openStep(app, "Mix the values");
            app.trigger("toClassroom");
            app.click("undo");
            QCOMPARE(app.textOf("output", 0, 0), "hidden");
            app.typeInCell("scores", 0, 0, "5");
            app.answer({"1.420", "0.580"}); // the question is still about its own numbers
            QCOMPARE(app.label("verdict"), "Right");
            app.click("restoreStep");
            QCOMPARE(app.textOf("scores", 0, 0), "2");
            app.click("closeLesson");
            QCOMPARE(app.textOf("output", 0, 0), "1.420");
        }
        Student app;
        app.trigger("one-attention-step");
        QCOMPARE(app.player().index(), step);
        QVERIFY(app.player().isPassed(step));
    }

    void aLessonAsksBeforeItReplacesUnsavedWork()
    {
        Student app;
        app.clickCell("mask", 1, 2);
        app.trigger("tour");
        app.reply(QMessageBox::Cancel);
        QVERIFY(!app.player().isOpen());
        QCOMPARE(app.scene().edits.size(), 1);
    }

    void workAfterALessonIsUnsavedWork()
    {
        Student app;
        openStep(app, "Take C away");
        app.clickCell("mask", 0, 2);
        app.click("closeLesson");
        QVERIFY(!app.document().isModified());
        app.clickCell("mask", 0, 1);
        QVERIFY(app.document().isModified() && app.window().isWindowModified());
    }

    void practiceIsNotSavedOverAnEarlierLesson()
    {
        const QString path = m_folder.filePath("earlier.lesson");
        saveLesson(loadLesson(first), path);
        Student app;
        app.open(path);
        app.trigger("editLesson");
        QCOMPARE(app.window().teaching().editor().document().file().path, path);

        app.trigger("practice");
        app.trigger("editLesson");
        QCOMPARE(app.window().teaching().editor().document().file().path, "");
    }

    void onlyNumbersAreLeftBlank()
    {
        QCOMPARE(withBlanks("{top %} {token 1} {shape q} {set} {shares[0, 1]}"), "… … … {set} …");
        QCOMPARE(filledIn(placeholderFor({parseName("shares"), 0, 1}), sheetOf(threePositions())), "0.245");
    }

    void practiceGoesOn()
    {
        Student app;
        app.trigger("practice");
        QSet<QString> problems;
        for (int round = 0; round < 8; ++round) {
            QCOMPARE(app.player().shown().asked.front().matrix.stage, Stage::Shares);
            problems << app.label("stepText");
            QCOMPARE(failureOf([&] { app.playToTheEnd(); }), "");
            app.click("lessonNext");
        }
        QVERIFY(problems.size() > 2);
    }

    void theTourIsOfferedOnce()
    {
        Student app;
        QSettings().remove("tourOffered");
        app.window().offerTour();
        app.settle();
        app.click("takeTour");
        QCOMPARE(app.player().lesson().title, "The one-minute tour");
        Student again;
        again.window().offerTour();
        again.settle();
        QVERIFY_THROWS_EXCEPTION(Error, again.find<QPushButton>("takeTour"));
    }

    void aTeacherMakesALesson()
    {
        const QString path = m_folder.filePath("my <own>.lesson");
        Student app;
        app.document().open({prepare(threePositions())});
        app.settle();
        app.trigger("addView");
        app.fill("lessonName", "R&D <b>");
        app.fill("stepName", "Plain");
        app.clickCell("totals", 0, 0);
        QTest::keyClicks(&app.find<QPlainTextEdit>("stepWords"), "<i>{x}</i> ");
        app.click("insertNumber");
        app.clickCell("mask", 0, 2);
        app.click("addStep");
        app.fill("stepName", "Asking");
        app.clickCell("shares", 0, 0);
        app.click("askRow");
        app.click("stepUp");
        QCOMPARE(app.layoutFault(), "");
        QVERIFY(app.window().teaching().editor().saver().saveTo(path));
        app.click("closeEditor");

        app.window().files().open(path);
        app.settle();
        app.reply(QMessageBox::Discard);
        QCOMPARE(app.player().lesson().title, "R&D <b>");
        QCOMPARE(app.label("stepTitle"), "Asking");
        QCOMPARE(app.player().lesson().steps.front().question.value_or(Question()).cells.size(), 2U); // no cross
        app.answer({"0.731", "0.269"});
        QCOMPARE(app.label("verdict"), "Right");
        app.click("lessonNext");
        QCOMPARE(app.label("stepText"), "<i>{x}</i> 11.107");
    }

    void bundledLessonsSurviveSaving()
    {
        for (const QString& path : bundledLessons() + QStringList{tourPath, classPath}) {
            const QByteArray text = lessonText(loadLesson(path));
            QCOMPARE(lessonText(parseLesson(text)), text);
        }
    }

    void aBadLessonSaysWhatIsWrongAndWhere()
    {
        const QList<std::pair<QByteArray, QString>> cases{
            {"'format': 2, 'steps': []", "format 2"},
            {"'format': 1, 'text': 'a'", "no “steps”"},
            {"'format': 1, 'steps': []", "from 1 to 500"},
            {"'format': 1, 'steps': [{'txet': ''}]", "txet"},
            {"'format': 1, 'steps': [{'from': 'nowhere'}]", "steps[0].from"},
            {"'format': 1, 'steps': [{'spotlight': ['share']}]", "share"},
            {"'format': 1, 'steps': [{}, {'ask': {'cells': [{'at': 'q', 'row': 9}]}}]",
             "steps[1]: this step’s scene has no row 9"},
            {"'format': 1, 'steps': [{'ask': {'choices': [{'text': 'a'}]}}]", "none is marked"},
            {"'format': 1, 'steps': [{'do': {'prompt': 'a', 'change': {'edits': [{'at': 'q', 'col': 6, 'set': 1}]}}}]",
             "out of range"},
            {"'format': 1, 'steps': [{'scene': {'settings': {'heads': 0}}}]", "steps[0].scene.settings.heads"}};
        for (const auto& [members, cause] : cases)
            VERIFY_CONTAINS(
                errorOf([&, &members = members] { parseLesson('{' + QByteArray(members).replace('\'', '"') + '}'); }),
                cause);
    }
};

TEST_SUITE(LessonTest)
#include "lesson_test.moc"
