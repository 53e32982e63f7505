// Seeded walks through the window: a hasty one over the pages, and one through every menu, dialog and lesson.
#include "core/files/scene_file.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/promises.h"
#include "tests/support/stand_ins.h"
#include "tests/support/student.h"
#include "ui/files/scene_files.h"
#include "ui/matrix/hide_actions.h"
#include "ui/pages/page_stack.h"
#include "ui/teaching/lesson_editor.h"
#include "ui/teaching/teaching.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dialogs.h"
#include "ui/window/application.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenuBar>
#include <QSignalSpy>
#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

/// Anything but what opens a menu or a dialog, or stops the evaluation.
bool isPoked(const QWidget& widget)
{
    const auto* button = qobject_cast<const QPushButton*>(&widget);
    return !qobject_cast<const QLabel*>(&widget) && (!button || !button->menu())
        && !QStringList{"fetchTokenizer", "stopOrResume", "present"}.contains(widget.objectName());
}

QList<QWidget*> targetsIn(QMainWindow& window)
{
    QList<QWidget*> targets = window.centralWidget()->findChildren<QWidget*>();
    targets.removeIf(
        [](const QWidget* widget) { return !widget->isVisible() || widget->rect().isEmpty() || !isPoked(*widget); });
    return targets;
}

void poke(QWidget& widget, Random& random)
{
    const auto somewhere = [&] { return QPoint(random.below(widget.width()), random.below(widget.height())); };
    if (auto* combo = qobject_cast<QComboBox*>(&widget)) {
        QTest::keyClick(combo, random.below(2) == 0 ? Qt::Key_Down : Qt::Key_Up);
        return;
    }
    const QPoint point = somewhere();
    QTest::mouseClick(&widget, Qt::LeftButton, {}, point);
    if (random.below(3) == 0) {
        QTest::mousePress(&widget, Qt::LeftButton, {}, point);
        const QPoint end = somewhere();
        QMouseEvent move(QEvent::MouseMove, end, widget.mapToGlobal(end), Qt::NoButton, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&widget, &move);
        QTest::mouseRelease(&widget, Qt::LeftButton, {}, end);
    }
    for (int keys = random.below(4); keys > 0 && qobject_cast<MatrixView*>(&widget); --keys)
        QTest::keyClick(widget.focusWidget() ? widget.focusWidget() : &widget,
                        random.pick(std::array{Qt::Key_Down, Qt::Key_End, Qt::Key_Space, Qt::Key_1, Qt::Key_Return,
                                               Qt::Key_Delete, Qt::Key_Escape}));
}

void addEntries(QMenu& menu, QList<QPointer<QAction>>& entries)
{
    Q_EMIT menu.aboutToShow();
    for (QAction* action : menu.actions()) {
        if (QMenu* inner = QMenu::menuInAction(action))
            addEntries(*inner, entries);
        else if (!action->isSeparator() && !entries.contains(action))
            entries << action;
    }
}

} // namespace

/// Does one thing at a time, as a user could: in the popup or dialog on top, if there is one.
class Walker {
public:
    explicit Walker(Student& app) : m_app(app), m_random(qEnvironmentVariableIntValue("SEED"), "walk") {}

    /// Returns what it did.
    QString act()
    {
        if (QWidget* popup = QApplication::activePopupWidget())
            return actInPopup(*popup);
        if (QWidget* modal = QApplication::activeModalWidget())
            return actInDialog(dynamic_cast<QDialog&>(*modal));
        for (QDialog* dialog : m_app.window().findChildren<QDialog*>()) {
            if (dialog->isVisible() && m_random.below(2) == 0)
                return actInDialog(*dialog);
        }
        if (m_app.player().isOpen())
            lessons << m_app.player().lesson().title;
        const int kind = m_random.below(20);
        if (isDark()) { // in the dark, each export styles the whole program twice
            m_app.trigger("dark");
            return "light";
        }
        if (kind < 3 && !m_app.document().hidden().isEmpty())
            return revealAll();
        return kind < 1 ? hideSomething()
            : kind < 3  ? openContextMenu()
            : kind < 4  ? type()
            : kind < 11 ? chooseEntry()
                        : touch();
    }

