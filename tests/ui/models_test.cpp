// Pretrained models in the real window, on tiny checkpoints.
#include "core/analysis/prediction.h"
#include "core/editing/cells.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/window_text.h"
#include "ui/files/scene_files.h"
#include "ui/inspector/steps_view.h"
#include "ui/pages/page_stack.h"
#include "ui/pages/pages.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/head_grid.h"
#include "ui/plots/match_plot.h"
#include "ui/plots/token_chips.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

Candidate topOf(const Scene& scene, double temperature = 1)
{
    return Distribution(numbers(scene, "logits").topRows(1), {temperature}).top(1).front();
}

} // namespace

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        qputenv("HF_HUB_CACHE", m_cache.path().toUtf8());
        qputenv("HF_HUB_OFFLINE", "1");
    }

    void everyPageWorksOnEveryFamily()
    {
        Driver app({}, {1280, 720});
        for (const char* name :
             {"gpt2", "bert", "llama-linear", "t5", "gemma3", "neox", "modernbert-classifier", "qwen3-score"}) {
            const TinyModel model(name);
            app.window().loader().switchTo(model.folder());
            app.settle();
            QCOMPARE(app.scene().model, model.folder());
            QCOMPARE((pageNamed(allPages(), app.document().plan(), "prediction") != nullptr),
                     QString(name) != "llama-linear");
            for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
                if (!app.document().plan().catalog.has(HeadId{stack}))
                    continue;
                app.viewState().showHead({stack, 1, 2});
                for (const Page* page : app.pages()) {
                    app.showPage(page->name);
                    QCOMPARE(app.layoutFault() + app.label("refusal"), "");
                    QCOMPARE(textUnder13Pixels(app.window()).join(u' '), "");
                    QVERIFY(!app.label("inspectorValue").isEmpty() || page->name == "heads"
                            || page->side == Page::NoColumn);
                }
                const QString shares = fullName({Stage::Shares, {stack, 1, 2}});
                app.showPage(overviewPage);
                COMPARE_NEAR(app.shown(shares), numbers(app.scene(), shares), 0);
            }
        }
    }

    void cuttingACellMovesThePrediction()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        app.choose("layer", "Layer 2");
        app.choose("head", "Head 1");
        const int last = static_cast<int>(app.document().plan().first.size()) - 1;
        app.clickCell("layer.2.head.1.mask", last, 0);
        const BarList::Row top = app.find<BarList>("topTokens").rows().first();
        QVERIFY(std::abs(top.value - topOf(app.scene()).probability) < 1e-6);
        QVERIFY(top.before && *top.before != top.value);

        app.clickCell("layer.2.head.1.mask", 0, 2); // the future
        QVERIFY(app.shown("layer.2.head.1.shares")(0, 2) > 0);
        QCOMPARE(app.textOf("layer.2.head.1.shares", 0, 1), "excluded");
        app.clickCell("layer.2.head.1.mask", 0, 1);
        VERIFY_CONTAINS(app.find<StepsView>().steps().plainText(), "The model itself excludes this cell");
        app.choose("reach", "Edit all layers");
        app.fill("scaleField", "2");
        QCOMPARE(fullName(app.scene().edits.last().at), "layer.*.head.*.scale");
    }

    void headsCanBeFoundAveragedAndSwitchedOff()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        app.showPage("heads");
        auto& grid = app.find<HeadGrid>();
        QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.rectOf(2, 2).center());
        app.settle();
        QVERIFY((app.viewState()->head == HeadId{Stack::Main, 2, 2}));

        app.choose("find", "Find: previous token");
        const auto previousShare
            = [&](const MatrixId& id) { return numbers(app.scene(), fullName(id)).diagonal(-1).mean(); };
        const MatrixId best = app.viewState()->head[Stage::Shares];
        for (const MatrixId& id : app.document().plan().catalog.expand(parseName("layer.*.head.*.shares")))
            QVERIFY(previousShare(id) <= previousShare(best));

        const Table shares = app.shown(fullName(best));
        app.pickFrom("showShares", "hideColumn0");
        COMPARE_NEAR(app.shown(fullName(best)), shares.rightCols(shares.cols() - 1), 0);
        VERIFY_CONTAINS(app.view(fullName(best)).figure().title, "hidden");
        QVERIFY(app.scene().edits.isEmpty());
        app.pickFrom("showShares", "hideColumn0");

        app.pickFrom("showShares", "mean1");
        Table total = Table::Zero(shares.rows(), shares.cols());
        for (int head = 0; head < 3; ++head)
            total += numbers(app.scene(), fullName({Stage::Shares, {Stack::Main, best.place.layer, head}}));
        COMPARE_NEAR(app.find<MatrixView>().figure().grid.table(), total / 3, 1e-6);

        app.choose("reach", "Edit this layer");
        app.click("headOff");
        app.choose("reach", "Edit this head");
        app.click("headOff");
        QCOMPARE(app.scene().edits.size(), 2);
        QVERIFY(!isSwitchedOff(app.document().plan(), best.place));
    }

    void tokensAreAddedDrawnAndGenerated()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        app.showPage("prediction");
        app.fill("temperature", "0.5");
        const Candidate top = topOf(app.scene(), 0.5);
        QVERIFY(std::abs(app.find<BarList>("candidates").rows().first().value - top.probability) < 1e-6);
        QCOMPARE(app.find<LayerGrid>("lens").cells().numbers.rows(), 3);
        app.click("addTop");
        QCOMPARE(app.scene().generated, QList{top.id});

        const auto generate = [&] {
            app.click("generateDrawn");
            while (app.window().findChild<QPushButton*>("stopGenerating")->isVisible())
                app.settle();
            const QList<int> ids = app.scene().generated;
            app.click("undo");
            return ids;
        };
        const QList<int> first = generate();
        QVERIFY(first.size() > 3);
        QCOMPARE(app.scene().generated.size(), 1);
        QCOMPARE(generate(), first);
        app.fill("drawSeed", "5");
        QVERIFY(generate() != first);
    }

    void masksAreFilledAndDecodersGrow()
    {
        const TinyModel bert("bert");
        Driver app(bert.scene("the [MASK] sat"));
        app.showPage("prediction");
        app.click("addTop");
        QVERIFY(!app.scene().text.contains("[MASK]") && app.scene().text.endsWith(" sat"));

        const TinyModel t5("t5");
        app.document().open({prepare(t5.scene())});
        app.settle();
        app.showPage("prediction");
        app.click("addDrawn");
        app.choose("stack", "Cross");
        app.showPage(overviewPage);
        QCOMPARE(app.view("cross.0.head.0.shares").figure().rowLabels.size(), 2);
        QCOMPARE(app.view("cross.0.head.0.shares").figure().rowLabels.first(), "<pad>");
    }

    void aClassifiersLabelsFollowAnEdit()
    {
        const TinyModel model("modernbert-classifier");
        Driver app(model.scene());
        app.clickCell("mask", 0, 1);
        const QList<BarList::Row> rows = app.find<BarList>("topTokens").rows();
        const Candidate top = topOf(app.scene());
        QCOMPARE(rows.size(), 3);
        QCOMPARE(rows.first().label, (QStringList{"sad", "calm", "<b>glad</b>"})[top.id]);
        QVERIFY(std::abs(rows.first().value - top.probability) < 1e-6 && rows.first().before != top.probability);
        app.showPage("prediction");
        QCOMPARE(app.find<BarList>("candidates").rows().size(), 3);
        QVERIFY_THROWS_EXCEPTION(Error, app.find<QPushButton>("addDrawn"));
    }

    void chatComesOnWithItsModelAndFoldsTheSystemTurn()
    {
        const TinyModel model("llama");
        model.makeItChat();
        Driver app;
        app.window().loader().switchTo(model.folder());
        app.settle();
        QVERIFY(app.scene().chat && app.find<QPushButton>("chat").isChecked());
        const Table all = numbers(app.scene(), "shares");
        const Index rest = all.rows() - app.document().plan().systemTokens();
        for (const Page* page : app.pages()) {
            app.showPage(page->name);
            QCOMPARE(app.layoutFault() + app.label("refusal"), "");
        }
        app.showPage("attention");
        app.viewState().showHead({});
        app.settle();
        COMPARE_NEAR(app.shown("shares"), all.bottomRightCorner(rest, rest), 0);
        QCOMPARE(app.find<TokenChips>().chips().first().text, "system turn…");

        Q_EMIT app.find<TokenChips>().picked(0, false);
        app.settle();
        COMPARE_NEAR(app.shown("shares"), all, 0);
        app.fill("secondSentence", "Be brief.");
        QCOMPARE(app.scene().system, "Be brief.");
        app.trigger("secondText");
        QCOMPARE(app.shown("shares").rows(), rest);

        app.click("chat");
        QVERIFY(!app.scene().chat);
        VERIFY_CONTAINS(app.label("textNote"), "answers in a chat");
        app.click("mendText");
        QVERIFY(app.scene().chat && app.scene().system == "Be brief.");
    }

    void theTextBoxTakesSeveralLines()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene("a\u00a0b"));
        auto& box = app.find<TextBox>("sentence");
        const int height = box.height();
        box.setFocus();
        app.key(Qt::Key_End);
        app.key(Qt::Key_Return, Qt::ShiftModifier);
        app.key(Qt::Key_C);
        app.key(Qt::Key_Return);
        QCOMPARE(app.scene().text, "a\u00a0b\nc");
        QVERIFY(box.height() > height && !box.verticalScrollBar()->isVisible());
        QCOMPARE(app.layoutFault(), "");
    }

    void aFinalSpaceIsPointedOut()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene("the cat "));
        QCOMPARE(app.view("shares").figure().rowLabels.last(), "␣");
        app.click("mendText");
        QCOMPARE(app.scene().text, "the cat");
    }

    void theMatchPlotAddsUpToTheDotProduct()
    {
        const TinyModel model("llama");
        Driver app(model.scene());
        app.clickCell("shares", 2, 1);
        app.showPage("qkv");
        QVERIFY(std::abs(app.find<MatchPlot>().products().sum() - numbers(app.scene(), "dots")(2, 1)) < 1e-5);
    }

    void nothingIsDownloadedUnasked()
    {
        const QString path = m_cache.filePath("missing.attn");
        saveScene({.model = "distilbert/distilgpt2"}, path);
        Driver app;
        app.window().files().open(path);
        app.settle();
        app.reply(QMessageBox::No);
        QVERIFY(app.scene().isClassroom());
        QVERIFY_THROWS_EXCEPTION(Error, app.find<QMessageBox>());

        app.trigger("distilbert/distilgpt2");
        app.reply(QMessageBox::Yes);
        QTRY_VERIFY(QApplication::activeModalWidget());
        VERIFY_CONTAINS(app.find<QMessageBox>().text(), "HF_HUB_OFFLINE");
        QVERIFY(app.scene().isClassroom());
    }

    void aBrokenModelLeavesTheSceneAlone()
    {
        const TinyModel model("gpt2");
        QFile::remove(model.file("tokenizer.json"));
        Driver app;
        app.window().loader().switchTo(model.folder());
        app.settle();
        VERIFY_CONTAINS(app.find<QMessageBox>().text(), "tokenizer.json");
        QVERIFY(app.scene().isClassroom());
    }

    void evaluationCanBeStoppedAndResumed()
    {
        Random random(2, "stop");
        Driver app;
        app.document().open({prepare({.text = randomText(random, 1500), .settings = {64, 32, 8}})});
        app.results().setStopped(true);
        app.settle();
        QVERIFY(!app.results().isCurrent());
        app.click("stopOrResume");
        QCOMPARE(app.shown("shares").rows(), 1500);
    }

private:
    QTemporaryDir m_cache;
};

TEST_SUITE(ModelsTest)
#include "models_test.moc"
