// "Effect on prediction" on the Heads page of the real window.
#include "core/analysis/effects_report.h"
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/plain_effects.h"
#include "ui/effects/effects_panel.h"
#include "ui/matrix/hide_actions.h"
#include "ui/theme/theme.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

void showEffects(Driver& app)
{
    app.showPage("heads");
    app.click("effects");
}

Effects shownEffects(Driver& app)
{
    return app.find<HeadGrid>().colouring().value_or(HeadGrid::Colouring()).current;
}

void clickRow(Driver& app, const QString& name, int row)
{
    auto& list = app.find<BarList>(name);
    QTest::mouseClick(&list, Qt::LeftButton, {}, list.rowRect(row).center().toPoint());
    app.settle();
}

bool isShown(Driver& app, const QString& name)
{
    return app.window().findChild<QWidget*>(name)->isVisible();
}

} // namespace

class EffectsPageTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theGridShowsEveryFamily()
    {
        for (const QString name : {"gpt2", "bert", "llama", "t5"}) {
            const TinyModel model(name);
            Driver app(model.scene(name == "bert" ? "the [MASK] sat" : "the cat sat"), {1280, 720});
            showEffects(app);
            for (const Stack stack : {Stack::Main, Stack::Decoder, Stack::Cross}) {
                if (!app.document().plan().catalog.has(HeadId{stack}))
                    continue;
                app.viewState().showHead({stack, 1, 1});
                app.settle();
                COMPARE_NEAR(shownEffects(app).changes, plainHeadEffects(app.scene(), stack, plainTop(app.scene())),
                             effectTolerance);
                QCOMPARE(app.layoutFault() + app.label("refusal"), "");
            }
        }
    }

    void theStrongestHeadAndCellAreNamed()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        showEffects(app);
        const EffectTarget target = plainTop(app.scene());
        const Table expected = plainHeadEffects(app.scene(), Stack::Main, target);
        HeadId head;
        expected.cwiseAbs().maxCoeff(&head.layer, &head.head);
        const double effect = expected(head.layer, head.head);
        auto& grid = app.find<HeadGrid>();
        VERIFY_CONTAINS(grid.tipOf(head), "an effect of " + effectText(effect, 3));
        const QColor colour
            = grid.viewport()->grab().toImage().pixelColor(grid.rectOf(head.layer, head.head).topLeft() + QPoint(5, 5));
        QCOMPARE(colour.blue() > colour.red(), effect > 0);
        clickRow(app, "strongestHeads", 0);
        QVERIFY(app.viewState()->head == head);

        const int row = app.viewState().focus().reader;
        Eigen::ArrayXd cells(row + 1);
        for (int col = 0; col <= row; ++col)
            cells[col] = plainCellEffect(app.scene(), head, row, col, target);
        int best = 0;
        cells.abs().maxCoeff(&best);
        QCOMPARE(app.find<BarList>("strongestCells").rows().size(), cells.size());
        QCOMPARE(app.find<BarList>("strongestCells").rows().first().trailing.first(), effectText(cells[best], 3));
        clickRow(app, "strongestCells", 0);
        QVERIFY((app.viewState()->selection == Cell{head[Stage::Shares], row, best}));
        app.viewState().select(app.results().largestShareIn(0));
        app.settle();
        QCOMPARE(app.find<BarList>("strongestCells").rows().size(), 1);
    }

    void aPickedTokenStaysUntilTheTextChanges()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        showEffects(app);
        const std::vector<Candidate> top = Distribution(numbers(app.scene(), "logits"), {}).top(4);
        const auto distanceFor = [&](EffectTarget target) {
            return distance(shownEffects(app).changes, plainHeadEffects(app.scene(), Stack::Main, target));
        };
        clickRow(app, "topTokens", 2);
        QVERIFY(app.viewState()->page == "heads");
        clickRow(app, "strongestCells", 0);
        QVERIFY(distanceFor({top[2].id}) < effectTolerance);
        for (const int rank : {3, 0, 1}) {
            app.choose("effectToken", app.find<QComboBox>("effectToken").itemText(rank));
            QVERIFY(distanceFor({top[rank].id}) < effectTolerance);
        }
        clickRow(app, "strongestCells", 0);
        app.document().type("the dog ran", {});
        app.settle();
        QVERIFY(distanceFor(plainTop(app.scene())) < effectTolerance);
    }

    void editsChangeTheFiguresButNotTheToken()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        showEffects(app);
        const EffectTarget target = plainTop(app.scene());
        app.click("headOff");
        app.workspace().setCell({{Stage::Logits}, 0, target.token + 1}, 12.0);
        app.settle();
        QVERIFY(plainTop(app.scene()) != target);
        const Table edited = plainHeadEffects(app.scene(), Stack::Main, target);
        COMPARE_NEAR(shownEffects(app).changes, edited, effectTolerance);
        VERIFY_CONTAINS(app.label("effectsMeaning"), "on top of your edits");
        VERIFY_CONTAINS(app.find<HeadGrid>().tipOf({}), "switched off already");

        // During a drag the old figures stay, as out of date, and nothing is measured.
        app.document().beginDrag();
        app.workspace().setCell({HeadId{Stack::Main, 1, 1}[Stage::Scale]}, 5.0);
        app.settle();
        QCOMPARE(shownEffects(app).measured(), 0);
        COMPARE_NEAR(app.find<HeadGrid>().colouring().value_or(HeadGrid::Colouring()).latest.changes, edited,
                     effectTolerance);
        app.document().endDrag();
        app.settle();
        COMPARE_NEAR(shownEffects(app).changes, plainHeadEffects(app.scene(), Stack::Main, target), effectTolerance);
    }

    void itCanBeStoppedAndStartedAgain()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        app.showPage("heads");
        app.find<QPushButton>("effects").click(); // no event is handled before Stop, so no result has come
        app.find<QPushButton>("stopEffects").click();
        app.settle();
        app.Q_EMIT results().changed();
        app.settle();
        QCOMPARE(shownEffects(app).measured(), 0);
        QCOMPARE(app.find<QPushButton>("stopEffects").text(), "Start again");
        app.click("stopEffects");
        QCOMPARE(shownEffects(app).measured(), 9);
        QVERIFY(!isShown(app, "stopEffects"));
    }

    void nothingIsShownWithoutAPredictionInView()
    {
        const TinyModel model("gpt2");
        Driver app(model.scene());
        showEffects(app);
        hideMatrix(app.workspace(), {Stage::Logits});
        app.settle();
        QVERIFY(!app.find<HeadGrid>().colouring());
        for (const char* name : {"effects", "effectToken", "strongestHeads", "strongestCells", "effectsMeaning"})
            QVERIFY2(!isShown(app, name), name);

        for (const char* name : {"llama-linear", "qwen3-score"}) { // with no prediction, and with no probability
            const TinyModel other(name);
            app.document().open({prepare(other.scene())});
            app.settle();
            app.showPage("heads");
            QVERIFY(!isShown(app, "effects"));
        }
    }
};

TEST_SUITE(EffectsPageTest)
#include "effects_page_test.moc"
