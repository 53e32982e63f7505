// Files, examples and background evaluation, through the window.
#include "core/base/file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "ui/document/side_job.h"
#include "ui/files/scene_files.h"
#include "ui/inspector/steps_view.h"
#include "ui/matrix/hide_actions.h"
#include "ui/pages/page_stack.h"
#include "ui/prediction/predicted_row.h"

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
        app.showPage("attention");
        QVERIFY(app.window().isWindowModified());
        app.window().saver().saveTo(path);
        app.click("paper");
        app.clickCell("mask", 0, 0);
        app.key(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!app.window().isWindowModified());
        const Table shares = app.shown("shares");

        Driver other;
        other.window().files().open(path);
        other.settle();
        QCOMPARE(other.viewState()->page, "attention");
        COMPARE_NEAR(other.shown("shares"), shares, 0);
        VERIFY_CONTAINS(other.window().windowTitle(), "lesson one.attn");
    }

    void unsavedWorkIsAskedAbout()
    {
        Driver app;
        app.clickCell("mask", 1, 3);
        QVERIFY(!app.window().close());
        app.reply(QMessageBox::Cancel);
        app.trigger("c-excluded");
        app.reply(QMessageBox::Cancel);
        QVERIFY(app.scene().isClassroom());
        app.trigger("c-excluded");
        app.reply(QMessageBox::Discard);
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

    void anUnknownPageIsRefusedWhereverItIsNamed()
    {
        const QTemporaryDir folder;
        for (const auto& [name, text] :
             {std::pair{"a.attn", R"({"format": 1, "view": {"page": "heds"}})"},
              {"b.attn", R"({"format": 1, "view": {"pinned": {"view": {"page": "heds"}}}})"},
              {"c.lesson", R"({"format": 1, "steps": [{"scene": {"view": {"page": "heds"}}}]})"},
              {"d.lesson",
               R"({"format": 1, "steps": [{"do": {"prompt": "a", "change": {"view": {"page": "heds"}}}}]})"}}) {
            writeFile(folder.filePath(name), text);
            Driver app;
            app.window().files().open(folder.filePath(name));
            app.settle();
            VERIFY_CONTAINS(app.reply(QMessageBox::Ok), "view.page: expected one of");
        }
    }

    void everyExampleOpens()
    {
        Driver app;
        const QFileInfoList files = QDir(":/examples").entryInfoList(QDir::Files);
        for (const QFileInfo& file : QDir(":/examples/pretrained").entryInfoList()) // real_why_test opens these
            QVERIFY(app.window().findChild<QAction*>("pretrained/" + file.baseName())
                    && loadScene(file.filePath()).isPretrained());
        int listed = 0;
        for (const QFileInfo& file : files) {
            if (app.window().findChild<QAction*>(file.baseName())) {
                app.trigger(file.baseName());
                ++listed;
            } else { // only lessons start from it
                app.window().files().open(file.filePath());
                app.settle();
            }
            QCOMPARE(app.scene().text, loadScene(file.filePath()).text);
            QVERIFY(app.document().file().path.isEmpty());
            QVERIFY(app.viewState()->page == sentencePage || !app.label("inspectorValue").isEmpty());
        }
        QCOMPARE(listed, 7);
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
        hideMatrix(app.workspace(), parseName("output"));
        app.viewState().change([](View& view) { view.hiddenColumns = {0}; });
        app.trigger("toClassroom");
        QVERIFY(app.results().hidden().matrices.empty() && app.viewState()->hiddenColumns.empty());
        app.click("undo");
        QCOMPARE(app.textOf("output", 0, 0), "hidden");
        QVERIFY(app.viewState()->hiddenColumns.contains(0));
    }

    void pinningAndHidingAreUndoSteps()
    {
        const QTemporaryDir folder;
        Driver app;
        app.showPage("side-by-side");
        QVERIFY(!app.document().isModified()); // a mere look at the page
        app.click("pin");
        QVERIFY(app.document().isModified() && app.window().isWindowModified());
        app.window().saver().saveTo(folder.filePath("pin.attn"));
        QVERIFY(!app.window().isWindowModified());
        app.window().files().open(folder.filePath("pin.attn"));
        app.settle();
        QVERIFY(app.document().pinned() && !app.document().isModified());

        app.click("unpin");
        QVERIFY(!app.document().pinned() && app.window().isWindowModified());
        app.click("undo");
        QVERIFY(app.document().pinned() && !app.window().isWindowModified());

        app.showPage(overviewPage);
        const QString share = app.textOf("shares", 0, 0);
        app.trigger("hideOrReveal");
        QVERIFY(app.window().isWindowModified());
        app.clickCell("shares", 0, 0);
        QCOMPARE(app.textOf("shares", 0, 0), share);
        app.click("undo");
        QCOMPARE(app.textOf("shares", 0, 0), "hidden");
        app.click("undo");
        QVERIFY(app.results().hidden().isEmpty() && !app.window().isWindowModified());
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
        auto job = std::make_unique<SideJob>(app.results(), nullptr);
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
        QVERIFY(!app.results().isBusy());
    }

    void aSecondTemperatureIsWorkedOutOnce()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        const Probabilities& probabilities = app.results().snapshot()->probabilities();
        const std::shared_ptr<const Distribution> warm = probabilities.of(0, {.temperature = 2});
        QVERIFY(probabilities.of(0, {}) != warm);
        QVERIFY(probabilities.of(0, {.temperature = 2}) == warm);
        QCOMPARE_LT(probabilities.of(0, {.temperature = 3})->top(1).front().probability,
                    warm->top(1).front().probability);
    }

    void aBurstOfEditsEndsOnTheLastScene()
    {
        Random random(13, "burst");
        Driver app({.text = randomText(random, 400), .settings = {16, 8, 2}});
        const Table start = app.shown("shares");
        for (int step = 0; step < 40; ++step) {
            app.workspace().edit({randomEdit(random, app.document().plan())});
            if (step % 3 == 0)
                QTest::qWait(random.below(8));
        }
        app.settle();
        COMPARE_NEAR(app.results().snapshot()->grid(parseName("output")).table(), numbers(app.scene(), "output"), 0);
        QVERIFY(!app.results().isStale());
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
        Workspace& workspace = app.workspace();
        workspace.view.showHead({Stack::Main, 1, 0});
        app.settle();

        QList<Snapshot> shown;
        const QObject whileDragging;
        connect(&workspace.results, &Results::changed, &whileDragging, [&] { shown << *workspace.results.snapshot(); });
        Random random(5, "drag");
        workspace.document.beginDrag();
        for (int step = 1; step <= 60; ++step) {
            QVERIFY(workspace.setCell({parseName(name)}, 1 + (step / 8.0)));
            for (int turns = random.below(4); turns > 0 && workspace.results.isBusy(); --turns)
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        workspace.document.endDrag();
        app.settle();

        double newest = 0;
        for (const Snapshot& snapshot : shown) {
            const Scene& scene = snapshot.plan().scene;
            if (scene.edits.isEmpty() && newest == 0)
                continue;
            QVERIFY(scene.edits.value(0).value >= newest);
            newest = scene.edits.value(0).value;
            QVERIFY(name.contains("head") || snapshot.wholeTrace().partOf(parseName(name)));
            COMPARE_NEAR(snapshot.grid(snapshot[Stage::Shares]).table(), numbers(scene, "layer.1.head.0.shares"), 0);
        }
        QCOMPARE(newest, 8.5);
        COMPARE_NEAR(shown.last().probabilities().logits().table(), numbers(app.scene(), "logits"), 0);
        COMPARE_NEAR(shown.last().uneditedProbabilities().logits().table(), numbers(model.scene(), "logits"), 0);
    }

    void noPageTakesOneHeadForItsWholeLayer()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        Workspace& workspace = app.workspace();
        workspace.view.showHead({Stack::Main, workspace.document.plan().architecture().layers - 1, 0});
        double scale = 1;
        for (const Page* page : app.pages()) {
            app.showPage(page->name);
            QVERIFY(workspace.setCell({workspace.view->head[Stage::Scale]}, ++scale));
            app.settle();
            QVERIFY2(workspace.results.isCurrent() && workspace.messages.refusal().isEmpty(), qPrintable(page->name));
        }
    }

    void theHeadComesFirstWithALatePrediction()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        Workspace& workspace = app.workspace();
        QList<Snapshot> shown;
        const QObject whileEditing;
        connect(&workspace.results, &Results::changed, &whileEditing, [&] {
            if (workspace.results.isCurrent())
                shown << *workspace.results.snapshot();
        });
        workspace.setCell({workspace.view->head[Stage::Scale]}, 3);
        app.settle();
        QVERIFY(PredictedRow::latest(shown.first(), 0).value().late);
        COMPARE_NEAR(shown.first().probabilities().logits().table(), numbers(model.scene(), "logits"), 0);
        QVERIFY(!PredictedRow::latest(shown.last(), 0).value().late);

        shown.clear();
        workspace.document.type("the cat", {});
        app.settle();
        QVERIFY(shown.first().isComplete() || !PredictedRow::latest(shown.first(), 0));
    }

    void quickActionsDontUseOldNumbers()
    {
        Driver app;
        app.viewState().change([](View& view) { view.paper = true; });
        app.viewState().change([](View& view) { view.paper = false; });
        app.settle();
        QVERIFY(!app.results().snapshot()->arithmetic().paper);

        app.workspace().setCell({parseName("scale")}, 10);
        QVERIFY(!app.workspace().setCell({parseName("shares")}, 0.5));
        app.settle();
        QVERIFY(app.workspace().setCell({parseName("shares")}, 0.5));
    }

    void aNumberThatIsBeingTypedIsKept()
    {
        const QTemporaryDir folder;
        Driver app;
        app.window().saver().saveTo(folder.filePath("a.attn"));
        app.clickCell("q", 0, 0);
        QTest::keyClicks(&app.view("q"), "5");
        app.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(loadScene(folder.filePath("a.attn")).edits.value(0).value, 5);
        app.clickCell("k", 0, 0);
        QTest::keyClicks(&app.view("k"), "7");
        app.key(Qt::Key_3, Qt::ControlModifier);
        QTRY_COMPARE(app.scene().edits.value(1).value, 7);
    }

    void overflowIsSaidAndCanBeUndone()
    {
        Driver app(nearlyOverflowing());
        app.fill("scaleField", "1000000");
        VERIFY_CONTAINS(app.label("refusal"), "overflows");
        QVERIFY(app.results().isStale());
        app.click("undo");
        QVERIFY(app.label("refusal").isEmpty() && !app.results().isStale());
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

TEST_SUITE(DocumentTest)
#include "document_test.moc"
