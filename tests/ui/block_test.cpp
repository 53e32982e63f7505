// The Block page and the classroom model's cross-attention, in the real window.
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "ui/pages/page_stack.h"
#include "ui/pages/pages.h"
#include "ui/widgets/flow_chart.h"

#include <QtWidgets>

#include <ranges>

using namespace lab;
using namespace lab::test;

namespace {

/// The boxes' titles, each residual with the place of the box that skips to it.
QString pathOf(Driver& app, const QString& chart = "layerChart")
{
    QStringList titles;
    for (const FlowChart::Node& node : app.find<FlowChart>(chart).nodes())
        titles << (node.skipFrom < 0 ? node.title : u'+' + QString::number(node.skipFrom));
    return titles.join(", ");
}

QString selected(Driver& app)
{
    return fullName(app.viewState()->selection.value().matrix);
}

Scene twoHeads()
{
    return sceneOf("'settings': {'embedding_size': 4, 'head_size': 2, 'heads': 2, 'block': true}");
}

} // namespace

class BlockTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theButtonSwitchesTheBlockOn()
    {
        Driver app({}, {1280, 720});
        app.showPage("block");
        QCOMPARE(pathOf(app), "Input, Heads, Concat, Wo");
        app.click("switchBlock");
        QCOMPARE(pathOf(app), "Input, Heads, Concat, Wo, +0, Norm, Feed-forward, +5, Norm");
        app.click("undo");
        QCOMPARE(pathOf(app), "Input, Heads, Concat, Wo");
        QVERIFY(!pageNamed(allPages(), *prepare(threePositions()), "block"));
    }

    void eachFamilyIsDrawnInItsOwnOrder()
    {
        for (const auto& [name, path] :
             {std::pair{"gemma3", "Input, Norm, Heads, Concat, Wo, Norm, +0, Norm, Feed-forward, Norm, +6"},
              {"modernbert", "Input, Heads, Concat, Wo, +0, Norm, Feed-forward, +4"},
              {"neox", "Input, Norm, Heads, Concat, Wo, +0, Norm, Feed-forward, +5"}}) {
            const TinyModel model(name);
            Driver app(model.scene(), {1280, 720});
            app.showPage("block");
            QCOMPARE(pathOf(app), path);
            QCOMPARE(app.find<FlowChart>("layerChart").nodes()[6].readsFrom, QString(name) == "neox" ? 0 : -1);
        }
    }

    void everyMatrixComesWithTheNumbersOfItsStep()
    {
        std::set<std::set<Stage>> seen;
        for (const QString& name : TinyModel::names()) {
            const TinyModel model(name);
            std::set<Stage> stages;
            for (const MatrixId& id : allMatrices(*prepare(model.scene())))
                stages.insert(id.stage);
            if (!seen.insert(stages).second)
                continue;
            Driver app(model.scene(), {1280, 720});
            Workspace& workspace = app.workspace();
            app.showPage("block");
            for (const MatrixId& id : allMatrices(workspace.document.plan())) {
                if (id.place.head > 0 || (id.scope() == Scope::Head && id.place.layer == 0)
                    || !workspace.document.plan().has({id}))
                    continue;
                workspace.view.select({id});
                app.settle();
                for (const MatrixView* view : app.window().findChildren<MatrixView*>())
                    QVERIFY2(!view->isVisible() || !view->isWaiting(), qPrintable(name + u' ' + fullName(id)));
            }
        }
    }

    void twoHeadsLeadThroughTheBlock()
    {
        Driver app(twoHeads(), {1280, 720});
        app.showPage("block");
        for (const char* name : {"layer.0.head.0.shares", "layer.0.head.1.shares"})
            COMPARE_NEAR(app.shown(name), numbers(app.scene(), name), 0);
        app.click("box.layer.0.concat");
        COMPARE_NEAR(app.shown("concat").rightCols(2), app.shown("layer.0.head.1.output"), 0);
        app.key(Qt::Key_Right);
        COMPARE_NEAR(app.shown("projected"), app.shown("concat") * app.shown("wo"), 1e-6);
        app.key(Qt::Key_Right);
        COMPARE_NEAR(app.shown("residual"), app.shown("input") + app.shown("projected"), 1e-6);
        app.key(Qt::Key_Right);
        COMPARE_NEAR(app.shown("attention_gain"), Table::Ones(1, 4), 0);
        COMPARE_NEAR(app.shown("feed_forward_input").rowwise().sum(), Table::Zero(4, 1), 1e-5);
        app.key(Qt::Key_Right);
        app.click("step.activated");
        COMPARE_NEAR(app.shown("activated"), app.shown("up").cwiseMax(0), 0);
    }

    void anOperandIsEditedWhereItStands()
    {
        Driver app(twoHeads());
        app.showPage("block");
        app.click("box.layer.0.residual");
        app.typeInCell("projected", 2, 1, "5");
        QVERIFY(std::abs(app.shown("residual")(2, 1) - app.shown("input")(2, 1) - 5) < 1e-6);
        app.click("box.layer.0.projected");
        QCOMPARE(app.shown("wo").rows(), 4);
    }

    void linksToTheBlockLandHere()
    {
        Driver app(twoHeads());
        for (const char* name : {"residual", "w_down", "attention_shift", "wo", "up", "result"}) {
            app.showPage("tokens");
            app.find<PageStack>().reveal({parseName(name), 0, 1});
            app.settle();
            QCOMPARE(app.viewState()->page, "block");
            QCOMPARE(app.view(name).figure().selected, QPoint(1, 0));
        }
    }

    void everyBoxOpensInTheModelsOwnOrder_data()
    {
        const QString before = "Layer 0, Norm, Heads, Concat, Wo, +0, Norm, Feed-forward, +5";
        QTest::addColumn<QString>("family");
        QTest::addColumn<QString>("layer");
        QTest::addColumn<QString>("path");
        QTest::newRow("gpt2") << "gpt2" << "layer.1" << before;
        QTest::newRow("llama") << "llama" << "layer.1" << before;
        QTest::newRow("bert") << "bert" << "layer.1" << "Layer 0, Heads, Concat, Wo, +0, Norm, Feed-forward, +5, Norm";
        QTest::newRow("t5") << "t5" << "cross.1"
                            << "Layer 0, Norm, Heads, Concat, Wo, +0, Norm, Cross heads, Concat, Wo, +5, Norm, "
                               "Feed-forward, +10";
    }

    void everyBoxOpensInTheModelsOwnOrder()
    {
        QFETCH(const QString, family);
        QFETCH(const QString, layer);
        QFETCH(const QString, path);
        const TinyModel model(family);
        Driver app(model.scene(), {1280, 720});
        app.showPage("block");
        app.click("map." + layer);
        QCOMPARE(selected(app), layer + ".head.0.shares");
        QCOMPARE(pathOf(app), path);

        for (const char* chart : {"layerChart", "modelMap"}) {
            const QList<FlowChart::Node> nodes = app.find<FlowChart>(chart).nodes();
            for (const FlowChart::Node& node : nodes | std::views::reverse) {
                app.click(node.name);
                QVERIFY2(app.find<QAbstractButton>(node.name).isChecked(), qPrintable(node.name));
                const Cell cell = app.viewState()->selection.value();
                const MatrixView& view = app.view(selected(app));
                const QPoint place = view.figure().selected.value();
                QCOMPARE(view.figure().grid.at(place.y(), place.x()),
                         numbers(app.scene(), selected(app))(cell.row, cell.col));
                QCOMPARE(app.layoutFault() + app.label("refusal"), "");
                QVERIFY(!app.label("inspectorValue").isEmpty());
            }
        }
    }

    void thirtyLayersFit()
    {
        QList<FlowChart::Node> nodes{{.title = "Tokens"}, {.title = "Input"}};
        for (int layer = 0; layer < 30; ++layer)
            nodes.append(
                {.title = QString("Layer %1").arg(layer), .brief = QString::number(layer), .joined = layer > 0});
        nodes += {{.title = "Norm"}, {.title = "Prediction"}};
        FlowChart chart("map", {});
        chart.resize(878, 40);
        chart.present(nodes);
        int right = 0;
        for (const QAbstractButton* box : chart.findChildren<QAbstractButton*>()) {
            QVERIFY(box->x() >= right && box->width() >= 18);
            right = box->x() + box->width();
        }
        QVERIFY(right > 800 && right <= chart.width());
    }

    void aSecondTextReadsTheFirst()
    {
        Driver app({}, {1280, 720});
        app.trigger("secondText");
        app.fill("secondSentence", "the cat");
        QCOMPARE(app.viewState()->head.stack, Stack::Cross);
        QCOMPARE(app.view("cross.0.head.0.shares").figure().rowLabels, QStringList({"the", "cat"}));
        QCOMPARE(app.view("cross.0.head.0.shares").figure().colLabels, QStringList({"Watch", "the", "man", "code"}));
        for (const Page* page : app.pages()) {
            app.showPage(page->name);
            QCOMPARE(app.layoutFault() + app.label("refusal"), "");
            QCOMPARE(app.label("secondRole"), "queries");
        }
        app.trigger("secondText");
        QCOMPARE(app.scene().secondText + app.label("secondRole"), "");
        QCOMPARE(app.viewState()->head.stack, Stack::Main);
        app.click("undo");
        QCOMPARE(app.find<TextBox>("secondSentence").text(), "the cat");
    }
};

TEST_SUITE(BlockTest)
#include "block_test.moc"
