// Presenting: the stages, hiding and revealing, Play, and the class.
#include "core/files/scene_file.h"
#include "tests/support/scenes.h"
#include "tests/support/stand_ins.h"
#include "tests/support/student.h"
#include "tests/support/window_text.h"
#include "ui/plots/formula_bar.h"
#include "ui/plots/row_play.h"

#include <QTemporaryDir>
#include <QTest>

using namespace lab;
using namespace lab::test;

class PresentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keysGoThroughTheStagesAndBack()
    {
        Driver app({}, {1280, 720});
        app.showPage("qkv");
        app.click("present");
        QVERIFY(app.window().isFullScreen());
        app.window().setWindowState({}); // the test's screen is smaller than a projector
        app.window().resize(1280, 720);
        QCOMPARE(app.viewState()->page, sentencePage);
        app.key(Qt::Key_Right);
        app.key(Qt::Key_Left);
        QCOMPARE(app.label("presentTitle"), "Stage 1 of 13");
        app.key(Qt::Key_Right);
        QStringList titles;
        for (int press = 0; press < 12; ++press) {
            titles << app.label("slideTitle");
            VERIFY_CONTAINS(app.find<FormulaBar>().accessibleName(), "softmax");
            QCOMPARE(app.layoutFault(), "");
            app.key(press % 2 == 0 ? Qt::Key_Right : Qt::Key_PageDown);
        }
        QCOMPARE(titles.join(", "), "Embedding, Input X, Q, K, V, Dots, Scores, Mask, e^score, Total, Shares, Output");
        QVERIFY(app.view("output").cells().frame.textPixels >= 20);
        app.key(Qt::Key_PageUp);
        QCOMPARE(app.label("slideTitle"), "Shares");
        app.key(Qt::Key_Down);
        QCOMPARE(app.viewState().focus().reader, 2);
        app.key(Qt::Key_Escape);
        QVERIFY(!app.window().isPresenting());
        QCOMPARE(app.viewState()->page, "qkv");
    }

    void everySlideOfALongTextHasNumbersAndTheWarning()
    {
        Driver app({.text = "the old zebra sleeps near a very big tree and the small dog barks at it"}, {1280, 720});
        app.click("present");
        app.window().setWindowState({});
        app.window().resize(1280, 720);
        for (int press = 0; press < 13; ++press, app.key(Qt::Key_Right)) {
            app.settle();
            VERIFY_CONTAINS(app.label("notices"), "untrained vector: “zebra”");
            QCOMPARE(app.layoutFault(), "");
            if (app.label("slideTitle") == "e^score") {
                const QString number = app.textOf("exponentials", app.viewState().focus().source, 0);
                QVERIFY(paintedText(app.view("exponentials")).contains(number));
            }
        }
    }

    void aMatrixIsRevealedByCellByRowAndWhole()
    {
        Driver app(sceneOf("'view': {'page': 'slide', 'slide': 'shares', 'selection': {'at': 'shares', 'row': 1}}"));
        app.window().setPresenting(true);
        while (app.label("slideTitle") != "Shares")
            app.key(Qt::Key_Right);
        const auto hidden = [&] {
            return app.view("shares").figure().hidden.isNull() ? 0 : app.view("shares").figure().hidden.table().sum();
        };
        app.key(Qt::Key_H);
        QCOMPARE(hidden(), 16);
        QCOMPARE(app.shown("shares").sum(), 0);
        QVERIFY(parseScene(sceneText(app.workspace().sceneAsShown())).hidden.hides(parseName("shares")));
        app.key(Qt::Key_C);
        QCOMPARE(hidden(), 15);
        app.key(Qt::Key_R);
        QCOMPARE(hidden(), 12);
        QCOMPARE(app.textOf("shares", 1, 2), "0.84");
        app.clickCell("shares", 3, 3);
        QCOMPARE(hidden(), 11);
        app.key(Qt::Key_Right); // the clicker reveals before it goes on
        QCOMPARE(hidden(), 0);
        QCOMPARE(app.label("slideTitle"), "Shares");
        app.click("undo");
        QCOMPARE(hidden(), 11);
        app.document().history().setIndex(0);
        QVERIFY(!app.document().isModified());
    }

    void playMovesUnlessAnimationIsOff()
    {
        Driver app;
        app.click("present");
        app.key(Qt::Key_P);
        auto& play = app.find<RowPlay>();
        const QImage start = play.grab().toImage();
        QVERIFY(play.isMoving());
        QTRY_VERIFY(play.grab().toImage() != start);
        app.key(Qt::Key_Escape);
        QVERIFY(app.window().isPresenting() && !play.isVisible());

        app.trigger("animation");
        app.key(Qt::Key_P);
        QStringList titles;
        for (; play.isVisible(); app.key(Qt::Key_Right)) {
            QVERIFY(!play.isMoving());
            titles << app.label("slideTitle");
        }
        QCOMPARE(titles,
                 (QStringList{"Match the query with each key", "Softmax: raise e to each allowed score",
                              "Softmax: divide by the total", "Mix the values"}));
    }

    void theClassRunsOnAClickerWithNoPromptToSave()
    {
        const QTemporaryDir cache;
        qputenv("HF_HUB_CACHE", cache.path().toUtf8());
        putStandInForGpt2(cache.path());
        Student app;
        app.trigger("class");
        QVERIFY(app.window().isPresenting());
        app.window().setWindowState({});
        app.window().resize(1280, 720);
        app.settle();
        QSet<int> numbers;
        for (const Step& step : app.player().lesson().steps)
            numbers << step.title.section(u' ', 0, 0).toInt();
        QCOMPARE(numbers.size(), 12);

        while (!app.label("presentTitle").startsWith("10")) {
            QCOMPARE(failureOf([&] { app.playStep(); }), "");
            app.fill("scaleField", "2");
            const int index = app.player().index();
            if (app.label("presentTitle").startsWith("4")) {
                for (const auto& [name, number] : {std::pair{"exponentials", "54.598"},
                                                   {"totals", "62.987"},
                                                   {"shares", "0.867"},
                                                   {"output", "1.750"}}) {
                    QCOMPARE(app.textOf(name, 0, 0), "hidden");
                    app.key(Qt::Key_PageDown);
                    QCOMPARE(app.textOf(name, 0, 0), number);
                }
            }
            for (int press = 0; press < 4 && app.player().index() == index; ++press)
                app.key(Qt::Key_PageDown);
            QCOMPARE(app.player().index(), index + 1);
        }
    }

    void arrowsShowTheAnswerAndGoOnFromAnEmptyField()
    {
        Student app;
        const Step asking{.scene = threePositions(), .question = Question{.cells = {{parseName("shares")}}}};
        app.player().start({.steps = {asking, {.scene = threePositions()}}}, {});
        app.click("present");
        app.find<QLineEdit>("answer0").setFocus();
        app.key(Qt::Key_Right);
        QCOMPARE(app.label("verdict"), "The answer: 0.665");
        app.key(Qt::Key_Right);
        QCOMPARE(app.player().index(), 1);
        app.key(Qt::Key_Home);
        QCOMPARE(app.player().index(), 0);
    }

    void aWaitingLessonLeavesTheArrowsToTheScene()
    {
        Student app;
        app.open(tourPath);
        app.trigger("c-excluded");
        app.click("present");
        app.key(Qt::Key_Right);
        QVERIFY(app.player().isWaiting() && app.viewState()->page == slidePage);
    }
};

TEST_SUITE(PresentTest)
#include "present_test.moc"
