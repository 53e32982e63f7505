// Files, examples and background evaluation, through the window.
#include "core/base/file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "ui/document/side_job.h"
#include "ui/files/scene_files.h"
#include "ui/inspector/steps_view.h"
#include "ui/matrix/veil_actions.h"
#include "ui/pages/page_stack.h"
#include "ui/pages/side_by_side_page.h"
#include "ui/prediction/forecast.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

class DocumentTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void savedWorkComesBackWithItsView()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("lesson one.attn");
        Driver app;
        app.clickCell("mask", 1, 3);
        app.showPage(Page::Attention);
        QVERIFY(app.window().isWindowModified());
        app.document().save(path);
        app.click("paper");
        app.clickCell("mask", 0, 0);
        app.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!app.window().isWindowModified());
        const Table shares = app.shown("shares");

        Driver other;
        other.window().files().open(path);
        other.settle();
        QCOMPARE(other.document().view().page, Page::Attention);
        COMPARE_NEAR(other.shown("shares"), shares, 0);
        VERIFY_CONTAINS(other.window().windowTitle(), "lesson one.attn");
    }

    void unsavedWorkIsAskedAbout()
    {
        Driver app;
        app.clickCell("mask", 1, 3);
        answerNext(QMessageBox::Cancel);
        QVERIFY(!app.window().close());
        answerNext(QMessageBox::Cancel);
        app.trigger("c-excluded");
        QVERIFY(app.scene().isClassroom());
        answerNext(QMessageBox::Discard);
        app.trigger("c-excluded");
        QCOMPARE(app.textOf("shares", 0, 0), "0.731");
        QVERIFY(app.window().close());
    }

    void aBadFileLeavesTheSceneAlone()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("bad.attn"), R"({"format": 1, "<b>": 1})");
        Driver app;
        app.clickCell("mask", 1, 3);
        const Scene before = app.scene();
        app.window().files().open(folder.filePath("bad.attn"));
        app.settle();
        VERIFY_CONTAINS(app.find<QMessageBox>().text(), "unknown key “<b>”");
        QCOMPARE(app.find<QMessageBox>().textFormat(), Qt::PlainText);
        QVERIFY(app.scene() == before);
    }

    void everyExampleIsInTheMenuAndOpens()
    {
        Driver app;
        const QFileInfoList files = QDir(":/examples").entryInfoList();
        QVERIFY(files.size() >= 9);
        for (const QFileInfo& file : files) {
            QVERIFY2(app.window().findChild<QAction*>(file.baseName()), qPrintable(file.baseName()));
            app.trigger(file.baseName());
            QCOMPARE(app.scene().text, loadScene(file.filePath()).text);
            QVERIFY(app.document().path().isEmpty() && !app.label("inspectorValue").isEmpty());
        }
    }

    void aChangeOfModelCanBeUndone()
    {
        Driver app(threePositions("{'at': 'scale', 'set': 2}"));
        app.trigger("toClassroom");
        QCOMPARE(app.shown("shares").rows(), 4);
        VERIFY_CONTAINS(app.label("notices"), "dropped");
        app.click("undo");
        COMPARE_NEAR(app.shown("rescaled"), (Table{{4, 2, 0}}), 0);
    }

    void whatIsHiddenStaysWithItsModel()
    {
        Driver app(threePositions());
        hideMatrix(app.document(), parseName("output"));
        app.document().changeView([](View& view) { view.hideFirst = true; });
        app.trigger("toClassroom");
        QVERIFY(app.document().view().veil.covers.empty() && !app.document().view().hideFirst);
        app.click("undo");
        QCOMPARE(app.textOf("output", 0, 0), "hidden");
        QVERIFY(app.document().view().hideFirst);
    }

    void aPinIsUnsavedWork()
    {
        const QTemporaryDir folder;
        Driver app;
        pinScene(app.document());
        QVERIFY(!app.document().isModified()); // a mere look at the page
        app.showPage(Page::Overview);
        app.clickCell("mask", 0, 2);
        pinScene(app.document());
        app.click("undo");
        QVERIFY(app.document().isModified() && app.window().isWindowModified());
        app.document().save(folder.filePath("pin.attn"));
        QVERIFY(!app.window().isWindowModified());
        app.window().files().open(folder.filePath("pin.attn"));
        app.settle();
        QVERIFY(app.document().view().pinned && !app.document().isModified());
    }

    void undoCancelsANumberThatIsBeingTyped()
    {
        Driver app(threePositions());
        app.trigger("toClassroom");
        app.clickCell("scores", 0, 1);
        QTest::keyClicks(&app.view("scores"), "7");
        app.key(Qt::Key_Z, Qt::ControlModifier); // takes back only the typing
        QVERIFY(app.scene().isClassroom() && app.scene().edits.isEmpty());
        QVERIFY_THROWS_EXCEPTION(Error, app.find<QLineEdit>("cellEditor"));

        QTest::keyClicks(&app.view("scores"), "7");
        QCOMPARE(app.find<QLineEdit>("cellEditor").text(), "7");
        app.click("undo");
        QVERIFY_THROWS_EXCEPTION(Error, app.find<QLineEdit>("cellEditor"));
        COMPARE_NEAR(app.shown("scores"), (Table{{2, 1, 0}}), 0);
        QVERIFY(app.document().history().canRedo());
    }

    void onlyTheNewestSideJobIsHeard()
    {
        Driver app;
        QList<int> heard;
        auto job = std::make_unique<SideJob>(app.document(), nullptr);
        const auto run = [&](int number) {
            job->run([&heard, number, self = job.get()](const Job&) {
                self->post([&heard, number] { heard << -number; });
                return [&heard, number] { heard << number; };
            });
        };
        for (const int number : {1, 2, 3})
            run(number);
        app.settle();
        QCOMPARE(heard, (QList{-3, 3}));
        run(4);
        job.reset();
        QVERIFY(!app.document().isBusy());
    }

    void aSecondTemperatureIsWorkedOutOnce()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        const Odds& odds = app.document().snapshot()->odds;
        const std::shared_ptr<const Distribution> warm = odds.of(0, {.temperature = 2});
        QVERIFY(odds.of(0, {}) != warm);
        QVERIFY(odds.of(0, {.temperature = 2}) == warm);
        QCOMPARE_LT(odds.of(0, {.temperature = 3})->top(1).front().probability, warm->top(1).front().probability);
    }

    void aBurstOfEditsEndsOnTheLastScene()
    {
        Random random(13, "burst");
        Driver app({.text = randomText(random, 400), .settings = {16, 8, 2}});
        const Table start = app.shown("shares");
        for (int step = 0; step < 40; ++step) {
            app.document().edit({randomEdit(random, app.document().plan())});
            if (step % 3 == 0)
                QTest::qWait(random.below(8));
        }
        app.settle();
        COMPARE_NEAR(app.document().snapshot()->grid(parseName("output")).table(), numbers(app.scene(), "output"), 0);
        QVERIFY(!app.document().isStale());
        app.document().history().setIndex(0);
        app.settle();
        COMPARE_NEAR(app.shown("shares"), start, 0);
    }

    void aDragNeverGoesBackAndEndsOnTheNewestScene_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"layer.1.head.0.scale", "layer.1.head.0.wq", "layer.0.head.1.scale", "layer.1.result",
                                 "embedding", "logits"})
            QTest::newRow(name) << name;
    }

    void aDragNeverGoesBackAndEndsOnTheNewestScene()
    {
        QFETCH(const QString, name);
        const TinyModel model("gpt2");
        Driver app(model.scene());
        Document& document = app.document();
        document.showHead({Stack::Main, 1, 0});
        app.settle();

        QList<Snapshot> shown;
        const QObject whileDragging;
        connect(&document, &Document::repaintDue, &whileDragging, [&] { shown << *document.snapshot(); });
        Random random(5, "drag");
        document.beginDrag();
        for (int step = 1; step <= 60; ++step) {
            QVERIFY(document.setCell({parseName(name)}, 1 + (step / 8.0)));
            for (int turns = random.below(4); turns > 0 && document.isBusy(); --turns)
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        document.endDrag();
        app.settle();

        double newest = 0;
        for (const Snapshot& snapshot : shown) {
            const Scene& scene = snapshot.plan().scene;
            if (scene.edits.isEmpty() && newest == 0)
                continue;
            QVERIFY(scene.edits.value(0).value >= newest);
            newest = scene.edits.value(0).value;
            QVERIFY(name.contains("head") || snapshot.now.trace().partOf(parseName(name)));
            COMPARE_NEAR(snapshot.grid(snapshot[Stage::Shares]).table(), numbers(scene, "layer.1.head.0.shares"), 0);
        }
        QCOMPARE(newest, 8.5);
        COMPARE_NEAR(shown.last().odds.logits().table(), numbers(app.scene(), "logits"), 0);
        COMPARE_NEAR(shown.last().uneditedOdds.logits().table(), numbers(model.scene(), "logits"), 0);
    }

    void noPageTakesOneHeadForItsWholeLayer()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        Document& document = app.document();
        document.showHead({Stack::Main, document.plan().architecture().layers - 1, 0});
        double scale = 1;
        for (const PageTab& tab : tabsFor(document.plan())) {
            app.showPage(tab.page);
            QVERIFY(document.setCell({document.view().head[Stage::Scale]}, ++scale));
            app.settle();
            QVERIFY2(document.isCurrent() && document.refusal().isEmpty(), qPrintable(tab.title));
        }
    }

    void theHeadComesFirstWithALatePrediction()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        Document& document = app.document();
        QList<Snapshot> shown;
        const QObject whileEditing;
        connect(&document, &Document::repaintDue, &whileEditing, [&] {
            if (document.isCurrent())
                shown << *document.snapshot();
        });
        document.setCell({document.view().head[Stage::Scale]}, 3);
        app.settle();
        QVERIFY(Forecast::latest(shown.first(), 0).value().late);
        COMPARE_NEAR(shown.first().odds.logits().table(), numbers(model.scene(), "logits"), 0);
        QVERIFY(!Forecast::latest(shown.last(), 0).value().late);

        shown.clear();
        document.type("the cat", {});
        app.settle();
        QVERIFY(shown.first().now.trace().isComplete() || !Forecast::latest(shown.first(), 0));
    }

    void quickActionsDontUseOldNumbers()
    {
        Driver app;
        app.document().changeView([](View& view) { view.paper = true; });
        app.document().changeView([](View& view) { view.paper = false; });
        app.settle();
        QVERIFY(!app.document().snapshot()->now.arithmetic().paper);

        app.document().setCell({parseName("scale")}, 10);
        QVERIFY(!app.document().setCell({parseName("shares")}, 0.5));
        app.settle();
        QVERIFY(app.document().setCell({parseName("shares")}, 0.5));
    }

    void aNumberThatIsBeingTypedIsKept()
    {
        const QTemporaryDir folder;
        Driver app;
        app.document().save(folder.filePath("a.attn"));
        app.clickCell("q", 0, 0);
        QTest::keyClicks(&app.view("q"), "5");
        app.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(loadScene(folder.filePath("a.attn")).edits.value(0).value, 5);
        app.clickCell("k", 0, 0);
        QTest::keyClicks(&app.view("k"), "7");
        app.key(Qt::Key_2, Qt::ControlModifier);
        QTRY_COMPARE(app.scene().edits.value(1).value, 7);
    }

    void overflowIsSaidAndCanBeUndone()
    {
        Driver app(nearlyOverflowing());
        app.fill("scaleField", "1000000");
        VERIFY_CONTAINS(app.label("refusal"), "overflows");
        QVERIFY(app.document().isStale());
        app.click("undo");
        QVERIFY(app.label("refusal").isEmpty() && !app.document().isStale());
    }

    void usersTextStaysText()
    {
        Driver app(
            sceneOf("'model': 'given', 'labels': {'cols': ['<b>x', 'R&D %1']}, 'matrices': {'scores': [[1, 0]]}"));
        QCOMPARE(app.label("inspectorTitle"), "“query” reads from “<b>x”");
        VERIFY_CONTAINS(app.find<StepsView>().steps().plainText(), "<b>x");
        VERIFY_CONTAINS(app.find<StepsView>().steps().plainText(), "R&D %1");
    }
};

QTEST_MAIN(DocumentTest)
#include "document_test.moc"
