// The ways in which work could be lost: errors, saves to the wrong file, late downloads, dialogs that outlive their
// scene.
#include "core/base/file.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/hub_server.h"
#include "tests/support/scenes.h"
#include "tests/support/stand_ins.h"
#include "tests/support/student.h"
#include "tests/support/suite.h"
#include "ui/files/scene_files.h"
#include "ui/matrix/paste_actions.h"
#include "ui/matrix/result_dialog.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"

#include <QFileDialog>
#include <QListWidget>
#include <QMenu>
#include <QSignalSpy>
#include <QTemporaryDir>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

using namespace lab;
using namespace lab::test;

namespace {

const QString distilgpt2 = "distilbert/distilgpt2";

QStringList copiesAgainstACrash()
{
    return QDir(platform::keptFolder().filePath("unsaved")).entryList({"*.attn", "*.lesson"});
}

/// A hub on loopback with a tiny model, and an empty cache. It answers only while events are handled.
class TinyHub {
public:
    TinyHub()
    {
        const TinyModel model("gpt2");
        for (const char* file : {"config.json", "tokenizer.json", "model.safetensors"})
            m_server.files[file] = readFile(model.file(file), 1 << 24);
        for (const char* variable : {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "HF_TOKEN", "HUGGING_FACE_HUB_TOKEN",
                                     "HF_TOKEN_PATH", "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"})
            qunsetenv(variable);
        qputenv("HF_HOME", m_home.path().toUtf8());
        qputenv("HF_HUB_CACHE", m_home.filePath("cache").toUtf8());
        qputenv("HF_ENDPOINT", m_server.address());
    }

private:
    QTemporaryDir m_home;
    HubServer m_server;
};

/// Starts the download, does something before any of it has arrived, and waits for its end.
void downloadWhile(Driver& app, const std::function<void()>& meanwhile)
{
    const QSignalSpy arrived(&app.workspace(), &Workspace::downloaded);
    app.trigger(distilgpt2);
    app.find<QMessageBox>().button(QMessageBox::Yes)->click();
    meanwhile();
    if (!QTest::qWaitFor([&] { return arrived.size() == 1; }, 60'000))
        throw Error("the download didn't end");
    app.settle();
}

} // namespace

class WorkTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void anErrorInASlotBecomesAMessage_data()
    {
        QTest::addColumn<bool>("standard");
        QTest::newRow("ours") << false;
        QTest::newRow("standard") << true;
    }

    void anErrorInASlotBecomesAMessage()
    {
        QFETCH(const bool, standard);
        Driver app;
        app.clickCell("mask", 0, 2);
#ifdef __SANITIZE_ADDRESS__
        const __lsan::ScopedDisabler leaking; // Qt's widgets are built without the clean-ups that an exception runs
#endif
        QPushButton button(&app.window());
        connect(&button, &QPushButton::clicked, this, [standard] {
            if (standard)
                throw std::out_of_range("a slot failed");
            throw Error("a slot failed");
        });
        QTest::mouseClick(&button, Qt::LeftButton);
        QTRY_VERIFY(app.label("refusal").contains("a slot failed"));
        app.clickCell("mask", 0, 1);
        QCOMPARE(app.scene().edits.size(), 2);
        app.click("undo");
        QCOMPARE(app.scene().edits.size(), 1);
    }

    void aTaskWithLabelsOutlastsAChangeOfModel()
    {
        const QString path = m_folder.filePath("labels.lesson");
        writeFile(path, R"({"format": 1, "steps": [{"from": "three-positions",
            "do": {"prompt": "Rename it", "change": {"labels": {"rows": ["me"]}}}}]})");
        Student app;
        app.open(path);
        app.trigger("editLesson");
        app.click("tryLesson");
        app.trigger("toClassroom");
        QVERIFY(app.scene().isClassroom() && app.messages().refusal().isEmpty());
        QVERIFY(!app.player().shown().finished && app.window().teaching().editor().isOpen());
    }

    void theCopyStaysUnlessTheUserLetsTheWorkGo()
    {
        auto window = std::make_unique<MainWindow>();
        window->workspace().document.open({prepare({})});
        window->workspace().document.type("the dog barks", {});
        QTRY_COMPARE(copiesAgainstACrash().size(), 1);
        window.reset(); // as when an error ends the program
        const QList<Orphan> orphans = findOrphans();
        QCOMPARE(orphans.size(), 1);
        QCOMPARE(loadScene(orphans.first().copy).text, "the dog barks");
        orphans.first().discard();

        window = std::make_unique<MainWindow>();
        window->workspace().document.open({prepare({})}, {}, Document::Unsaved);
        window->show();
        QTRY_COMPARE(copiesAgainstACrash().size(), 1);
        QVERIFY(!window->close());
        window->findChild<QMessageBox*>()->button(QMessageBox::Discard)->click();
        QVERIFY(!window->isVisible());
        window.reset();
        QCOMPARE(copiesAgainstACrash(), QStringList());
    }

    void savingInTheEditorSavesTheLesson()
    {
        const QString scene = m_folder.filePath("mine.attn");
        const QString lesson = m_folder.filePath("mine.lesson");
        saveScene(threePositions(), scene);
        const QByteArray before = readFile(scene, 10'000);
        Driver app;
        app.window().files().open(scene);
        app.settle();
        app.trigger("addView");
        app.clickCell("mask", 0, 2);
        app.click("addStep");
        app.key(Qt::Key_S, Qt::ControlModifier);
        app.chooseFile(lesson);
        QCOMPARE(loadLesson(lesson).steps.size(), 2U);
        app.fill("lessonName", "Mine");
        app.key(Qt::Key_S, Qt::ControlModifier);
        QCOMPARE(loadLesson(lesson).title, "Mine");

        // Nor does the scene of a step reach that file once the editor has closed.
        app.find<QListWidget>("steps").setCurrentRow(0);
        app.settle();
        app.click("closeEditor");
        app.key(Qt::Key_S, Qt::ControlModifier);
        app.find<QFileDialog>().reject();
        QCOMPARE(readFile(scene, 10'000), before);
        app.click("undo");
        QCOMPARE(app.scene().edits.size(), 1);
    }

    void stepsAndScenesAreUndoneInTheirOrder()
    {
        Driver app(threePositions());
        const Lesson& lesson = app.window().teaching().editor().document().lesson();
        app.trigger("addView");
        app.fill("stepName", "Mine");
        app.clickCell("mask", 0, 2);
        app.click("stepDelete");
        QVERIFY(lesson.steps.empty());
        app.click("undo");
        QCOMPARE(lesson.steps.at(0).title, "Mine");
        QCOMPARE(app.scene().edits.size(), 1);
        app.click("undo");
        QVERIFY(app.scene().edits.isEmpty());
        app.click("undo");
        QCOMPARE(app.find<QLineEdit>("stepName").text(), "");
        app.click("redo");
        QVERIFY(lesson.steps.at(0).title == "Mine" && app.scene().edits.isEmpty());
        app.click("closeEditor");
        VERIFY_CONTAINS(app.reply(QMessageBox::Cancel), "This lesson has changes");
    }

    void aDownloadThatWasWaitedForSwitchesTheModel()
    {
        const TinyHub hub;
        Driver app;
        const auto* entry = app.window().findChild<QAction*>(distilgpt2);
        const auto* classroom = app.window().findChild<QAction*>("toClassroom");
        auto* menu = qobject_cast<QMenu*>(entry->parent());
        Q_EMIT menu->aboutToShow();
        QVERIFY(entry->text().endsWith("\t353 MB to download"));
        QVERIFY(classroom->isChecked() && !entry->isChecked());

        downloadWhile(app, [&] { app.viewState().showPage("tokens"); });
        QCOMPARE(app.scene().model, distilgpt2);
        Q_EMIT menu->aboutToShow();
        QVERIFY(entry->text().endsWith("\tdownloaded"));
        QVERIFY(!classroom->isChecked() && entry->isChecked());
    }

    void aDownloadLeavesLaterWorkAlone_data()
    {
        QTest::addColumn<bool>("inANewScene");
        QTest::newRow("in the same scene") << false;
        QTest::newRow("in a new scene") << true;
    }

    void aDownloadLeavesLaterWorkAlone()
    {
        QFETCH(const bool, inANewScene);
        const TinyHub hub;
        Driver app;
        downloadWhile(app, [&] {
            if (inANewScene)
                app.window().files().newClassroom();
            app.workspace().setCell({parseName("scale")}, 2);
        });
        QVERIFY(app.scene().isClassroom() && app.scene().edits.size() == 1);
        VERIFY_CONTAINS(app.label("notices"), "The download is done");
        app.trigger(distilgpt2); // it has arrived all the same
        QCOMPARE(app.scene().model, distilgpt2);
    }

    void aDownloadThatEndsUnderTheSaveDialogChangesNothing()
    {
        const TinyHub hub;
        const QString path = m_folder.filePath("edited.attn");
        Driver app;
        app.clickCell("mask", 0, 2);
        downloadWhile(app, [&] { app.window().saver().save(); });
        app.chooseFile(path);
        QTRY_VERIFY(app.label("notices").contains("The download is done"));
        QVERIFY(loadScene(path).isClassroom() && loadScene(path).edits.size() == 1);
        QVERIFY(app.scene().isClassroom());
    }

    void aModelThatIsReadyWaitsForTheDialog()
    {
        const TinyModel model("gpt2");
        const QString path = m_folder.filePath("waited.attn");
        Driver app;
        app.clickCell("mask", 0, 2);
        app.window().loader().switchTo(model.folder());
        app.window().saver().save();
        app.settle();
        app.chooseFile(path);
        QCOMPARE(loadScene(path).edits.size(), 1);
        QTRY_COMPARE(app.scene().model, model.folder());
    }

    void noDialogOutlivesItsScene()
    {
        Driver app(threePositions());
        checkResult(&app.window(), app.workspace(), {parseName("shares")});
        app.window().saver().saveAs();
        app.window().files().newClassroom();
        app.settle();
        QVERIFY_THROWS_EXCEPTION(Error, app.find<QDialog>());
    }

    void aFileThatAnotherWindowChangedIsNotOverwrittenUnasked()
    {
        const QString path = m_folder.filePath("shared.attn");
        saveScene({}, path);
        Driver other;
        Driver app;
        for (Driver* each : {&other, &app}) {
            each->window().files().open(path);
            each->settle();
        }
        other.document().type("the dog barks", {});
        other.window().saver().save();
        app.document().type("the cat sleeps", {});
        app.window().saver().save();
        VERIFY_CONTAINS(app.reply(QMessageBox::Cancel), "changed by another window");
        QCOMPARE(loadScene(path).text, "the dog barks");

        app.window().saver().save();
        app.reply(QMessageBox::Yes);
        QCOMPARE(loadScene(path).text, "the cat sleeps");
        app.document().type("the cat runs", {});
        app.window().saver().save(); // its own save is no reason to ask
        QCOMPARE(loadScene(path).text, "the cat runs");

        other.window().saver().save();
        other.reply(QMessageBox::Save);
        other.chooseFile(m_folder.filePath("own.attn"));
        QCOMPARE(loadScene(m_folder.filePath("own.attn")).text, "the dog barks");
        QCOMPARE(loadScene(path).text, "the cat runs");
    }

    void anExampleInTheClassTakesTheStepsTextAway()
    {
        qputenv("HF_HUB_CACHE", m_folder.filePath("cache").toUtf8());
        putStandInForGpt2(m_folder.filePath("cache"));
        Student app;
        app.trigger("class");
        const QString title = app.label("presentTitle");
        const QString text = app.label("presentText");
        QVERIFY(!text.isEmpty());
        app.trigger("c-excluded");
        QVERIFY(!app.everythingOnScreen().contains(text) && app.label("presentTitle") != title);
        app.click("exitPresent");
        QVERIFY(!app.everythingOnScreen().contains(text));
        app.click("restoreStep");
        QCOMPARE(app.label("stepText"), text);
    }
};

TEST_SUITE(WorkTest)
#include "work_test.moc"
