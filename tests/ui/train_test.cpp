// The Train page, through the real window.
#include "tests/support/driver.h"
#include "ui/matrix/hide_actions.h"
#include "ui/plots/bar_list.h"
#include "ui/training/training_run.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

TrainingRun& runOf(Driver& app)
{
    return *app.window().findChild<TrainingRun*>();
}

bool playToTheEnd(Driver& app)
{
    app.click("trainPlay");
    const bool ended = QTest::qWaitFor([&] { return !runOf(app).isPlaying(); }, 200'000);
    app.settle();
    return ended;
}

QString listed(Driver& app)
{
    const auto& list = app.find<QListWidget>("trainList");
    QStringList lines;
    for (int line = 0; line < list.count(); ++line)
        lines << list.item(line)->text();
    return lines.join(u'\n');
}

} // namespace

class TrainTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aRunWithItsScrubbingIsOneUndoStep()
    {
        Driver app({}, {1280, 720});
        app.showPage("train");
        VERIFY_CONTAINS(listed(app), "“the” reads “man”");
        app.click("trainStep");
        const Table start = app.shown("wq");
        COMPARE_NEAR(start, numbers(sceneOf("'settings': {'weights': 'random'}"), "wq"), 1e-7);
        QCOMPARE_LT(app.shown("shares")(1, 2), 0.4);

        app.fill("trainRate", "0,02");
        app.click("trainStep"); // Adam's first step moves every weight by the rate
        COMPARE_NEAR((app.shown("wq") - start).cwiseAbs(), Table::Constant(3, 6, 0.02), 1e-4);
        QVERIFY(playToTheEnd(app));
        QCOMPARE_GT(app.shown("shares")(1, 2), 0.8);
        QCOMPARE(app.layoutFault(), "");
        const Table end = app.shown("wq");

        auto& slider = app.find<QSlider>("trainSlider");
        QTest::keyClick(&slider, Qt::Key_Home);
        app.settle();
        COMPARE_NEAR(app.shown("wq"), start, 0);
        QTest::keyClick(&slider, Qt::Key_End);
        app.settle();
        COMPARE_NEAR(app.shown("wq"), end, 0);

        QCOMPARE(app.document().history().count(), 1);
        app.document().history().undo();
        QVERIFY(app.scene() == Scene() && !runOf(app).trainer());
    }

    void aNewRateGoesOnFromTheStepInView()
    {
        Driver app;
        app.showPage("train");
        for (int step = 0; step < 4; ++step)
            app.click("trainStep");
        QTest::keyClick(&app.find<QSlider>("trainSlider"), Qt::Key_Left);
        app.settle();
        const Table before = app.shown("wk");
        app.fill("trainRate", "0.1");
        app.click("trainStep");
        QCOMPARE(app.label("trainStepNumber"), "step 3");
        COMPARE_NEAR((app.shown("wk") - before).cwiseAbs(), Table::Constant(3, 6, 0.1), 1e-3);
    }

    void clicksChooseLinks()
    {
        Driver app(sceneOf("'edits': [{'at': 'mask', 'row': 2, 'col': 0, 'set': 0}]"));
        app.showPage("train");
        for (const auto& [row, col] : {std::pair{0, 1}, {0, 3}, {3, 2}, {2, 2}, {3, 0}, {2, 2}, {2, 0}})
            app.clickCell("shares", row, col);
        VERIFY_CONTAINS(app.messages().refusal(), "mask excludes");
        QCOMPARE(listed(app).remove(QRegularExpression(": share .*")), "“Watch” reads “code”\n“code” reads “Watch”");
        QVERIFY(playToTheEnd(app));
        QCOMPARE_GT(std::min(app.shown("shares")(0, 3), app.shown("shares")(3, 0)), 0.8);

        hideMatrix(app.workspace(), HeadId{}[Stage::Shares]);
        app.settle();
        QVERIFY(!listed(app).contains(QRegularExpression("[0-9]")));
    }

    void leavingOrEditingStopsTheRun()
    {
        Driver app;
        app.showPage("train");
        app.fill("trainRate", "0.00001");
        app.click("trainPlay");
        QTRY_VERIFY(runOf(app).stepInView() > 1);
        app.showPage(overviewPage);
        QVERIFY(!runOf(app).isPlaying() && runOf(app).trainer());

        app.showPage("train");
        app.click("trainPlay");
        QVERIFY(runOf(app).isPlaying());
        app.document().type("the dog barks", {});
        app.settle();
        QVERIFY(!runOf(app).isPlaying() && !runOf(app).trainer());
        QCOMPARE(app.document().history().count(), 2);
    }

    void otherWorkDoesNotStallTheRun()
    {
        Driver app;
        app.showPage("train");
        SideJob download(app.results(), nullptr);
        download.run([](const Job& job) {
            while (!job.stop.stop_requested())
                QThread::msleep(5);
            return [] {};
        });
        runOf(app).play();
        QTRY_VERIFY(runOf(app).stepInView() > 1);
    }

    void theNextWordIsLearnedAndDivergenceIsShown()
    {
        Driver app({}, {1280, 720});
        app.showPage("train");
        app.choose("trainObjective", "Predict the next word");
        QCOMPARE_LT(app.find<BarList>("trainWords").rows().first().value, 0.05);
        app.fill("trainRate", "1000");
        QVERIFY(playToTheEnd(app));
        VERIFY_CONTAINS(app.label("trainOutcome"), "diverged");
        QCOMPARE_LT(app.shown("wq").cwiseAbs().maxCoeff(), 1.0);
        QCOMPARE(app.layoutFault(), "");

        app.fill("trainRate", "0.02");
        QVERIFY(playToTheEnd(app));
        auto& list = app.find<QListWidget>("trainList");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.item(5)).center());
        app.settle();
        QCOMPARE(app.scene().text, "the big old bird family often");
        QCOMPARE_GT(app.shown("shares")(5, 3), 0.8);
        const BarList::Row top = app.find<BarList>("trainWords").rows().first();
        QVERIFY(top.label == "sings" && top.value > 0.9);

        QCOMPARE(app.document().history().count(), 1);
        app.document().history().undo();
        app.settle();
        QVERIFY(app.scene() == Scene());
        QCOMPARE(app.find<QComboBox>("trainObjective").currentText(), "Learn links");
    }
};

TEST_SUITE(TrainTest)
#include "train_test.moc"
