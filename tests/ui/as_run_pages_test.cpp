// The Cache, Rotation and Blocks pages and the masks with names, in the real window.
#include "tests/support/checkpoints.h"
#include "tests/support/student.h"
#include "ui/inspector/steps_view.h"
#include "ui/plots/layer_grid.h"
#include "ui/plots/plot.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

constexpr QSize projector{1280, 720};

void slide(Driver& app, const QString& name, int value)
{
    app.find<QSlider>(name).setValue(value);
    app.settle();
}

Scene threeBlocks()
{
    return sceneOf("'model': 'given', 'matrices': {'scores': [[0, 1, 2]], 'v': [[1, 1], [0, 2], [2, 0]]},"
                   "'view': {'page': 'blocks', 'block_size': 1}");
}

QStringList keptAfter(Driver& app, int block)
{
    const LayerGrid::Cells& cells = app.find<LayerGrid>("running").cells();
    QStringList texts;
    for (int col = 0; col < cells.numbers.cols(); ++col)
        texts << (std::isnan(cells.numbers(block, col)) ? QString("·") : cells.texts(block, col).first());
    return texts;
}

} // namespace

class AsRunPagesTest : public QObject {
    Q_OBJECT

    TinyModel m_llama{"llama"};

private Q_SLOTS:
    void theCacheGrowsAndShrinksByATokensRows()
    {
        Driver app(sceneOf("'edits': [{'at': 'mask', 'set': 'causal'}], 'view': {'page': 'cache'}"), projector);
        QCOMPARE(app.label("cacheFormula"), "1 layer × 2 × 1 head × 6 × 4 bytes × 4 tokens = 192");
        QVERIFY(!app.find<QPushButton>("stepOn").isEnabled());
        app.click("stepBack");
        app.choose("cacheBytes", "2 bytes a number");
        QCOMPARE(app.label("cacheFormula"), "1 layer × 2 × 1 head × 6 × 2 bytes × 3 tokens = 72");
        VERIFY_CONTAINS(app.label("cacheNote"), "never needed again");
        QCOMPARE(app.layoutFault(), "");
    }

    void pastTheLastTokenARealModelGeneratesOne()
    {
        Driver app(m_llama.scene(), projector);
        app.showPage(cachePage);
        const Table keys = numbers(app.scene(), "k_rotated");
        int likeliest = 0;
        numbers(app.scene(), "logits").row(0).maxCoeff(&likeliest);
        app.click("stepOn");
        QCOMPARE(app.scene().generated, QList{likeliest});
        COMPARE_NEAR(app.shown("k_rotated").topRows(keys.rows()), keys, 1e-6);
        QCOMPARE(app.shown("k_rotated").rows(), keys.rows() + 1);
    }

    void openingAFutureCellMarksTheLaterLayers()
    {
        Driver app(m_llama.scene(), projector);
        app.showPage(cachePage);
        app.click("whyKept");
        const auto untrue = [&] { return app.find<LayerGrid>("keptLayers").cells().numbers; };
        QCOMPARE(untrue().sum(), 0);
        app.clickCell("mask", 0, 1);
        QTRY_COMPARE(untrue()(1, 0), -1);
        QCOMPARE(untrue()(0, 0), 0);
        VERIFY_CONTAINS(app.label("cacheNote"), "no longer true");
        QCOMPARE(app.layoutFault(), "");
    }

    void theClassroomModelSharesItsKeys()
    {
        Driver app(sceneOf("'settings': {'heads': 4}, 'view': {'page': 'cache'}"), projector);
        app.choose("keyHeads", "1 key head");
        QCOMPARE(app.scene().settings.keyHeads, 1);
        VERIFY_CONTAINS(app.label("cacheFormula"), "× 1 head ×");
        app.choose("keyHeads", "4 key heads");
        QVERIFY(!app.scene().settings.keyHeads);
    }

