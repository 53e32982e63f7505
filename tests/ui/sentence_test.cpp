// The Sentence page and the formula, through the real widgets.
#include "core/base/text.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/window_text.h"
#include "ui/inspector/side_panel.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/formula_bar.h"
#include "ui/sentence/arc_view.h"
#include "ui/sentence/how_list.h"
#include "ui/sentence/layer_path.h"
#include "ui/sentence/meaning_plot.h"

#include <QApplication>
#include <QComboBox>

using namespace lab;
using namespace lab::test;

namespace {

Scene onSentencePage(Scene scene)
{
    scene.view.page = sentencePage;
    return scene;
}

const Scene bankScene = onSentencePage({.model = "meanings", .text = "She sat on the bank of the river"});

void clickAt(Driver& app, QWidget& widget, QPointF point)
{
    QTest::mouseClick(&widget, Qt::LeftButton, {}, point.toPoint());
    app.settle();
}

QString captionsOf(Driver& app)
{
    QStringList captions;
    for (const Reading::Item& item : app.find<ArcView>().reading().items)
        captions << item.caption;
    return captions.join(u' ');
}

Table arcShares(Driver& app)
{
    const QList<Reading::Item>& items = app.find<ArcView>().reading().items;
    return Table::NullaryExpr(1, items.size(), [&](Index, Index col) { return items[col].share; });
}

} // namespace

class SentenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void twoClicksShowWhyAttentionExists()
    {
        Driver app(openingScene(), {1280, 720});
        QCOMPARE(app.pages().first()->name, sentencePage);
        QCOMPARE(app.scene().text, "Watch the man code");
        app.click("suggestion0");
        auto& arcs = app.find<ArcView>();
        QCOMPARE(arcs.reading().reader, 4);
        QCOMPARE(captionsOf(app), "0.01 0.01 0.01 0.01 0.18 0.01 0.01 0.79");
        QCOMPARE(app.find<MeaningPlot>().verdict().second, "the side of a river");
        VERIFY_CONTAINS(app.find<HowList>().accessibleDescription(), "water or money?");
        QCOMPARE(app.find<HowList>().lines().last().number, "water 0.50 → 0.88");

        clickAt(app, arcs, arcs.peakOf(7));
        QCOMPARE(app.scene().edits, {Edit::ofCell({parseName("mask"), 4, 7}, 0)});
        QCOMPARE(captionsOf(app), "0.03 0.03 0.03 0.03 0.85 0.03 0.03 cut");
        VERIFY_CONTAINS(app.find<MeaningPlot>().verdict().first, "could mean either");
        clickAt(app, arcs, arcs.peakOf(7));
        QVERIFY(app.scene().edits.isEmpty());

        clickAt(app, arcs, arcs.wordRect(0).center());
        QCOMPARE(app.viewState().focus().reader, 0);
        app.click("suggestion0"); // the loan, and again “bank” reads
        QCOMPARE(app.find<MeaningPlot>().verdict().second, "a place for money");
        QCOMPARE(app.layoutFault(), "");
    }

    void aLateClickOnASuggestionThatHasGoneDoesNothing()
    {
        Driver app(bankScene);
        app.fill("sentence", "the bank");
        auto& last = app.find<QPushButton>("suggestion4");
        app.click("suggestion0"); // which leaves four
        QVERIFY(last.isHidden());
        const Scene before = app.scene();
        last.click();
        app.settle();
        QVERIFY(app.scene() == before);
        QVERIFY(!QApplication::activeModalWidget());
    }

    void itWorksByKeysAlone()
    {
        Driver app(bankScene);
        app.find<ArcView>().setFocus();
        app.key(Qt::Key_Up); // from “river” to the word before it
        app.key(Qt::Key_Space);
        QCOMPARE(app.scene().edits, {Edit::ofCell({parseName("mask"), 4, 6}, 0)});
        app.key(Qt::Key_Left);
        QCOMPARE(app.viewState().focus().reader, 3);
        app.find<HowList>().setFocus();
        app.key(Qt::Key_Return);
        QCOMPARE(app.label("inspectorTitle"), "Q[the (3), water]");
    }

    void arcsGlideUnlessAnimationIsOff()
    {
        Driver app(bankScene);
        auto& arcs = app.find<ArcView>();
        for (const bool animated : {true, false}) {
            setAnimated(animated);
            clickAt(app, arcs, arcs.peakOf(7));
            const QImage first = arcs.grab().toImage();
            QCOMPARE(arcs.isMoving(), animated);
            QTRY_VERIFY(!arcs.isMoving());
            QCOMPARE(arcs.grab().toImage() != first, animated);
        }
        setAnimated(true);
    }

    void eachSentenceOpensItsNumberInTheInspector()
    {
        Driver app(bankScene, {1280, 720});
        QVERIFY(app.window().findChild<SidePanel*>()->isHidden());
        auto& how = app.find<HowList>();
        QStringList opened;
        for (int line = 0; line < 4; ++line) {
            clickAt(app, how, how.lineRect(line).center());
            opened << app.label("inspectorTitle") + u' ' + app.label("inspectorValue");
        }
        QCOMPARE(opened,
                 (QStringList{"Q[bank, water] 3.000", "Scores[bank, river] 5.000", "“bank” reads from “river” 0.791",
                              "Output[bank, water] 0.880"}));
        QCOMPARE(app.layoutFault(), "");
        app.click("closeInspector");
        QVERIFY(app.window().findChild<SidePanel*>()->isHidden());
    }

    void eachPartOfTheFormulaLeadsToItsPage()
    {
        Driver app(bankScene);
        for (const auto& [stage, page] :
             {std::pair{Stage::K, "qkv"}, {Stage::Shares, "attention"}, {Stage::Output, "output"}}) {
            auto& formula = app.find<FormulaBar>();
            QCOMPARE(formula.accessibleName(), "Output = softmax( Q · Kᵀ ÷ √d ) · V");
            clickAt(app, formula, formula.rectOf(stage).center());
            QCOMPARE(app.viewState()->page, page);
            QCOMPARE(app.viewState()->selection->matrix.stage, stage);
        }
        app.click("divide");
        app.fill("scaleField", "2");
        QCOMPARE(app.find<FormulaBar>().accessibleName(), "Output = softmax( Q · Kᵀ × 2 ) · V");
    }

    void spaceOnACoordinateCutsNothing()
    {
        Driver app(bankScene);
        app.showPage("qkv");
        app.clickCell("q", 4, 1);
        app.key(Qt::Key_Space);
        QCOMPARE(app.view("q").figure().colLabels, (QStringList{"water", "money", "unsure"}));
        QVERIFY(app.scene().edits.isEmpty());
    }

    void aLongTextWrapsAndIsShaded()
    {
        Random random(3, "long");
        Driver app(onSentencePage({.text = randomText(random, 60)}));
        QVERIFY_THROWS_EXCEPTION(Error, app.find<ArcView>());
        auto& chips = app.find<TokenChips>();
        QCOMPARE(chips.chips().size(), 60);
        QVERIFY(chips.chipRect(59).top() > chips.chipRect(0).top());
        QTest::mouseClick(chips.viewport(), Qt::LeftButton, Qt::ControlModifier, chips.chipRect(5).center());
        app.settle();
        QVERIFY(chips.chips()[5].excluded);
    }

    void hiddenSharesDrawNoArcsAndNameNoWord()
    {
        Scene scene = bankScene;
        for (const char* name : {"scores", "shares", "output"})
            scene.hidden.hide(parseName(name));
        Driver app(scene);
        QCOMPARE(captionsOf(app), "? ? ? ? ? ? ? ?");
        QCOMPARE(app.find<ArcView>().reading().mainLink(), -1);
        QVERIFY(!app.find<HowList>().accessibleDescription().contains("river"));
        QVERIFY(!paintedText(app.find<PageStack>()).join(u' ').contains("side of"));
        app.click("present");
        for (int press = 0; press < 3; ++press)
            app.key(Qt::Key_Right);
        QCOMPARE(app.find<MeaningPlot>().verdict().second, "the side of a river");
    }

    void arcsShowAMeanOrOneHeadAndCutWhatTheyShow()
    {
        const TinyModel bert("bert");
        const Scene scene = onSentencePage(bert.scene("the cat sat"));
        const Sheet sheet = sheetOf(scene);
        Driver app(scene);
        const int reader = app.viewState().focus().reader;
        const auto meanOf = [&](const QString& name) {
            const std::vector<MatrixId> ids = sheet.plan().catalog.expand(parseName(name));
            Table total = Table::Zero(1, sheet.plan().first.size());
            for (const MatrixId& id : ids)
                total += sheet.grid(id).table().row(reader);
            return Table(total / ids.size());
        };
        COMPARE_NEAR(arcShares(app), meanOf("layer.*.head.*.shares"), 1e-6);
        auto& arcs = app.find<ArcView>();
        const int link = arcs.reading().mainLink();
        clickAt(app, arcs, arcs.peakOf(link));
        QCOMPARE(fullName(app.scene().edits.first().at), "layer.*.head.*.mask");
        QCOMPARE(arcs.reading().items[link].link, Reading::Cut);
        clickAt(app, arcs, arcs.peakOf(link));
        QVERIFY(app.scene().edits.isEmpty());
        QVERIFY(!app.viewState().reached(parseName("output")).hasWildcard()); // switching off is for one head

        app.viewState().showHead({Stack::Main, 1, 0});
        app.settle();
        app.choose("arcHeads", "Mean of layer 1");
        COMPARE_NEAR(arcShares(app), meanOf("layer.1.head.*.shares"), 1e-6);

        double sharpest = 0; // of the shares that go to another word of the text
        for (const MatrixId& id : sheet.plan().catalog.expand(parseName("layer.*.head.*.shares"))) {
            for (int col = 1; col + 1 < sheet.plan().first.size(); ++col)
                sharpest = std::max(sharpest, col == reader ? 0 : sheet.value({id, reader, col}));
        }
        app.choose("arcHeads", app.find<QComboBox>("arcHeads").itemText(3));
        QCOMPARE(app.viewState()->arcs, Reach::Head);
        QCOMPARE(arcs.reading().items[arcs.reading().mainLink()].share, sharpest);
    }

    void theLastScenesNumbersChooseNothingInTheNext()
    {
        const TinyModel bert("bert");
        const TinyModel gpt2("gpt2");
        const PlanPtr next = prepare(onSentencePage(gpt2.scene("a dog sat on the cat")));
        Driver app(onSentencePage(bert.scene("the cat sat")));
        app.viewState().showHead({});
        app.settle();
        app.document().open({next});
        app.results().setStopped(true); // as if the new numbers took long
        QTRY_VERIFY(app.results().isStale());
        QApplication::processEvents();
        QVERIFY(!app.viewState()->selection);

        app.results().setStopped(false);
        app.settle();
        QCOMPARE(app.viewState().focus().reader, next->first.size() - 1);
    }

    void wholeWordsHoldOnSentenceAndAttention()
    {
        const Scene scene = onSentencePage({.text = "don't go"});
        const Table tokens = numbers(scene, "shares");
        Driver app(scene);
        app.click("wholeWords");
        const Table expected{{tokens.topLeftCorner(3, 3).sum() / 3, tokens.topRightCorner(3, 1).sum() / 3}};
        COMPARE_NEAR(arcShares(app), expected, 1e-6);
        auto& arcs = app.find<ArcView>();
        clickAt(app, arcs, arcs.peakOf(1));
        QCOMPARE(app.scene().edits, (QList<Edit>{{parseName("mask"), {0, 2}, {3, 3}}}));
        app.click("undo");

        app.showPage("attention");
        const Figure& figure = app.find<MatrixView>().figure();
        QCOMPARE(figure.colLabels, (QStringList{"don't", "go"}));
        COMPARE_NEAR(figure.grid.table().row(0), expected, 1e-6);
        QCOMPARE(app.find<TokenChips>().chips().size(), 2);
    }

    void aWordIsFollowedBetweenTheUsersSentences()
    {
        const TinyModel bert("bert");
        Driver app(onSentencePage(bert.scene("the cat sat")));
        auto& arcs = app.find<ArcView>();
        app.click("wholeWords");
        clickAt(app, arcs, arcs.wordRect(2).center());
        app.trigger("ownPair");
        auto& path = app.find<LayerPath>();
        VERIFY_CONTAINS(path.note(), "two sentences that use “cat”");
        app.fill("between0", "a dog");
        app.fill("between1", "the cat sat");
        VERIFY_CONTAINS(path.note(), "need the word “cat”");
        app.fill("between0", "a cat and a dog");
        COMPARE_NEAR(Table(path.positions()), Table::Ones(2, 1), 1e-6); // the text is that very sentence
        QCOMPARE(app.viewState()->between, (QStringList{"a cat and a dog", "the cat sat"}));
        clickAt(app, arcs, arcs.peakOf(1));
        QVERIFY(!path.positions().isOnes(1e-4));

        app.trigger("bat");
        QCOMPARE(app.scene().text, "the cricket player dropped his bat");
        QCOMPARE(path.positions().size(), 2);
    }
};

TEST_SUITE(SentenceTest)
#include "sentence_test.moc"
