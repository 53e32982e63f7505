// The Why page of the real window, and what stands beside it on Prediction and Heads.
#include "core/analysis/effects_report.h"
#include "core/analysis/why.h"
#include "core/explanation/words.h"
#include "core/tables/table_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "ui/export/exportable.h"
#include "ui/inspector/steps_view.h"
#include "ui/matrix/hide_actions.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/head_grid.h"
#include "ui/plots/token_chips.h"
#include "ui/widgets/card.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

Scene whyScene(const TinyModel& model, const QString& compared = {})
{
    Scene scene = model.scene("the an the is an");
    scene.comparedText = compared;
    scene.view.page = whyPage;
    return scene;
}

Why expectedWhy(Driver& app)
{
    return answerWhy(Trace::evaluate(prepare(app.scene())));
}

void clickGrid(Driver& app, const QString& name, int row, int col)
{
    auto& grid = app.find<LayerGrid>(name);
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.rectOf(row, col).center());
    app.settle();
}

QString differenceShown(Driver& app)
{
    return app.find<QPushButton>("difference").text();
}

/// The card around a picture, as CSV.
QString csvOfCard(Driver& app, const QString& name)
{
    QWidget* card = &app.find<QWidget>(name);
    while (!qobject_cast<Card*>(card))
        card = card->parentWidget();
    const QTemporaryDir folder;
    const Exportable exportable = exportableWidget(*app.results().snapshot(), *card, app.viewState().page());
    saveExportable(exportable, folder.filePath("a.svg"));
    saveExportable(exportable, folder.filePath("a.csv"));
    return decodeText(readFile(folder.filePath("a.csv"), 1 << 20));
}

} // namespace

class WhyPageTest : public QObject {
    Q_OBJECT

    TinyModel m_gpt2{"gpt2"};

private Q_SLOTS:
    void itOpensWithTheWordsInEveryFamily()
    {
        for (const QString name : {"gpt2", "bert", "t5", "bert-classifier", "qwen3-score"}) {
            const TinyModel model(name);
            Driver app(model.scene(name == "bert" ? "the [MASK] sat" : "the cat sat"), {1280, 720});
            app.showPage(whyPage);
            const Why why = expectedWhy(app);
            QCOMPARE(differenceShown(app), effectText(why.difference, 2));
            const auto& chips = app.find<TokenChips>("words").chips();
            QCOMPARE(chips.size(), why.words.size());
            for (int token = 0; token < chips.size(); ++token)
                QCOMPARE(chips[token].captions, {effectText(why.words(0, token), 2)});
            QCOMPARE(app.layoutFault() + app.label("refusal"), "");
        }
    }

    void aWordOrAPatchIsAppliedAndUndone()
    {
        Driver app(whyScene(m_gpt2), {1280, 720});
        const Why alone = expectedWhy(app);
        auto& chips = app.find<TokenChips>("words");
        QTest::mouseClick(chips.viewport(), Qt::LeftButton, {}, chips.chipRect(2).center());
        app.click("apply");
        QCOMPARE(differenceShown(app), effectText(alone.difference + alone.words(0, 2), 2));
        app.document().history().undo();

        app.fill("compared", "the the the is an");
        const Scene before = app.scene();
        const Why why = expectedWhy(app);
        const int alike = why.tokens.cols() - app.find<LayerGrid>("patchTokens").cells().numbers.cols();
        QVERIFY(alike > 0 && why.tokens.leftCols(alike).isZero(0) && why.tokens(0, alike) != 0);
        COMPARE_NEAR(app.find<LayerGrid>("patchHeads").cells().numbers, 100 * why.heads / why.gap(), 1e-9);
        COMPARE_NEAR(parseTable(csvOfCard(app, "patchHeads")).numbers, why.heads / why.gap(), 1e-9);
        COMPARE_NEAR(parseTable(csvOfCard(app, "patchTokens")).numbers, why.tokens / why.gap(), 1e-9);
        QVERIFY(std::abs(parseTable(csvOfCard(app, "attribution")).numbers.sum() - why.difference) < 1e-9);
        QCOMPARE(app.layoutFault(), "");
        for (const auto& [grid, change] :
             {std::pair{"patchHeads", why.heads(1, 0)}, {"patchTokens", why.tokens(1, alike)}}) {
            clickGrid(app, grid, 1, 0);
            app.click("apply");
            QCOMPARE(differenceShown(app), effectText(why.compared.value_or(NAN) + change, 2));
            QCOMPARE(app.find<TextBox>("compared").text(), before.text);
            app.document().history().undo();
            app.settle();
            QVERIFY(app.scene() == before);
        }
        clickGrid(app, "patchHeads", 2, 1);
        app.click("openHead");
        QVERIFY((app.viewState()->head == HeadId{Stack::Main, 2, 1} && app.viewState()->page != whyPage));
    }

