// A pinned scene beside the current one, in the real window.
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "ui/files/model_loader.h"
#include "ui/matrix/figure_pane.h"
#include "ui/matrix/hide_actions.h"

#include <QComboBox>
#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

const Figure& figureIn(Driver& app, const QString& pane)
{
    return app.find<FigurePane>(pane + "Pane").figure();
}

void pin(Driver& app)
{
    app.showPage("side-by-side");
    app.click("pin");
}

} // namespace

class SideBySideTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withoutPositionsOutputsOnlyChangePlaces()
    {
        Driver app(sceneOf("'text': 'watch the man code', 'settings': {'position': 'none'}"), {1280, 720});
        pin(app);
        app.fill("sentence", "code the man watch");
        VERIFY_CONTAINS(app.label("difference"), "only changed places");
        app.choose("comparedMatrix", "Output");
        VERIFY_CONTAINS(app.label("difference"), "the outputs only changed places");
        COMPARE_NEAR(figureIn(app, "pinned").grid.table().row(0), app.shown("output").row(3), 1e-6);
        COMPARE_NEAR(figureIn(app, "difference").grid.table(), Table::Zero(4, 6), 1e-6);
        QCOMPARE(app.layoutFault(), "");
    }

    void withPositionsTheyDiffer()
    {
        Driver app(sceneOf("'text': 'watch the man code'"));
        const Table before = numbers(app.scene(), "output");
        pin(app);
        app.fill("sentence", "code the man watch");
        app.choose("comparedMatrix", "Output");
        VERIFY_CONTAINS(app.label("difference"), "The largest difference");
        const Table expected = app.shown("output") - before(std::vector{3, 1, 2, 0}, Eigen::all);
        QVERIFY(expected.norm() > 0.1);
        COMPARE_NEAR(figureIn(app, "difference").grid.table(), expected, 1e-6);
    }

    void theComparedMatrixOutlastsRetyping()
    {
        Driver app(sceneOf("'text': 'watch the man code'"));
        pin(app);
        app.choose("comparedMatrix", "Output");
        app.fill("sentence", "code the man watch");
        QCOMPARE(app.find<QComboBox>("comparedMatrix").currentText(), "Output");
        app.document().changeSettings([](Settings& settings) { settings.position = Positions::None; });
        app.settle();
        VERIFY_CONTAINS(app.label("matching"), "Both the text and a setting differ");
    }

    void anotherScaleIsOnOneColourScale()
    {
        Driver app(threePositions("{'at': 'scale', 'set': 10}"));
        pin(app);
        app.workspace().setCell({parseName("scale")}, 1);
        app.settle();
        // softmax(2, 1, 0) starts with 0.665, and softmax(20, 10, 0) with 1.000.
        QCOMPARE(app.label("difference"),
                 "The largest difference is −0.335, in row “query” at “A”: from 1.000 pinned to 0.665 now.");
        app.choose("comparedMatrix", "Scores");
        COMPARE_NEAR(figureIn(app, "difference").grid.table(), Table({{-18, -9, 0}}), 0);
        QCOMPARE(app.view("scores").figure().range, 20);
        QCOMPARE(figureIn(app, "pinned").range, 20);
        app.window().activateWindow(); // off screen, a closed popup keeps the keyboard
        QVERIFY(QTest::qWaitForWindowActive(&app.window()));
        app.typeInCell("scores", 0, 2, "30");
        COMPARE_NEAR(figureIn(app, "difference").grid.table(), Table({{-18, -9, 30}}), 0);
        QCOMPARE(figureIn(app, "pinned").range, 30);
    }

    void anotherHeadShapeOrModel()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene(), {1280, 720});
        pin(app);
        app.choose("head", "Head 1");
        COMPARE_NEAR(figureIn(app, "difference").grid.table(),
                     numbers(app.scene(), "layer.0.head.1.shares") - numbers(app.scene(), "shares"), 1e-6);
        app.fill("sentence", "the cat sat on the mat");
        VERIFY_CONTAINS(app.label("difference"), "The shapes differ");
        QVERIFY(figureIn(app, "difference").grid.isNull());

        const TinyModel other("gpt2-unscaled");
        app.fill("sentence", "the cat sat");
        app.window().loader().switchTo(other.folder());
        app.settle();
        app.choose("comparedMatrix", "Output");
        VERIFY_CONTAINS(app.label("difference"), "two models");
        app.click("unpin");
        QVERIFY(!app.document().pinned() && figureIn(app, "pinned").grid.isNull());
    }

    void aBadPinnedSceneIsNamed()
    {
        Driver app(sceneOf("'view': {'pinned': {'format': 1, 'view': {'head': 3}}}"));
        app.viewState().change([](View& view) { view.page = "side-by-side"; });
        app.settle();
        VERIFY_CONTAINS(app.find<FigurePane>("pinnedPane").message(), "head 3 is out of range");
        app.click("pin");
        VERIFY_CONTAINS(app.label("difference"), "No difference");
    }

    void hiddenNumbersAreNotGivenAway()
    {
        Driver app(threePositions());
        pin(app);
        app.workspace().setCell({parseName("scale")}, 10);
        hideMatrix(app.workspace(), parseName("shares"));
        app.settle();
        QVERIFY(figureIn(app, "pinned").grid.isNull() && figureIn(app, "difference").grid.isNull());
        QVERIFY(!app.label("difference").contains(QRegularExpression("\\d")));
    }
};

TEST_SUITE(SideBySideTest)
#include "side_by_side_test.moc"
