// Habits of the desktop, and that no work is lost: crashes, full disks, missing models.
#include "core/base/file.h"
#include "core/files/scene_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/hub_server.h"
#include "tests/support/scenes.h"
#include "tests/support/student.h"
#include "ui/files/prompts.h"
#include "ui/files/recent_files.h"
#include "ui/files/scene_files.h"
#include "ui/pages/page_stack.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/window/recovery.h"

#include <QAccessible>
#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QProcess>
#include <QStandardPaths>
#include <QTemporaryDir>
#include <QTest>

#include <csignal>
#include <sys/resource.h>

using namespace lab;
using namespace lab::test;

namespace {

/// What the process that gets killed does: it edits in two windows, says so, and waits.
int editForEver(const QString& path)
{
    Driver first;
    first.window().files().open(path);
    first.settle();
    first.clickCell("mask", 0, 2);
    Driver second;
    second.fill("sentence", "the dog barks");
    second.trigger("addView");
    second.fill("lessonName", "Dogs");
    const auto copies = [] {
        return QDir(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved")
            .entryList({"*.attn", "*.lesson"});
    };
    if (!QTest::qWaitFor([&] { return copies().size() == 3; }, 60'000) || !second.window().recovery().flush())
        return 1;
    std::puts("edited");
    std::fflush(stdout);
    return QApplication::exec();
}

} // namespace

class DesktopTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void workComesBackAfterKill()
    {
        const QString path = m_folder.filePath("three.attn");
        saveScene(threePositions(), path);
        Driver app;
        QProcess other;
        other.start(QCoreApplication::applicationFilePath(), {"--edit", path});
        QVERIFY(other.waitForReadyRead(120'000));
        QVERIFY(findOrphans().isEmpty()); // not while their windows live
        other.kill();
        other.waitForFinished();

        answerNext(QMessageBox::Cancel);
        app.window().recovery().offer(true);
        QCOMPARE(findOrphans().size(), 3);
        answerNext(QMessageBox::Yes);
        app.window().recovery().offer(true);

        QList<MainWindow*> windows;
        for (QWidget* widget : QApplication::topLevelWidgets())
            windows << qobject_cast<MainWindow*>(widget);
        windows.removeAll(nullptr);
        const auto any
            = [&](const std::function<bool(MainWindow*)>& holds) { return std::ranges::any_of(windows, holds); };
        QTRY_VERIFY(any([&](MainWindow* one) {
            return one->document().path() == path && one->document().isModified()
                && one->document().plan().scene.edits.size() == 1;
        }));
        QTRY_VERIFY(any([](MainWindow* one) {
            return one->document().plan().scene.text == "the dog barks" && one->document().isModified();
        }));
        QVERIFY(any([](MainWindow* one) { return one->teaching().editor().draft().title == "Dogs"; }));
        QVERIFY(loadScene(path).edits.isEmpty());
        windows.removeOne(&app.window());
        qDeleteAll(windows);
        QVERIFY(findOrphans().isEmpty());
    }

    void recoveryAsksBeforeItReplacesNewWork()
    {
        Driver app;
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
        copies.mkpath(".");
        saveScene(threePositions(), copies.filePath("left.attn"));
        answerNext(QMessageBox::Yes);
        app.window().recovery().offer(true);
        app.document().type("the dog barks", {});
        answerNext(QMessageBox::Cancel);
        app.settle();
        QCOMPARE(app.scene().text, "the dog barks");
        QVERIFY(QFile::remove(copies.filePath("left.attn"))); // it was still there
    }

    void savingRemovesTheCopy()
    {
        Driver app;
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
        app.clickCell("mask", 0, 2);
        QTRY_COMPARE(copies.entryList({"*.attn"}).size(), 1);
        app.document().save(m_folder.filePath("saved.attn"));
        QTRY_COMPARE(copies.entryList(QDir::Files).size(), 0);
    }

    void aFullDiskLeavesTheOldFileWhole()
    {
        const QString path = m_folder.filePath("full.attn");
        saveScene({}, path);
        const QByteArray before = readFile(path, 1000);
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, SIG_IGN);
        for (const int letters : {300, 300'000}) { // within Qt's buffer, and past it
            const rlimit full{100, usual.rlim_max};
            setrlimit(RLIMIT_FSIZE, &full);
            const QString cause = errorOf([&] { saveScene({.text = QString(letters, u'a')}, path); });
            setrlimit(RLIMIT_FSIZE, &usual);
            QVERIFY2(cause.contains("can’t be saved: File too large"), qUtf8Printable(cause));
            QCOMPARE(readFile(path, 1000), before);
        }
    }

    void aSceneWhoseModelIsMissingOffersItAndKeepsItsEdits()
    {
        qputenv("HF_HUB_CACHE", m_folder.filePath("cache").toUtf8());
        const QString path = m_folder.filePath("real.attn");
        saveScene(sceneOf("'model': 'openai-community/gpt2', 'edits': [{'at': 'layer.4.head.11.scale', 'set': 3}]"),
                  path);
        Driver app;
        answerNext(QMessageBox::No);
        app.window().files().open(path);
        app.settle();
        QVERIFY(app.scene().isClassroom());
        putStandInForGpt2(m_folder.filePath("cache"));
        app.window().files().open(path);
        app.settle();
        QCOMPARE(app.scene().edits.size(), 1);
    }

    void aFinishedDownloadLeavesANewerSceneAlone()
    {
        const QString name = "distilbert/distilgpt2";
        const TinyModel model("gpt2");
        HubServer hub;
        for (const char* file : {"config.json", "tokenizer.json", "model.safetensors"})
            hub.files[file] = readFile(model.file(file), 1 << 24);
        for (const char* variable : {"HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE", "HF_TOKEN", "HUGGING_FACE_HUB_TOKEN",
                                     "HF_TOKEN_PATH", "http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"})
            qunsetenv(variable);
        qputenv("HF_HOME", m_folder.path().toUtf8());
        qputenv("HF_HUB_CACHE", m_folder.filePath("cache").toUtf8());
        qputenv("HF_ENDPOINT", hub.address());

        Driver app;
        auto* entry = app.window().findChild<QAction*>(name);
        const auto* classroom = app.window().findChild<QAction*>("toClassroom");
        auto* menu = qobject_cast<QMenu*>(entry->parent());
        Q_EMIT menu->aboutToShow();
        QVERIFY(entry->text().endsWith("\t353 MB to download"));
        QVERIFY(classroom->isChecked() && !entry->isChecked());

        answerNext(QMessageBox::Yes);
        entry->trigger();
        app.window().files().newClassroom();
        app.document().setCell({parseName("scale")}, 2);
        app.settle();
        QVERIFY(app.scene().isClassroom() && app.scene().edits.size() == 1);

        app.trigger(name); // it has arrived all the same
        QCOMPARE(app.scene().model, name);
        Q_EMIT menu->aboutToShow();
        QVERIFY(!entry->text().contains("MB"));
        QVERIFY(!classroom->isChecked() && entry->isChecked());
    }

    void fileDialogsStartWhereTheLastOneEnded()
    {
        Driver app;
        const auto answer = [](const QString& path) {
            QTimer::singleShot(0, qApp, [path] {
                auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
                if (!path.isEmpty())
                    dialog->findChild<QLineEdit*>()->setText(path);
                static_cast<QDialog*>(dialog)->accept();
            });
        };
        QDir(m_folder.path()).mkdir("class");
        answer(m_folder.filePath("class/a.png"));
        QCOMPARE(askWhereToSave(&app.window(), {}, "a.png", {}, "png"), m_folder.filePath("class/a.png"));
        answer({});
        QCOMPARE(askWhereToSave(&app.window(), {}, "b.pdf", {}, "pdf"), m_folder.filePath("class/b.pdf"));
    }

    void aDroppedSceneOpensAndIsRemembered()
    {
        const QString path = m_folder.filePath("R&D.attn");
        saveScene(threePositions(), path);
        Driver app;
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&app.window(), &enter);
        QVERIFY(enter.isAccepted());
        QDropEvent drop({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&app.window(), &drop);
        QTRY_VERIFY(app.scene().isGiven());
        QCOMPARE(recentFiles().value(0), path);
    }

    void theLayoutIsRemembered()
    {
        Driver first({}, {1111, 666});
        first.window().setMinimumSize(100, 100); // the test's screen is small
        first.window().resize(600, 444);
        first.settle();
        first.window().close();
        Driver second;
        second.window().setMinimumSize(100, 100);
        second.window().restoreLayout();
        QCOMPARE(second.window().size(), QSize(600, 444));
    }

    void aScreenReaderGetsATable()
    {
        Driver app(threePositions("{'at': 'mask', 'col': 2, 'set': 0}"));
        app.clickCell("shares", 0, 1);
        QAccessibleInterface* view = QAccessible::queryAccessibleInterface(&app.view("shares"));
        QCOMPARE(view->role(), QAccessible::Table);
        QCOMPARE(view->text(QAccessible::Name), "Shares");
        const QAccessibleTableInterface* table = view->tableInterface();
        QCOMPARE(table->columnCount(), 3);
        QCOMPARE(table->columnDescription(1), "B");
        QCOMPARE(table->cellAt(0, 0)->text(QAccessible::Name), "query, A: 0.731");
        QCOMPARE(table->cellAt(0, 2)->text(QAccessible::Value), "excluded");
        QCOMPARE(view->focusChild(), table->cellAt(0, 1));
        QCOMPARE(view->indexOfChild(
                     view->childAt(table->cellAt(0, 2)->rect().center().x(), table->cellAt(0, 2)->rect().center().y())),
                 2);
        QVERIFY(!table->cellAt(1, 0));
    }

    void everyControlHasAName()
    {
        Driver app;
        for (const PageTab& tab : tabsFor(app.document().plan())) {
            app.showPage(tab.page);
            for (QWidget* widget : app.window().findChildren<QWidget*>()) {
                if (!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy())
                    continue;
                const QString name
                    = widget->accessibleName() + QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
                QVERIFY2(!name.isEmpty(),
                         qPrintable(tab.title + u' ' + widget->metaObject()->className() + widget->objectName()));
            }
        }
    }
};

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    if (QApplication::arguments().value(1) == "--edit")
        return editForEver(QApplication::arguments().value(2));
    DesktopTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "desktop_test.moc"
