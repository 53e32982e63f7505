// Masks, modules and attention as people's own code has them. The files come from given_reference.py.
#include "core/analysis/head_survey.h"
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/editing/attention_file.h"
#include "core/editing/given_shape.h"
#include "core/editing/placing.h"
#include "core/teaching/result_check.h"
#include "tests/support/calculator.h"
#include "tests/support/checkpoints.h"

using namespace lab;
using namespace lab::test;

class OwnCodeTest : public QObject {
    Q_OBJECT

    static QString fixture(const QString& name) { return SOURCE_DIR "/tests/fixtures/given/" + name; }
    static Scene scores()
    {
        return sceneOf("'model': 'given', 'matrices': {'scores': [[2, 1, 0], [0, 1, 2], [1, 1, 3]]}");
    }

    /// The table as starting values, and as a paste.
    static QList<Change> bothWays(const QString& name, const QString& text)
    {
        const MatrixId id = parseName(name);
        Scene scene = scores();
        const QStringList notices = supplyTable(scene, id, parseTable(text));
        const PlanPtr plan = prepare(scene);
        return {{plan, notices + plan->notices}, withTable(*prepare(scores()), parseTable(text), {.corner = {id}})};
    }

    static Scene savedAndOpened(const Scene& scene)
    {
        const QTemporaryDir folder;
        saveScene(scene, folder.filePath("a.attn"));
        return loadScene(folder.filePath("a.attn"));
    }

private Q_SLOTS:
    void masksAreReadAsCodeWritesThem_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("notice");
        QTest::newRow("-inf scores") << "scores" << "[[2, -inf, -inf], [0, 1, -inf], [1, 1, 3]]"
                                     << "−inf became an excluded cell";
        QTest::newRow("-1e9 scores") << "scores" << "2,-1e9,-1e9\n0,1,-1e9\n1,1,3" << "became an excluded cell";
        QTest::newRow("additive") << "mask" << "tensor([[0., -inf, -inf],\n[0., 0., -inf],\n[0., 0., 0.]])"
                                  << "additive";
        QTest::newRow("-1e9") << "mask" << "0 -1e9 -1e9\n0 0 -1e9\n0 0 0" << "additive";
        QTest::newRow("-10000") << "mask" << "-0. -10000. -10000.\n-0. -0. -10000.\n-0. -0. -0." << "additive";
        QTest::newRow("lowest float") << "mask" << "0 -3.4028e+38 -3.4028e+38\n0 0 -3.4028e+38\n0 0 0" << "additive";
        QTest::newRow("booleans") << "mask" << "[[ True False False]\n [ True  True False]\n [ True  True  True]]"
                                  << "taken to allow";
    }

    void masksAreReadAsCodeWritesThem()
    {
        QFETCH(const QString, name);
        QFETCH(const QString, text);
        QFETCH(const QString, notice);
        for (const Change& change : bothWays(name, text)) {
            const Scene scene = savedAndOpened(change.plan->scene);
            COMPARE_NEAR(numbers(scene, "shares"), (Table{{1, 0, 0}, {0.269, 0.731, 0}, {0.107, 0.107, 0.787}}), 5e-4);
            COMPARE_NEAR(numbers(scene, "mask"), (Table{{1, 0, 0}, {1, 1, 0}, {1, 1, 1}}), 0);
            QCOMPARE(numbers(scene, "scores")(1, 2), name == "scores" ? 0 : 2);
            VERIFY_CONTAINS(change.notices.join(u' '), notice);
        }
    }

    void oneRowOfAMaskStandsForAll()
    {
        for (const Change& change : bothWays("mask", "True, True, False")) {
            COMPARE_NEAR(numbers(change.plan->scene, "shares").row(2), (Table{{0.5, 0.5, 0}}), 1e-6);
            const PlanPtr inverted
                = withEdits(*change.plan, {{.at = parseName("mask"), .pattern = Pattern::Invert}}).plan;
            COMPARE_NEAR(numbers(savedAndOpened(inverted->scene), "shares"), (Table{{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}),
                         0);
        }
    }

    void otherNumbersAreNoMask()
    {
        for (const char* text : {"0 -9999 0", "1 -inf 0", "0.5 1 1"})
            VERIFY_CONTAINS(errorOf([&] { bothWays("mask", text); }), "a mask cell is 1");
        VERIFY_CONTAINS(errorOf([] { bothWays("v", "1\n-inf\n2"); }), "Only scores and masks");
    }

    void multiheadAttentionIsReproduced()
    {
        const Sheet sheet = sheetOf(savedAndOpened(loadScene(fixture("modules.attn"))));
        const JsonValue expected = readJsonFile(fixture("modules-expected.json"));
        QCOMPARE(expected.keys().size(), 8);
        for (const QString& name : expected.keys())
            COMPARE_NEAR(numbers(sheet, name), expected[name].toTable(), 1e-5);
        for (const MatrixId& id : allMatrices(sheet.plan()))
            QCOMPARE(faultIn(sheet, {id, 0, 0}), "");
    }

    void whatOneHeadIsGivenAllAre()
    {
        Scene scene = loadScene(fixture("modules.attn"));
        scene.matrices.erase(parseName("layer.1.head.2.bk"));
        VERIFY_CONTAINS(errorOf([&] { prepare(scene); }), "“layer.1.head.2.bk” is missing");
        VERIFY_CONTAINS(
            errorOf([] { prepare(sceneOf("'model': 'given', 'matrices': {'layer.99999.head.9.scores': [[1]]}")); }),
            "10,000 heads");
    }

    void severalHeadsCanBeResized()
    {
        const PlanPtr plan = prepare(loadScene(fixture("modules.attn")));
        for (const auto& [dimension, name, rows, cols] : {std::tuple{Dimension::Sources, "layer.1.head.2.shares", 5, 5},
                                                          {Dimension::HeadSize, "layer.1.head.2.bq", 1, 3},
                                                          {Dimension::ValueSize, "layer.1.wo", 9, 6},
                                                          {Dimension::Width, "layer.1.projected", 4, 7}}) {
            const PlanPtr larger = withSize(*plan, dimension, sizeOf(*plan, dimension) + 1).plan;
            QCOMPARE(numbers(larger->scene, name).rows(), rows);
            QCOMPARE(numbers(larger->scene, name).cols(), cols);
            COMPARE_NEAR(
                numbers(withSize(*larger, dimension, sizeOf(*plan, dimension)).plan->scene, "layer.1.projected"),
                numbers(plan->scene, "layer.1.projected"), 0);
        }
        // A coordinate of zeros in each head's values changes nothing, as long as Wo's rows move along.
        COMPARE_NEAR(numbers(withSize(*plan, Dimension::ValueSize, 3).plan->scene, "layer.1.projected"),
                     numbers(plan->scene, "layer.1.projected"), 1e-6);
    }

    void mistakesOfCodeAreNamed()
    {
        const Trace trace = Trace::evaluate(prepare(loadScene(fixture("modules.attn"))));
        const auto verdict = [&](const char* name, const char* file) {
            return checkOwnResult(trace, parseName(name), loadTable(fixture(file))).message;
        };
        VERIFY_CONTAINS(verdict("layer.0.projected", "transposed-weights.txt"), "transposed weights (Wq, Wk, Wv)");
        VERIFY_CONTAINS(verdict("shares", "inverted-mask.txt"), "inverted mask");
        QVERIFY(!verdict("layer.0.head.1.shares", "inverted-mask.txt").contains("inverted"));

        const Trace causal = Trace::evaluate(bothWays("mask", "1 0 0\n1 1 0\n1 1 1").first().plan);
        QVERIFY(!checkOwnResult(causal, parseName("scores"), parseTable("2 -inf -inf\n0 1 -inf\n1 1 3")).difference);
        VERIFY_CONTAINS(
            checkOwnResult(causal, parseName("scores"), parseTable("2 -inf -inf\n0 -inf -inf\n1 1 3")).message,
            "the mask allows it");
    }

    void savedAttentionOpensWithEveryHead_data()
    {
        QTest::addColumn<int>("layers");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("attention.npy") << 3 << 1e-5;
        QTest::newRow("attention-batch.npy") << 3 << 1e-5;
        QTest::newRow("attention-layer-0.npy") << 1 << 1e-5;
        QTest::newRow("attention.safetensors") << 3 << 1.0 / 128; // bfloat16
    }

    void savedAttentionOpensWithEveryHead()
    {
        QFETCH(const int, layers);
        QFETCH(const double, tolerance);
        Scene scene = loadAttention(fixture(QTest::currentDataTag()));
        supplyLabels(scene, loadLabels(fixture("tokens.txt")));
        const Sheet opened = sheetOf(savedAndOpened(scene));
        QCOMPARE(opened.plan().architecture().layers, layers);
        QCOMPARE(opened.plan().architecture().heads, 3);
        QCOMPARE(opened.plan().second[1].text, "Ġc");

        const TinyModel model("gpt2");
        const Sheet run = sheetOf(model.scene("The cat sat on the mat"));
        for (const MatrixId& id : opened.plan().catalog.expand(parseName("layer.*.head.*.shares")))
            COMPARE_NEAR(opened.grid(id).table(), run.grid(id).table(), tolerance);
        const HeadSurvey survey = HeadSurvey::of(opened.trace(), {});
        COMPARE_NEAR(survey.layers[0].mean.table(), HeadSurvey::of(run.trace(), {}).layers[0].mean.table(), tolerance);
        VERIFY_CONTAINS(errorOf([&] { supplyLabels(scene, {"a", "b"}); }), "2 labels");
    }
};

TEST_SUITE(OwnCodeTest)
#include "own_code_test.moc"
