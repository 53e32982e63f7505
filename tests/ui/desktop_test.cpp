// Habits of the desktop, and that no work is lost: crashes, full disks, missing models.
#include "core/base/file.h"
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/scenes.h"
#include "tests/support/stand_ins.h"
#include "tests/support/student.h"
#include "ui/files/recent_files.h"
#include "ui/files/scene_files.h"
#include "ui/pages/page_stack.h"
#include "ui/platform/platform.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/window/recovery.h"
#include "ui/window/screen_fit.h"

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
    const auto hasDogs = [] {
        const QFileInfoList lessons = QDir(platform::keptFolder().filePath("unsaved")).entryInfoList({"*.lesson"});
        return loadLesson(lessons.first().filePath()).title == "Dogs";
    };
    if (!QTest::qWaitFor([&] { return copies().size() == 3 && hasDogs(); }, 60'000))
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

        offerRecovery(app.window(), true);
        app.reply(QMessageBox::Cancel);
        QStringList left;
        for (const Orphan& orphan : findOrphans())
            left << orphan.copy;
        QCOMPARE(left.size(), 3);
        offerRecovery(app.window(), true);
        app.reply(QMessageBox::Yes);

        QList<MainWindow*> windows;
        for (QWidget* widget : QApplication::topLevelWidgets())
            windows << qobject_cast<MainWindow*>(widget);
        windows.removeAll(nullptr);
        const auto any
            = [&](const std::function<bool(MainWindow*)>& holds) { return std::ranges::any_of(windows, holds); };
        QTRY_VERIFY(any([&](MainWindow* one) {
            return one->workspace().document.file().path == path && one->workspace().document.isModified()
                && one->workspace().document.plan().scene.edits.size() == 1;
        }));
        QTRY_VERIFY(any([](MainWindow* one) {
            return one->workspace().document.plan().scene.text == "the dog barks"
                && one->workspace().document.isModified();
        }));
        QVERIFY(any([](MainWindow* one) { return one->teaching().editor().document().lesson().title == "Dogs"; }));
        QVERIFY(loadScene(path).edits.isEmpty());
        const QDir copies(platform::keptFolder().filePath("unsaved"));
        QTRY_VERIFY(std::ranges::none_of(left, [](const QString& copy) { return QFile::exists(copy); }));
        QCOMPARE(copies.entryList({"*.attn", "*.lesson"}).size(), 3); // the windows' own
        windows.removeOne(&app.window());
        for (MainWindow* window : windows) {
            window->close();
            window->findChild<QMessageBox*>()->button(QMessageBox::Discard)->click();
        }
        app.settle();
        QVERIFY(findOrphans().isEmpty());
    }

    void recoveryAsksBeforeItReplacesNewWork()
    {
        Driver app;
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
        copies.mkpath(".");
        saveScene(threePositions(), copies.filePath("left.attn"));
        offerRecovery(app.window(), true);
        app.find<QMessageBox>().button(QMessageBox::Yes)->click();
        app.document().type("the dog barks", {});
        app.settle();
        app.reply(QMessageBox::Cancel);
        QCOMPARE(app.scene().text, "the dog barks");
        QVERIFY(QFile::remove(copies.filePath("left.attn"))); // it was still there
    }

    /// As when a browser's tab is loaded again.
    void theNextStartGoesOnWhereTheProgramWasLeft()
    {
        const auto leaveAndComeBack = [](const std::function<void(Driver&)>& work) {
            QHash<QString, QByteArray> kept; // which a driver would tidy away
            {
                Driver before;
                work(before);
                Q_EMIT platform::Surroundings::instance().leaving();
                const QDir copies(platform::keptFolder().filePath("unsaved"));
                for (const QFileInfo& file : copies.entryInfoList({"*.attn", "*.origin"}))
                    kept[file.filePath()] = readFile(file.filePath(), 1 << 20);
            }
            for (const auto& [path, bytes] : kept.asKeyValueRange())
                writeFile(path, bytes);
            auto after = std::make_unique<Driver>();
            offerRecovery(after->window(), true);
            after->settle();
            return after;
        };
        auto app = leaveAndComeBack([](Driver& before) {
            before.fill("sentence", "the dog barks");
            before.clickCell("mask", 0, 2);
        });
        QCOMPARE(app->scene().text, "the dog barks");
        QCOMPARE(app->scene().edits.size(), 1);
        QVERIFY(app->document().isModified());
        QVERIFY(!app->window().findChild<QMessageBox*>());
        app->window().saver().saveTo(m_folder.filePath("dog.attn"));
        // The old copy goes only once a thread has written the window's own.
        QTRY_VERIFY(QDir(platform::keptFolder().filePath("unsaved")).entryList({"*.attn"}).isEmpty());
        app.reset();

        app = leaveAndComeBack([this](Driver& before) {
            before.window().files().open(m_folder.filePath("dog.attn"));
            before.settle();
            before.showPage("output");
        });
        QCOMPARE(app->document().file().path, m_folder.filePath("dog.attn"));
        QCOMPARE(app->viewState()->page, "output");
        QVERIFY(!app->document().isModified());
    }

    void savingRemovesTheCopy()
    {
        Driver app;
        const QDir copies(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/unsaved");
        app.clickCell("mask", 0, 2);
        QTRY_COMPARE(copies.entryList({"*.attn"}).size(), 1);
        app.window().saver().saveTo(m_folder.filePath("saved.attn"));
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
        app.window().files().open(path);
        app.settle();
        app.reply(QMessageBox::No);
        QVERIFY(app.scene().isClassroom());
        putStandInForGpt2(m_folder.filePath("cache"));
        app.window().files().open(path);
        app.settle();
        QCOMPARE(app.scene().edits.size(), 1);
    }

    void fileDialogsStartWhereTheLastOneEnded()
    {
        Driver app;
        QString chosen;
        QDir(m_folder.path()).mkdir("class");
        platform::save(&app.window(), {.suffix = "png"}, "a.png", [&](const QString& path) { chosen = path; });
        app.chooseFile(m_folder.filePath("class/a.png"));
        QCOMPARE(chosen, m_folder.filePath("class/a.png"));
        platform::save(&app.window(), {.suffix = "pdf"}, "b.pdf", [&](const QString& path) { chosen = path; });
        app.chooseFile({});
        QCOMPARE(chosen, m_folder.filePath("class/b.pdf"));
    }

    void aWindowIsFittedWithItsFrame()
    {
        const QMargins frame(1, 28, 1, 5);
        const QRect aboveTheTaskBar(0, 0, 1280, 680);
        QCOMPARE(fittedInto({0, 0, 1440, 900}, frame, aboveTheTaskBar), QRect(1, 28, 1278, 647));
        QCOMPARE(fittedInto({2000, 900, 1100, 620}, frame, aboveTheTaskBar), QRect(179, 55, 1100, 620));
        QCOMPARE(fittedInto({40, 40, 1100, 620}, frame, aboveTheTaskBar), QRect(40, 40, 1100, 620));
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
        second.window().showAsLastTime();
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
        for (const Page* page : app.pages()) {
            app.showPage(page->name);
            for (QWidget* widget : app.window().findChildren<QWidget*>()) {
                if (!widget->isVisible() || (widget->focusPolicy() & Qt::TabFocus) == 0 || widget->focusProxy())
                    continue;
                const QString name
                    = widget->accessibleName() + QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
                QVERIFY2(!name.isEmpty(),
                         qPrintable(page->name + u' ' + widget->metaObject()->className() + widget->objectName()));
            }
        }
    }
};

TEST_COMMAND("--edit", editForEver)
TEST_SUITE(DesktopTest)
#include "desktop_test.moc"