    /// Entries are dealt like cards, and one that is switched off goes back into the deck.
    QList<QPointer<QAction>> deck;
    int deals = 0;
    QSet<QString> dialogs;
    QSet<QString> lessons;

private:
    QString chooseEntry()
    {
        deck.removeAll(nullptr);                               // recent files
        if (std::ranges::none_of(deck, &QAction::isEnabled)) { // those that are left may wait for a lesson
            for (const QPushButton* button : m_app.window().findChildren<QPushButton*>()) {
                if (button->menu())
                    addEntries(*button->menu(), deck);
            }
            for (const QAction* title : m_app.window().menuBar()->actions())
                addEntries(*QMenu::menuInAction(title), deck);
            deck.removeIf([](const QAction* action) {
                return !action || action->menuRole() == QAction::QuitRole;
            }); // see Promises
            ++deals;
        }
        QAction* action = deck.takeAt(m_random.below(deck.size()));
        if (!action->isEnabled() || !action->isVisible()) {
            if (!action->text().isEmpty() && action->text() != "None yet")
                deck << action;
            return touch();
        }
        const QString text = action->text();
        action->trigger();
        for (QWidget* widget : QApplication::topLevelWidgets()) {
            if (qobject_cast<MainWindow*>(widget) && widget != &m_app.window())
                widget->close();
        }
        return text;
    }

    QString openContextMenu()
    {
        QWidget* target = m_random.pick(targetsIn(m_app.window()));
        const QPoint point(m_random.below(target->width()), m_random.below(target->height()));
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, target->mapToGlobal(point));
        QCoreApplication::sendEvent(target, &event);
        return "the menu of " + target->accessibleName();
    }

    QString hideSomething()
    {
        QList<MatrixView*> views = m_app.window().findChildren<MatrixView*>();
        views.removeIf(std::not_fn(&QWidget::isVisible));
        if (views.isEmpty())
            return touch();
        const MatrixId id = m_random.pick(views)->source().id;
        hideMatrix(m_app.workspace(), id);
        if (const Cell cell{m_random.pick(views)->source().id}; m_app.document().plan().has(cell))
            m_app.viewState().select(cell);
        return "hide " + fullName(id);
    }

    QString revealAll()
    {
        m_app.document().setHidden("reveal", {});
        return "reveal";
    }

    QString type()
    {
        m_app.fill("sentence", randomText(m_random, 1 + m_random.below(6)));
        return "type";
    }

    QString touch()
    {
        QList<QWidget*> targets = targetsIn(m_app.window());
        if (m_app.window().teaching().isVisible() && m_random.below(2) == 0) // or a lesson would hardly move
            targets.removeIf([&](QWidget* one) {
                return !m_app.window().teaching().isAncestorOf(one) || !qobject_cast<QPushButton*>(one);
            });
        QWidget* target = m_random.pick(targets);
        const QString name = target->metaObject()->className() + (u' ' + target->objectName());
        poke(*target, m_random);
        return name;
    }

    QString actInPopup(QWidget& popup)
    {
        auto* menu = qobject_cast<QMenu*>(&popup);
        if (!menu)
            return actIn(popup, [&] { popup.close(); });
        const QPointer<QAction> action = menu->isEmpty() ? nullptr : m_random.pick(menu->actions());
        const QString text = action ? action->text() : QString();
        menu->close();
        if (action)
            action->trigger();
        return "popup: " + text;
    }

    QString actInDialog(QDialog& dialog)
    {
        dialogs << dialog.metaObject()->className();
        if (auto* box = qobject_cast<QMessageBox*>(&dialog)) {
            // Cancel would mostly undo what the walk set out to do.
            QAbstractButton* discard = m_random.below(4) > 0 ? box->button(QMessageBox::Discard) : nullptr;
            QAbstractButton* button = discard ? discard : m_random.pick(box->buttons());
            const QString text = box->text() + u' ' + button->text();
            button->click();
            return text;
        }
        auto* files = qobject_cast<QFileDialog*>(&dialog);
        if (!files)
            return actIn(dialog, [&] { dialog.reject(); });
        const QFileInfoList there = QDir(m_folder.path()).entryInfoList(QDir::Files);
        const bool saves = files->acceptMode() == QFileDialog::AcceptSave;
        if (m_random.below(5) == 0 || (!saves && there.isEmpty()))
            files->reject();
        else if (files->fileMode() == QFileDialog::Directory)
            m_app.chooseFile(m_tiny.folder());
        else
            m_app.chooseFile(saves ? m_folder.filePath(num(m_random.below(3))) : m_random.pick(there).filePath());
        return "a file";
    }

    QString actIn(QWidget& window, const std::function<void()>& close)
    {
        QList<QWidget*> controls = window.findChildren<QWidget*>();
        controls.removeIf([](QWidget* one) {
            return !one->isVisible()
                || !(qobject_cast<QPushButton*>(one) || qobject_cast<QComboBox*>(one)
                     || qobject_cast<QAbstractSpinBox*>(one));
        });
        const QString name = window.metaObject()->className();
        if (controls.isEmpty() || m_random.below(5) == 0)
            close();
        else
            poke(*m_random.pick(controls), m_random);
        return name;
    }

    Student& m_app;
    Random m_random;
    QTemporaryDir m_folder;
    TinyModel m_tiny{"gpt2"};
};

class RandomUseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void viewsEndOnTheSceneAndUndoRestoresTheStart()
    {
        const QTemporaryDir cache;
        qputenv("HF_HUB_CACHE", cache.path().toUtf8());
        const std::array models{TinyModel("gpt2"), TinyModel("bert"), TinyModel("llama"), TinyModel("t5"),
                                TinyModel("bert-classifier")};
        models[3].configure("'n_positions': 41"); // or a click on Generate runs to 2,048 tokens
        Random random(qEnvironmentVariableIntValue("SEED"), "random use");
        Driver app({}, {1280, 720});
        Workspace& workspace = app.workspace();

        for (int step = 0; step < 4000; ++step) {
            const int action = random.below(60);
            const Plan& plan = workspace.document.plan();
            if (action == 0) {
                const Scene scene
                    = random.below(2) == 0 ? randomScene(random) : models[random.below(models.size())].scene();
                workspace.document.apply("switch", [&](const Plan&) { return Change{prepare(scene)}; });
            } else if (action < 4) {
                const QString second
                    = plan.architecture().takesSecondText() ? randomText(random, random.below(3)) : QString();
                workspace.document.type(
                    randomText(random, random.below(10)) + (random.below(4) == 0 ? " [MASK] [MASK] " : ""), second);
            } else if (action < 6) {
                workspace.document.history().undo();
            } else if (action < 9) {
                app.viewState().showPage(random.pick(app.pages())->name);
            } else if (action < 11) {
                const MatrixId id = random.pick(allMatrices(plan));
                const Cell cell{id, random.below(plan.catalog.at(id).rows.size),
                                random.below(plan.catalog.at(id).cols.size)};
                if (plan.has(cell))
                    app.find<PageStack>().reveal(cell);
            } else {
                poke(*random.pick(targetsIn(app.window())), random);
                closeDialogsOf(app.window()); // the menu under More
            }
            if (random.below(3) == 0)
                QCoreApplication::processEvents();
            if (step % 25 != 0)
                continue;

            app.settle();
            QVERIFY2(workspace.results.isCurrent() && workspace.results.snapshot()->view == *workspace.view,
                     qPrintable(num(step) + workspace.messages.refusal()));
            const Sheet fresh = sheetOf(app.scene(), workspace.results.snapshot()->arithmetic());
            for (const MatrixView* view : app.window().findChildren<MatrixView*>()) {
                const Source& source = view->source();
                if (!view->isVisible() || source.kind != Source::Numbers || source.transposed
                    || !view->figure().hidden.isNull())
                    continue;
                const bool same = workspace.document.plan().catalog.has(source.id)
                    && distance(view->figure().grid.table(),
                                fresh.grid(source.id).picked(source.rows, source.cols).table())
                        == 0;
                QVERIFY2(same,
                         qUtf8Printable(fullName(source.id) + " is old in "
                                        + sceneText(workspace.sceneAsShown()).simplified().right(450)));
            }
        }
        workspace.document.history().setIndex(0);
        QVERIFY(app.scene() == Scene());
    }

    void aButtonThatHasGoneMayStillBeClicked()
    {
        Driver app;
        const QSignalSpy errors(qobject_cast<Application*>(qApp), &Application::failed);
        const TinyModel llama("llama");
        int clicks = 0;
        for (const Scene& scene : {llama.scene(), Scene()}) {
            app.document().open({prepare(scene)});
            app.settle();
            for (const Page* page : app.pages()) {
                app.viewState().showPage(page->name);
                app.settle();
                for (const QPointer<QAbstractButton> button :
                     app.window().centralWidget()->findChildren<QAbstractButton*>()) {
                    if (!button || !button->isHidden() || !isPoked(*button))
                        continue;
                    QCOMPARE(failureOf([&] { button->click(); }), QString());
                    closeDialogsOf(app.window());
                    app.settle();
                    ++clicks;
                }
            }
        }
        QCOMPARE(errors.size(), 0);
        QVERIFY(clicks > 20);
    }

    void noMenuRunsAnEventLoopOfItsOwn()
    {
        Driver app;
        QString nested;
        QString clicked;
        QTimer watch; // which only a nested loop lets run
        connect(&watch, &QTimer::timeout, this, [&] {
            nested += clicked + u' ';
            QApplication::activePopupWidget()->close();
        });
        int menus = 0;
        for (const Page* page : app.pages()) {
            app.showPage(page->name);
            watch.start(0);
            for (const QPointer<QWidget> widget : app.window().centralWidget()->findChildren<QWidget*>()) {
                if (!widget || widget->isWindow())
                    continue;
                clicked = widget->metaObject()->className();
                QContextMenuEvent event(QContextMenuEvent::Mouse, {1, 1}, widget->mapToGlobal(QPoint(1, 1)));
                QCoreApplication::sendEvent(widget, &event);
                if (auto* button = qobject_cast<QPushButton*>(widget); button && button->menu())
                    button->click();
                for (; QApplication::activePopupWidget(); ++menus)
                    QApplication::activePopupWidget()->close();
            }
            watch.stop();
        }
        QCOMPARE(nested, QString());
        QVERIFY(menus > 20);
    }

    void thePromisesHoldAfterEveryAction()
    {
        const QTemporaryDir cache;
        qputenv("HF_HUB_CACHE", cache.path().toUtf8());
        qputenv("HF_HUB_OFFLINE", "1");
        putStandInForGpt2(cache.path());
        putStandInForSmolLm2(cache.path());
        QSet<QString> lessons{"Practice"};
        for (const QString& path : bundledLessons() + QStringList{tourPath, classPath})
            lessons << loadLesson(path).title;
        const QSet<QString> dialogs{"QMessageBox",       "QFileDialog",       "QInputDialog",
                                    "lab::GivenDialog",  "lab::ExportDialog", "lab::WorksheetDialog",
                                    "lab::ResultDialog", "lab::Glossary",     "lab::GradeDialog"};

        Student app;
        Promises promises(app);
        Walker walker(app);
        const QSignalSpy errors(qobject_cast<Application*>(qApp), &Application::failed);
        QStringList done;
        while (walker.deals < 2 || !walker.lessons.contains(lessons) || !walker.dialogs.contains(dialogs)
               || std::min({promises.undone, promises.asked, promises.compared, promises.searched}) < 50) {
            QVERIFY2(done.size() < 3000,
                     qUtf8Printable("not reached: "
                                    + (lessons - walker.lessons + dialogs - walker.dialogs).values().join(", ")
                                    + " and " + num(walker.deck.size()) + " entries"));
            const QString broken = failureOf([&] {
                                       done << walker.act();
                                       promises.check();
                                   })
                + errors.value(0).value(0).toString();
            QVERIFY2(broken.isEmpty(),
                     qUtf8Printable(broken + " after " + num(done.size())
                                    + " actions, the last: " + done.mid(done.size() - 5).join(" | ")));
        }
        qInfo("%d actions; %d undone, %d closings, %d figures, %d searches for hidden numbers",
              static_cast<int>(done.size()), promises.undone, promises.asked, promises.compared, promises.searched);
    }
};

TEST_SUITE(RandomUseTest)
#include "random_use_test.moc"