    void slidingTheFirstPositionKeepsOnlyARotaryScore()
    {
        for (const bool rotary : {true, false}) {
            Scene scene = sceneOf("'view': {'page': 'rotation', 'selection': {'at': 'scores', 'row': 2, 'col': 1}}");
            scene.settings.position = rotary ? Positions::Rotary : Positions::Sinusoidal;
            Driver app(scene, projector);
            const QString before = app.find<QPushButton>("score").text();
            slide(app, "firstPosition", 10);
            QCOMPARE(app.scene().settings.firstPosition, 10);
            QCOMPARE(app.find<QPushButton>("score").text() == before, rotary);
            QCOMPARE(app.layoutFault(), "");
        }
    }

    void aPlotWithNoRoomOrNoRangeDrawsNoGrid()
    {
        QImage image(40, 40, QImage::Format_RGB32);
        image.fill(Qt::white);
        const QImage blank = image.copy();
        QPainter painter(&image);
        for (const Axes& axes : {Axes{{-1, -1, 2, 2}, {20, 20, -5, -5}}, Axes{{1e30, 1e30, 1, 1}, {0, 0, 40, 40}}})
            axes.paintGrid(painter);
        painter.end();
        QCOMPARE(image, blank);
    }

    void blocksComeOneAtATimeAndShowTheirArithmetic()
    {
        Driver app(threeBlocks(), projector);
        QCOMPARE(keptAfter(app, 3), (QStringList{"·", "·", "1.421", "0.579"}));
        QCOMPARE(keptAfter(app, 4), keptAfter(app, 3));
        app.click("stepBack");
        QCOMPARE(keptAfter(app, 1), (QStringList{"1.000", "1.368", "0.368", "2.368"}));
        QCOMPARE(keptAfter(app, 2), QStringList(4, "·"));

        auto& grid = app.find<LayerGrid>("running");
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.rectOf(1, 1).center());
        app.settle();
        const QString arithmetic = app.find<StepsView>().steps().plainText();
        VERIFY_CONTAINS(arithmetic, "0.368");
        VERIFY_CONTAINS(arithmetic, "1.368");
    }

    void aClickerStepsThroughThemInPresent()
    {
        Driver app(threeBlocks(), projector);
        app.click("present");
        QCOMPARE(app.viewState()->page, blocksPage);
        app.key(Qt::Key_PageUp);
        app.key(Qt::Key_PageUp);
        QCOMPARE(app.viewState()->step, 1);
        app.key(Qt::Key_PageDown);
        QCOMPARE(app.viewState()->step, 2);
    }

    void aWindowHasASliderAndSaysWhatItSaves()
    {
        Driver app(sceneOf("'text': 'a b c d e', 'view': {'page': 'attention'}"), projector);
        app.choose("maskPattern", "Window");
        VERIFY_CONTAINS(app.label("maskSaving"), "Saves 12 of the model’s own 25");
        slide(app, "maskSize", 0);
        slide(app, "maskKeep", 1);
        VERIFY_CONTAINS(app.label("maskSaving"), "Saves 16 of");
        QCOMPARE(app.scene().edits.size(), 1);
        app.choose("maskPattern", "Prefix");
        VERIFY_CONTAINS(app.label("maskSaving"), "Saves 9 of");
        app.choose("maskPattern", "Padding");
        slide(app, "maskSize", 2);
        VERIFY_CONTAINS(app.label("maskSaving"), "Saves 10 of");
        QCOMPARE(app.layoutFault(), "");
    }

    void anOpenQuestionsNumbersAreNowhereOnScreen()
    {
        Student app;
        app.open(":/lessons/blocks-of-keys.lesson", 1);
        QCOMPARE(keptAfter(app, 1), QStringList(4, "?"));
        app.answer({"1.368", "0.368", "2.368"});
        QCOMPARE(keptAfter(app, 1)[1], "1.368");

        app.open(":/lessons/the-cache.lesson", 2);
        QVERIFY(!app.everythingOnScreen().contains(QRegularExpression("4[.,]8")));
        app.answer({"4800"});
        QCOMPARE(app.label("verdict"), "Right");
    }
};

TEST_SUITE(AsRunPagesTest)
#include "as_run_pages_test.moc"