    void aMismatchSaysWhereTheTextsPart()
    {
        Driver app(whyScene(m_gpt2, "the an the the is an"));
        VERIFY_CONTAINS(app.label("whyMessage"), "the text has nothing and the compared text “␣the”");
        QCOMPARE(app.find<TextBox>("compared").extraSelections().value(0).cursor.selectedText().trimmed(), "the");
        QVERIFY(!app.find<BarList>("attribution").rows().isEmpty());
    }

    void aTokenIsTypedCorrectedOrChosen()
    {
        Driver app(whyScene(m_gpt2));
        app.fill("whyToken", "thezzq");
        VERIFY_CONTAINS(app.label("refusal"), "not one token");
        QVERIFY(app.scene().target == Target());
        app.click("remedy");
        QCOMPARE(app.scene().target.token, " the");
        app.fill("whyVersus", "an");
        QCOMPARE(app.scene().target.versus, "an");
        app.click("remedy");
        QCOMPARE(app.find<QComboBox>("whyVersus").currentText(), "␣an");
        QCOMPARE(differenceShown(app), effectText(expectedWhy(app).difference, 2));
        app.choose("whyToken", app.find<QComboBox>("whyToken").itemText(3));
        QCOMPARE(expectedWhy(app).contrast.token, Distribution(numbers(app.scene(), "logits"), {}).top(4).back().id);
        const qsizetype tokens = app.document().plan().first.size();
        app.click("startToken");
        QCOMPARE(app.find<TokenChips>("words").chips().size(), tokens + 1);
    }

    void aBarIsTracedInTheInspector()
    {
        Driver app(whyScene(m_gpt2));
        auto& bars = app.find<BarList>("attribution");
        QTest::mouseClick(&bars, Qt::LeftButton, {}, bars.rowRect(0).center().toPoint());
        app.settle();
        const QString title = "Added by " + bars.rows().first().label;
        QCOMPARE(app.label("inspectorTitle"), title);
        QCOMPARE(app.label("inspectorValue"), formatNumber(bars.rows().first().value, {}));
        auto& steps = app.find<StepsView>();
        const auto link
            = std::ranges::find_if(steps.steps().words, [](const auto& word) { return word.cell.has_value(); });
        QTest::mouseClick(steps.viewport(), Qt::LeftButton, {}, steps.rectOf(*link).center().toPoint());
        app.settle();
        VERIFY_CONTAINS(app.label("inspectorTitle"), "Output[");
        app.click("back");
        QCOMPARE(app.viewState()->page + app.label("inspectorTitle"), whyPage + title);

        hideMatrix(app.workspace(), {Stage::Logits});
        app.settle();
        VERIFY_CONTAINS(app.label("emptyPage"), "once no number is hidden");
        QVERIFY(!app.window().findChild<QLabel*>("inspectorValue")->isVisible());
    }

    void itCanBeStoppedAndGoesOn()
    {
        Driver app(whyScene(m_gpt2));
        auto& stop = *app.window().findChild<QPushButton*>("stopWhy");
        const auto stopAtOnce = connect(&app.results(), &Results::changed, &stop, [&] {
            if (stop.isVisible() && stop.text() == "Stop")
                stop.click();
        });
        app.fill("compared", "the the the is an");
        disconnect(stopAtOnce);
        QCOMPARE(stop.text(), "Go on");
        QCOMPARE(app.find<LayerGrid>("patchHeads").cells().numbers.size(), 0);
        app.click("stopWhy");
        QVERIFY(app.find<LayerGrid>("patchHeads").cells().numbers.array().isFinite().count() == 9 && !stop.isVisible());
    }

    void pairsShowTheirMeanTheirSpreadAndEachOne()
    {
        Driver app(whyScene(m_gpt2), {1280, 720});
        QGuiApplication::clipboard()->setText(
            "text\tcompared_text\ttoken\tversus\nthe an\tthe the\t the\tan\nan an the\tan the the\t an\t the\n");
        app.pickFrom("manyPairs", "pastePairs");
        app.click("remedy");
        QCOMPARE(app.scene().pairs.first().target.versus, " an");
        const Table mean = app.find<LayerGrid>("patchHeads").cells().numbers;
        app.choose("pair", "How much they disagree");
        const Table spread = app.find<LayerGrid>("patchHeads").cells().numbers;
        QCOMPARE(app.layoutFault(), "");
        app.choose("pair", "1 · the an");
        const Why a = expectedWhy(app);
        app.choose("pair", "2 · an an the");
        const Why b = expectedWhy(app);
        COMPARE_NEAR(app.find<LayerGrid>("patchHeads").cells().numbers, 100 * b.heads / b.gap(), 1e-9);
        COMPARE_NEAR(mean, 100 * (a.heads + b.heads) / (a.gap() + b.gap()), 1e-6);
        COMPARE_NEAR(spread, 100 * ((a.heads - b.heads) / (a.gap() + b.gap())).cwiseAbs(), 1e-6);

        QGuiApplication::clipboard()->setText("1, 2");
        app.pickFrom("manyPairs", "pastePairs");
        VERIFY_CONTAINS(app.label("refusal"), "needs a header line");
        QCOMPARE(app.scene().pairs.size(), 2);
    }

