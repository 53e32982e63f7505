// Simulated mouse and keys in the real window, then the numbers on screen, then undo.
#include "tests/support/driver.h"
#include "tests/support/worked_cases.h"
#include "ui/inspector/edit_list.h"
#include "ui/inspector/steps_view.h"
#include "ui/plots/token_chips.h"
#include "ui/plots/value_plot.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

void chooseInMenu(Driver& app, QWidget& widget, QPoint point, const QString& text)
{
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget.mapToGlobal(point));
    QCoreApplication::sendEvent(&widget, &event);
    auto& menu = app.find<QMenu>();
    for (QAction* action : menu.actions()) {
        if (action->text() == text)
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
    }
    app.settle();
}

/// Clicks the inspector's link to a cell of that matrix.
bool followLinkTo(Driver& app, const QString& name)
{
    auto& view = app.find<StepsView>();
    const std::vector<StepsLayout::Word>& words = view.steps().words;
    const auto link = std::ranges::find_if(
        words, [&](const StepsLayout::Word& word) { return word.cell && word.cell->matrix == parseName(name); });
    if (link == words.end())
        return false;
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.rectOf(*link).center().toPoint());
    app.settle();
    return true;
}

} // namespace

class TouchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void workedCasesHoldThroughClicks()
    {
        for (const WorkedCase& worked : workedCases()) {
            Driver app({}, {1280, 720});
            app.trigger("toGiven");
            app.fill("size1", num(worked.scores.cols()));
            for (const auto& [name, table] : {std::pair{"scores", worked.scores}, {"v", worked.values}}) {
                auto& grid = app.find<QTableView>(name);
                for (int i = 0; i < table.size(); ++i) {
                    const QModelIndex index = grid.model()->index(i / table.cols(), i % table.cols());
                    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.visualRect(index).center());
                    QTest::keyClicks(&grid, QString::number(table.data()[i]));
                    QTest::keyClick(grid.focusWidget(), Qt::Key_Tab);
                    app.settle();
                }
            }
            QTest::mouseClick(app.find<QDialogButtonBox>().buttons().first(), Qt::LeftButton);
            app.window().activateWindow();
            app.settle();
            QVERIFY(app.scene().isGiven() && app.scene().edits.isEmpty());

            for (const int col : worked.excluded)
                app.clickCell("mask", 0, col);
            app.fill("scaleField", QString::number(worked.scale));
            if (worked.paper != app.viewState()->paper)
                app.click("paper");
            COMPARE_NEAR(app.shown("shares"), worked.shares, worked.paper ? 1e-15 : 2e-6);
            COMPARE_NEAR(app.shown("output"), worked.output, worked.paper ? 1e-15 : 2e-6);
            QCOMPARE(app.label("notices").contains("Nothing is allowed"), worked.excluded.size() == 3);
        }
    }

    void excludeCompareAndUndo()
    {
        Driver app(threePositions());
        app.click("paper");
        QCOMPARE(app.textOf("totals", 0, 0), "11.107");
        app.clickCell("mask", 0, 2);
        QCOMPARE(app.textOf("totals", 0, 0), "10.107");
        QVERIFY(app.view("mask").figure().isEdited(0, 2) && !app.view("mask").figure().isEdited(0, 1));
        app.clickCell("shares", 0, 0);
        QCOMPARE(app.label("inspectorValue"), "0.731");
        QCOMPARE(app.label("inspectorBefore"), "0.665 before your edit");
        app.click("compare");
        COMPARE_NEAR(app.view("output").figure().before.table(), (Table{{1.42, 0.58}}), 0);

        app.click("undo");
        QCOMPARE(app.textOf("shares", 0, 2), "0.090");
        QVERIFY(!app.window().isWindowModified());
        app.click("redo");
        QCOMPARE(app.textOf("shares", 0, 2), "excluded");
        auto& edits = app.find<EditList>();
        QCOMPARE(edits.model()->index(0, 0).data().toString(), "“query” may not read from “C”");
        QTest::mouseClick(edits.viewport(), Qt::LeftButton, {}, edits.removeRect(0).center());
        app.settle();
        QCOMPARE(app.textOf("totals", 0, 0), "11.107");
    }

    void theScaleSliderMovesTheOutputAsOneStep()
    {
        Driver app(threePositions());
        auto& slider = app.find<QSlider>("scaleSlider");
        app.press(slider, slider.rect().center());
        app.moveTo(slider, {0, 5});
        COMPARE_NEAR(app.shown("output"), (Table{{1, 1}}), 2e-6);
        app.moveTo(slider, {slider.width(), 5});
        COMPARE_NEAR(app.shown("output"), (Table{{1.999909, 0.000091}}), 2e-6);
        app.release(slider, {slider.width(), 5});
        QCOMPARE(app.view("rescaled").figure().title, "Scores × 10");
        QCOMPARE(app.document().history().count(), 1);
        app.fill("scaleField", "25");
        COMPARE_NEAR(app.shown("rescaled"), (Table{{50, 25, 0}}), 0);
    }

    void draggingACellChangesItLiveAndEscCancels()
    {
        Driver app;
        const Table shares = app.shown("shares");
        const Table wq = app.shown("wq");
        const double range = app.view("q").figure().range;
        const QPoint start = app.centreOf("wq", 1, 2);
        MatrixView& view = app.view("wq");
        app.clickCell("wq", 1, 2);
        QVERIFY(app.scene().edits.isEmpty());
        app.press(view, start);
        app.moveTo(view, start + QPoint(150, -150));
        QVERIFY(app.shown("wq")(1, 2) > wq(1, 2) + 3 && distance(app.shown("shares"), shares) > 0.01);
        QCOMPARE(app.view("q").figure().range, range);
        app.key(Qt::Key_Escape);
        app.release(view, start);
        COMPARE_NEAR(app.shown("wq"), wq, 0);
        QVERIFY(!app.document().history().canUndo());

        app.press(view, start);
        for (const int step : {50, 100, 300})
            app.moveTo(view, start + QPoint(step, 0));
        app.release(view, start);
        QCOMPARE(app.document().history().count(), 1);
        QVERIFY(app.view("q").figure().range > range);
    }

    void paintingTheMaskSkipsNoCell()
    {
        Driver app;
        MatrixView& mask = app.view("mask");
        app.press(mask, app.centreOf("mask", 0, 0));
        app.moveTo(mask, app.centreOf("mask", 3, 3));
        app.release(mask, app.centreOf("mask", 3, 3));
        COMPARE_NEAR(app.shown("mask"), Table::Ones(4, 4) - Table::Identity(4, 4), 0);
        QCOMPARE(app.document().history().count(), 1);
        QCOMPARE(app.find<QComboBox>("maskPattern").currentIndex(), -1);
        app.choose("maskPattern", "Causal");
        COMPARE_NEAR(app.shown("mask"), Table::Ones(4, 4).triangularView<Eigen::Lower>(), 0);
        chooseInMenu(app, mask, {app.centreOf("mask", 0, 1).x(), qRound(mask.cells().area.top()) - 8},
                     "Exclude column “the”");
        QVERIFY(app.shown("shares").col(1).isZero(0));
    }

    void typedNumbersStayFixedUntilReleased()
    {
        Driver app;
        const Table scores = app.shown("scores");
        app.typeInCell("scores", 1, 2, "-1,5");
        QCOMPARE(app.textOf("scores", 1, 2), "−1.50");
        QCOMPARE(app.label("inspectorFixed"), "set by you; would be " + formatNumber(scores(1, 2), {}));
        app.click("release");
        COMPARE_NEAR(app.shown("scores"), scores, 0);

        app.typeInCell("shares", 1, 0, "0.5");
        QVERIFY(std::abs(app.shown("shares")(1, 0) - 0.5) < 1e-6);
        const Scene before = app.scene();
        app.typeInCell("shares", 1, 0, "2");
        VERIFY_CONTAINS(app.label("refusal"), "0.001 to 0.999");
        app.typeInCell("q", 0, 0, "1x");
        VERIFY_CONTAINS(app.label("refusal"), "not a number");
        QVERIFY(app.scene() == before);

        const Table shares = app.shown("shares");
        const Table output = app.shown("output");
        app.clickCell("wv", 0, 0);
        app.fill("cellField", "3");
        COMPARE_NEAR(app.shown("shares"), shares, 0);
        QVERIFY(distance(app.shown("output"), output) > 0.1);
    }

    void valuesCanBeDraggedInThePlot()
    {
        Driver app(threePositions());
        auto& plot = app.find<ValuePlot>();
        const QPoint target = plot.pixelsOf({0.5, 0.5}).toPoint();
        app.press(plot, plot.pixelsOfValue(2).toPoint());
        app.moveTo(plot, target);
        COMPARE_NEAR(app.shown("v").row(2), (Table{{0.5, 0.5}}), 0.03);
        app.release(plot, target);
        QCOMPARE(app.document().history().count(), 1);

        Driver classroom;
        classroom.showPage("output");
        VERIFY_CONTAINS(classroom.find<ValuePlot>().hint(), "projected from 6 coordinates");
    }

    void givenNumbersGrowAndShrink()
    {
        Driver app(threePositions());
        chooseInMenu(app, app.view("v"), {5, app.centreOf("v", 1, 0).y()}, "Remove “B”");
        COMPARE_NEAR(app.shown("scores"), (Table{{2, 0}}), 0);
        app.trigger("settings");
        app.fill("size4", "3");
        COMPARE_NEAR(app.shown("v"), (Table{{2, 0, 0}, {1, 1, 0}}), 0);
    }

    void viewsFollowTypingAsOneStep()
    {
        Driver app;
        app.clickCell("mask", 1, 3);
        auto& field = app.find<TextBox>("sentence");
        field.setFocus();
        app.key(Qt::Key_End);
        app.key(Qt::Key_S);
        QVERIFY(app.scene().edits.isEmpty());
        VERIFY_CONTAINS(app.label("notices"), "Dropped an edit");
        app.key(Qt::Key_Backspace);
        QCOMPARE(app.scene().edits.size(), 1);
        QTest::keyClicks(&field, " today");
        app.settle();
        QCOMPARE(app.view("shares").figure().colLabels.last(), "today");
        app.key(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(field.text(), "Watch the man code");
        QCOMPARE(app.textOf("shares", 1, 3), "excluded");
    }

    void oddTextsGetAViewOrAMessage()
    {
        Driver app;
        app.fill("sentence", QString("a ").repeated(20'000));
        VERIFY_CONTAINS(app.label("refusal"), "2,048 tokens");
        QCOMPARE(app.scene().text, "Watch the man code");
        QCOMPARE(app.find<TextBox>("sentence").text().size(), 40'000);
        app.fill("sentence", "");
        VERIFY_CONTAINS(app.label("emptyPage"), "Type a sentence");
        app.fill("sentence", QString(200, u'x'));
        QCOMPARE(app.textOf("shares", 0, 0), "1.00");
        QCOMPARE(app.find<TokenChips>().chips().first().captions.first(), "untrained");
    }

    void positionsScalingAndSizes()
    {
        Driver app;
        const Table scores = app.shown("scores");
        app.click("divide");
        COMPARE_NEAR(app.shown("scores"), scores * std::sqrt(6), 1e-5);
        app.showPage("embedding");
        app.choose("positions", "Positions off");
        COMPARE_NEAR(app.shown("input"), app.shown("embedding"), 0);

        app.showPage("output");
        app.trigger("settings");
        app.fill("heads", "2");
        VERIFY_CONTAINS(app.label("notices"), "trained weights");
        QCOMPARE(app.shown("concat").cols(), 12);
        app.fill("headSize", "300");
        VERIFY_CONTAINS(app.label("refusal"), "512");
        QCOMPARE(app.find<QSpinBox>("headSize").value(), 6);
        app.find<QFrame>("popup").close();
        app.choose("head", "Head 1");
        COMPARE_NEAR(app.shown("layer.0.head.1.v"), numbers(app.scene(), "layer.0.head.1.v"), 0);
        app.choose("reach", "Edit all heads");
        app.fill("scaleField", "2");
        QCOMPARE(fullName(app.scene().edits.first().at), "layer.0.head.*.scale");
    }

    void aSelectedCellLightsItsRowAndColumn()
    {
        Driver app;
        app.showPage("qkv");
        app.clickCell("k", 2, 4);
        QCOMPARE(app.view("input").figure().litRows, QList{2});
        QCOMPARE(app.view("wk").figure().litCols, QList{4});
        QVERIFY(app.view("wq").figure().litCols.isEmpty() && app.view("q").figure().litRows.isEmpty());
    }

    void theSentenceIsShadedByTheSelectedRows()
    {
        Driver app;
        app.showPage("attention");
        const Table shares = app.shown("shares");
        auto& chips = app.find<TokenChips>();
        QCOMPARE(chips.chips()[2].share, shares(1, 2));
        app.moveTo(*chips.viewport(), chips.chipRect(3).center());
        QCOMPARE(chips.chips()[2].share, shares(3, 2));
        QTest::mouseClick(chips.viewport(), Qt::LeftButton, Qt::ControlModifier, chips.chipRect(3).center());
        const Table mean = (shares.row(1) + shares.row(3)) / 2;
        QCOMPARE(chips.chips()[2].captions.first(), "0.43");
        QCOMPARE(*chips.chips()[1].share, mean(0, 1) / mean.maxCoeff());
    }

    void linksWalkFromAnOutputToAnEmbedding()
    {
        Driver app({}, {1280, 720});
        app.clickCell("output", 1, 0);
        for (const char* name : {"shares", "q", "attention_input", "embedding", "embedding_table"})
            QVERIFY2(followLinkTo(app, name), name);
        QCOMPARE(app.label("inspectorTitle"), "Embedding table[the, 0]");
        QVERIFY(app.view("embedding_table").figure().selected);
        app.click("back");
        QCOMPARE(app.label("inspectorTitle"), "Embedding[the, 0]");
        app.find<StepsView>().setFocus();
        app.key(Qt::Key_Down);
        app.key(Qt::Key_Return);
        QCOMPARE(app.label("inspectorTitle"), "Embedding table[the, 0]");
    }

    void theKeyboardReachesEverything()
    {
        Driver app;
        QSet<QWidget*> visited;
        for (int tab = 0; tab < 60; ++tab) {
            app.key(Qt::Key_Tab);
            visited << QApplication::focusWidget();
        }
        for (const char* name : {"embedding", "wq", "k", "scores", "mask", "output"})
            QVERIFY2(visited.contains(&app.view(name)), name);
        for (const char* name : {"sentence", "model", "scaleSlider", "maskPattern", "paper", "compare"})
            QVERIFY2(visited.contains(&app.find<QWidget>(name)), name);

        while (QApplication::focusWidget() != &app.view("shares"))
            app.key(Qt::Key_Tab);
        app.key(Qt::Key_End);
        app.key(Qt::Key_Space);
        const Cell cell = *app.viewState()->selection;
        QCOMPARE(app.textOf("shares", cell.row, 3), "excluded");
        app.key(Qt::Key_6, Qt::ControlModifier);
        QCOMPARE(app.viewState()->page, "attention");
        app.key(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(app.view("shares").width() > 500);
    }

    void theWheelZoomsAndScrollsButNeverEdits()
    {
        Random random(12, "wheel");
        Driver app({.text = randomText(random, 100)});
        const auto wheel = [&](QWidget& widget, int delta, Qt::KeyboardModifiers modifiers) {
            const QPointF middle = widget.rect().center();
            QWheelEvent event(middle, widget.mapToGlobal(middle), {}, {0, delta}, {}, modifiers, Qt::NoScrollPhase,
                              false);
            QCoreApplication::sendEvent(&widget, &event);
            app.settle();
        };
        MatrixView& shares = app.view("shares");
        const int pointedAt = shares.cells().nearestCell(shares.rect().center()).y();
        wheel(shares, 1200, Qt::ControlModifier);
        const Span rows = shares.cells().visibleRows();
        QVERIFY(rows.count < 20 && rows.contains(pointedAt));
        wheel(shares, -240, {});
        QVERIFY(shares.cells().visibleRows().first > rows.first);
        QCOMPARE(app.view("scores").cells().visibleRows(), shares.cells().visibleRows());
        for (const char* name : {"scaleSlider", "maskPattern", "cellSlider"})
            wheel(app.find<QWidget>(name), -120, {});
        QVERIFY(!app.document().history().canUndo());
    }
};

TEST_SUITE(TouchTest)
#include "touch_test.moc"
