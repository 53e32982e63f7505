// A term in the real window: writing a lesson, doing an assignment, grading it, and presenting with notes.
#include "core/base/file.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/student.h"
#include "tests/support/week_three.h"
#include "ui/present/notes_window.h"
#include "ui/teaching/grade_dialog.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/widgets/markdown.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

void beginAs(Student& app, const QString& path, const QString& name)
{
    app.window().teaching().open(path);
    app.find<QLineEdit>("studentName").setText(name);
    app.click("beginAssignment");
}

const Step& draftStep(Student& app, int index)
{
    return app.window().teaching().editor().document().lesson().steps[index];
}

} // namespace

class TermWindowTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;
    QString m_week = m_folder.filePath("week.lesson");

private Q_SLOTS:
    void initTestCase() { writeFile(m_week, weekThree()); }

    void theEditorMakesChoicesAndTasksAndTriesThemUnasked()
    {
        Student app;
        app.document().open({prepare(threePositions())}, {}, Document::Unsaved);
        app.settle();
        app.trigger("addView");
        app.click("askChoices");
        app.fill("choiceText0", "Yes");
        app.fill("choiceText1", "No");
        app.fill("choiceWhy1", "Look again.");
        QVERIFY((draftStep(app, 0).question.value_or(Question()).choices
                 == std::vector<Choice>{{"Yes", {}, true}, {"No", "Look again."}}));

        app.click("addStep");
        app.clickCell("mask", 0, 2);
        app.click("askTask");
        QVERIFY(app.scene().edits.isEmpty()); // it is back at the start of the step
        QTest::keyClicks(&app.find<QPlainTextEdit>("stepAfter"), "Now {totals}.");
        app.pickFrom("pointAt", "pointAt mask");
        QCOMPARE(draftStep(app, 1).spotlight, QStringList{"mask"});
        QCOMPARE(app.layoutFault(), "");

        app.click("tryLesson");
        QVERIFY(!QApplication::activeModalWidget() && app.player().isReady());
        app.clickCell("mask", 0, 2);
        QCOMPARE(app.label("reason"), "Now 10.107.");
        app.click("lessonBack");
        QVERIFY(!QApplication::activeModalWidget() && app.document().isModified());
        app.click("closeLesson");

        app.clickCell("shares", 0, 0);
        app.fill("untilLeast", "0,7");
        const std::optional<LessonTask::Bounds> until = draftStep(app, 1).task.value_or(LessonTask()).until;
        QVERIFY((until == LessonTask::Bounds{{parseName("shares"), 0, 0}, 0.7}));
    }

    void askingForAKeyLeavesTheReaderAsItIs()
    {
        Student app;
        app.showPage("qkv");
        app.trigger("addView");
        app.clickCell("q", 2, 0);
        app.clickCell("k", 1, 0);
        app.click("askCell");
        QCOMPARE(app.viewState().focus().reader, 2);
        app.click("tryLesson");
        QCOMPARE(app.viewState().focus().reader, 2);
    }

    void anAssignmentHidesOpenAnswersAndOutlastsItsWindow()
    {
        {
            Student app;
            beginAs(app, m_week, "Student 1");
            app.player().goTo(3);
            app.settle();
            QVERIFY_THROWS_EXCEPTION(Error, app.find<QPushButton>("showMe"));
            QVERIFY(!app.everythingOnScreen().contains("0.731")); // which an earlier step still asks for
            QTest::keyClicks(&app.find<QLineEdit>("answer0"), "1.46");
            app.player().goTo(1);
            app.settle();
            app.answer({"0.665", "0.245"});
            VERIFY_CONTAINS(app.label("reason"), "kept the old shares");
            app.answer({"0.731", "0.269"});
            QVERIFY(app.label("verdict") == "Right" && !app.everythingOnScreen().contains("1.46"));
            QCOMPARE(app.layoutFault(), "");
            app.click("closeLesson");
            QVERIFY(!app.everythingOnScreen().contains("1.46"));
        }
        Student app;
        beginAs(app, m_week, "student 1 ");
        QTRY_COMPARE(app.label("verdict"), "Right");
        app.click("handIn");
        VERIFY_CONTAINS(app.reply(QMessageBox::Yes), "1 question has no answer");
        app.chooseFile(m_folder.filePath("handed.answers"));
        QVERIFY(parseAnswers(readFile(m_folder.filePath("handed.answers"), 9999))
                == parseAnswers(answersOf("student 1",
                                          "{'step': 3, 'typed': ['1.46']}, {'step': 1, 'typed': ['0.731', '0.269'],"
                                          "'earlier': [{'typed': ['0.665', '0.245']}]}")));
        beginAs(app, m_week, "Student 2");
        QCOMPARE(app.player().index(), 0);
        QVERIFY(!app.player().isPassed(1));
    }

    void theClassIsSeenAndPresentedWithoutNames()
    {
        const QTemporaryDir handedIn;
        writeFile(handedIn.filePath("a.answers"), answersOf("Student 8", allRight));
        writeFile(handedIn.filePath("b.answers"), answersOf("Student 9", keptOldShares));
        Student app;
        app.trigger("grade");
        app.click("gradeLesson");
        app.chooseFile(m_week);
        app.find<GradeDialog>().grade(handedIn.path());
        app.settle();
        QCOMPARE(app.label("mistakes1"), "1 kept the old shares after excluding");
        QVERIFY(!app.everythingOnScreen().contains("Student 9"));
        app.click("saveGrades");
        app.chooseFile(m_folder.filePath("grades.csv"));
        VERIFY_CONTAINS(readFile(m_folder.filePath("grades.csv"), 9999), "Student 8,3,3");

        app.click("presentStep1");
        QVERIFY(app.window().isPresenting() && !app.everythingOnScreen().contains("Student"));
        QCOMPARE(app.label("presentTitle"), "Shares");
        app.click("exitPresent");
        app.trigger("grade");
        QCOMPARE(app.label("mistakes2"), "1 chose “No”");
    }

    void practiceProblemsBecomeAnAssignment()
    {
        Student app;
        app.trigger("assignPractice");
        app.find<QInputDialog>().accept();
        app.settle();
        const Lesson& lesson = app.window().teaching().editor().document().lesson();
        QVERIFY(lesson.assignment == Assignment{.vary = true} && lesson.questions().size() == 6);
        QCOMPARE(app.find<QComboBox>("lessonKind").currentText(), "An assignment, varied");
    }

    void markdownHasScriptsAndNothingFromOutside()
    {
        const QString html = lessonHtml("**d~k~** and e^x^, e^(1) and `a^b^`\n\n- <img src=\"x.png\"> <b>no</b>\n"
                                        "- ![a cat](file:///cat.png) [site](https://example.org)",
                                        true);
        for (const char* part : {"<b>d<sub>k</sub></b>", "e<sup>x</sup>, e^(1)", "<code>a^b^</code>", "• &lt;",
                                 "site (https://example.org)"})
            VERIFY_CONTAINS(html, part);
        for (const char* tag : {"<img", "<a ", "<b>no"})
            QVERIFY2(!html.contains(tag), tag);

        for (const bool markdown : {true, false}) {
            Student app;
            app.player().start(
                {.steps = {{.text = "*a* {token 0}b{token 0}", .scene = {.text = "*"}}}, .markdown = markdown}, {});
            app.settle();
            VERIFY_CONTAINS(app.label("stepText"), markdown ? "<i>a</i> “*”b“*”" : "*a* “*”b“*”");
        }
    }

    void notesAreNeverOnTheProjector()
    {
        Student app;
        app.player().start({.steps = {{.scene = threePositions(),
                                       .question = Question{.choices = {{"Yes", {}, true}}},
                                       .notes = "A private remark."}}},
                           {});
        app.settle();
        QVERIFY(!app.everythingOnScreen().contains("private"));
        app.click("toggleNotes");
        VERIFY_CONTAINS(app.everythingOnScreen(), "private");
        app.click("present");
        QVERIFY(!app.everythingOnScreen().contains("private") && !app.everythingOnScreen().contains("notes"));

        const QRect laptop(0, 0, 1280, 720);
        const QRect projector(1280, 0, 1920, 1080);
        QCOMPARE(teacherAndProjector({laptop}, 0, false), std::nullopt);
        QCOMPARE(teacherAndProjector({laptop, {0, 0, 1024, 768}}, 0, false), std::nullopt); // mirrored
        QCOMPARE(teacherAndProjector({laptop, projector}, 0, false), std::pair(0, 1));
        QCOMPARE(teacherAndProjector({laptop, projector}, 1, true), std::pair(1, 0));
    }

    void deletingAStepShowsTheOneBeforeIt()
    {
        Student app;
        app.trigger("addView");
        app.fill("sentence", "a small bird");
        app.click("addStep");
        app.click("stepDelete");
        QCOMPARE(app.scene().text, Scene().text);
    }

    void whatIsSharedIsTheLessonOnScreen()
    {
        Student app;
        app.trigger("addView");
        app.open(tourPath);
        QCOMPARE(app.window().teaching().lessonInView().value_or(Lesson()).title, loadLesson(tourPath).title);
    }

    void whatAChoiceAsksAboutIsHiddenInEarlierSteps()
    {
        Step asking{.scene = threePositions(), .question = Question{.choices = {{"Yes", {}, true}}}};
        asking.scene.hidden.hide(parseName("shares"));
        Student app;
        app.player().start({.steps = {{.scene = threePositions()}, asking}, .assignment = Assignment()}, {});
        app.settle();
        QCOMPARE(app.textOf("shares", 0, 0), "hidden");
    }

    void anAnswerToChangedNumbersIsToldWhyItFails()
    {
        Student app;
        beginAs(app, m_week, "Student 3");
        app.player().goTo(1);
        app.settle();
        app.fill("scaleField", "0");
        app.answer({"0.500", "0.500"});
        VERIFY_CONTAINS(app.label("reason"), "You have changed the numbers");
    }
};

TEST_SUITE(TermWindowTest)
#include "term_window_test.moc"