    void theLensGuessesAsShorterTextsDo()
    {
        Driver app(m_gpt2.scene("the an the"), {1280, 720});
        app.showPage("prediction");
        app.click("allTokens");
        const Candidate guess = Distribution(numbers(m_gpt2.scene("the an"), "logits"), {}).top(1).front();
        const QString word = labelOf(app.document().plan().model->outcomeText(guess.id));
        const auto token = static_cast<int>(app.document().plan().first.size()) - 2;
        QCOMPARE(app.find<TokenChips>().chips()[token].captions, {word});
        const LayerGrid::Cells& cells = app.find<LayerGrid>("lens").cells();
        QVERIFY(cells.numbers.allFinite() && std::abs(cells.numbers(2, token) - guess.probability) < 1e-5);
        VERIFY_CONTAINS(csvOfCard(app, "lens"), word + u',' + everyDigitOf(cells.numbers(2, token)));
        QCOMPARE(app.layoutFault(), "");
    }

    void bertWithoutAMaskSaysSo()
    {
        const TinyModel bert("bert");
        Driver app(bert.scene());
        VERIFY_CONTAINS(app.label("textNote"), "type [MASK]");
        QVERIFY(!app.window().findChild<QWidget*>("topTokens")->isVisible());
        app.showPage("prediction");
        VERIFY_CONTAINS(app.label("emptyPage"), "Type [MASK]");
        app.showPage(whyPage);
        VERIFY_CONTAINS(app.label("whyMessage"), "Type [MASK]");
    }

    void findAndTheEffectsFillTheGridAndExport()
    {
        Driver app(m_gpt2.scene("the an the is an"));
        app.showPage("heads");
        app.choose("find", "Find: most focused");
        const Table focus = Table::NullaryExpr(3, 3, [&](Index layer, Index head) {
            const Table shares = numbers(app.scene(), QString("layer.%1.head.%2.shares").arg(layer).arg(head));
            double total = 0;
            for (int row = 1; row < shares.rows(); ++row) {
                const Eigen::ArrayXd allowed = shares.row(row).head(row + 1);
                total += 1 - (-(allowed * allowed.log()).sum() / std::log(row + 1));
            }
            return total / static_cast<double>(shares.rows() - 1);
        });
        COMPARE_NEAR(parseTable(csvOfCard(app, "allHeads")).numbers, focus, 1e-5);
        QCOMPARE(focus(app.viewState()->head.layer, app.viewState()->head.head), focus.maxCoeff());
        app.click("effects");
        COMPARE_NEAR(parseTable(csvOfCard(app, "allHeads")).numbers, app.find<HeadGrid>().cells().numbers, 0);
        app.click("toWhy");
        QCOMPARE(app.viewState()->page, whyPage);
    }

    void sharesAreWeightedAndAnyColumnIsHidden()
    {
        Driver app(m_gpt2.scene("the an the is an"));
        app.showPage("heads");
        app.viewState().select({parseName("layer.1.head.2.shares"), 3, 2});
        app.settle();
        app.pickFrom("showShares", "hideColumn2");
        app.pickFrom("showShares", "weighted");
        const Table moves
            = numbers(app.scene(), "layer.1.head.2.v") * numbers(app.scene(), "layer.1.wo").middleRows(10, 5);
        const Table weighted = numbers(app.scene(), "layer.1.head.2.shares") * moves.rowwise().norm().asDiagonal();
        const Table shown = app.find<MatrixView>().figure().grid.table();
        COMPARE_NEAR(shown.leftCols(2), weighted.leftCols(2), 1e-5);
        COMPARE_NEAR(shown.rightCols(shown.cols() - 2), weighted.rightCols(weighted.cols() - 3), 1e-5);
        QVERIFY(parseScene(sceneText(app.workspace().sceneAsShown())).view == *app.viewState());
        app.document().type("the is the is an", {});
        QVERIFY(app.viewState()->hiddenColumns.empty());
    }
};

TEST_SUITE(WhyPageTest)
#include "why_page_test.moc"
