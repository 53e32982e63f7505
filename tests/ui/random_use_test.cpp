// Thousands of seeded clicks, keys, texts and model switches, mostly without waiting for the numbers to arrive.
#include "core/files/scene_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "ui/pages/page_stack.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

/// Anything on screen but what opens a menu or a dialog, or stops the evaluation.
QList<QWidget*> targetsIn(QMainWindow& window)
{
    QList<QWidget*> targets = window.centralWidget()->findChildren<QWidget*>();
    targets.removeIf([](const QWidget* widget) {
        const auto* button = qobject_cast<const QPushButton*>(widget);
        return !widget->isVisible() || widget->rect().isEmpty() || qobject_cast<const QLabel*>(widget)
            || (button && button->menu())
            || QStringList{"fetchTokenizer", "stopOrResume", "present"}.contains(widget->objectName());
    });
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

} // namespace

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
        Document& document = app.document();

        for (int step = 0; step < 4000; ++step) {
            const int action = random.below(60);
            const Plan& plan = document.plan();
            if (action == 0) {
                const Scene scene
                    = random.below(2) == 0 ? randomScene(random) : models[random.below(models.size())].scene();
                document.apply("switch", [&](const Plan&) { return Change{prepare(scene)}; });
            } else if (action < 4) {
                const QString second
                    = plan.architecture().takesSecondText() ? randomText(random, random.below(3)) : QString();
                document.type(randomText(random, random.below(10)) + (random.below(4) == 0 ? " [MASK] [MASK] " : ""),
                              second);
            } else if (action < 6) {
                document.history().undo();
            } else if (action < 9) {
                const Page page = random.pick(tabsFor(plan)).page;
                document.changeView([&](View& view) { view.page = page; });
            } else if (action < 11) {
                const MatrixId id = random.pick(allMatrices(plan));
                const Cell cell{id, random.below(plan.catalog.at(id).rows.size),
                                random.below(plan.catalog.at(id).cols.size)};
                if (plan.has(cell))
                    app.find<PageStack>().reveal(cell);
            } else {
                poke(*random.pick(targetsIn(app.window())), random);
            }
            if (random.below(3) == 0)
                QCoreApplication::processEvents();
            if (step % 25 != 0)
                continue;

            app.settle();
            QVERIFY2(document.isCurrent() && document.snapshot()->view == document.view(),
                     qPrintable(num(step) + document.refusal()));
            const Sheet fresh = sheetOf(app.scene(), document.snapshot()->now.arithmetic());
            for (const MatrixView* view : app.window().findChildren<MatrixView*>()) {
                const Source& source = view->source();
                if (!view->isVisible() || source.kind != Source::Numbers || source.transposed
                    || !view->figure().hidden.isNull())
                    continue;
                const bool same = document.plan().catalog.has(source.id)
                    && distance(view->figure().grid.table(),
                                fresh.grid(source.id).picked(source.rows, source.cols).table())
                        == 0;
                QVERIFY2(same,
                         qUtf8Printable(fullName(source.id) + " is old in "
                                        + sceneText(document.sceneAsShown()).simplified().right(450)));
            }
        }
        document.history().setIndex(0);
        QVERIFY(app.scene() == Scene());
    }
};

QTEST_MAIN(RandomUseTest)
#include "random_use_test.moc"
