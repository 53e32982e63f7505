// What is particular to the newer families: windows, partial rotation, the parallel block and classifiers.
#include "core/analysis/block_map.h"
#include "core/analysis/effects.h"
#include "core/analysis/prediction.h"
#include "core/analysis/target.h"
#include "core/explanation/explanation.h"
#include "tests/support/checkpoints.h"

using namespace lab;
using namespace lab::test;

namespace {

QString noteOn(const Sheet& sheet, const QString& name, int row, int col)
{
    QString notes;
    for (const Section& section : explain(sheet, {parseName(name), row, col}).sections)
        notes += section.note;
    return notes;
}

} // namespace

class FamiliesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCellOutsideTheWindowSaysSo()
    {
        const TinyModel model("gemma3"); // a window of 4 in layers 0 and 2
        const Sheet sheet = sheetOf(model.scene("the cat sat on the mat"));
        COMPARE_NEAR(numbers(sheet, "mask").block(5, 0, 1, 7), (Table{{0, 0, 1, 1, 1, 1, 0}}), 0);
        COMPARE_NEAR(numbers(sheet, "layer.1.head.0.mask").block(5, 0, 1, 7), (Table{{1, 1, 1, 1, 1, 1, 0}}), 0);
        for (const char* name : {"mask", "shares"}) {
            VERIFY_CONTAINS(noteOn(sheet, name, 5, 1), "only itself and the 3 tokens before it");
            QVERIFY(!noteOn(sheet, name, 5, 6).contains("window"));
        }
        const TinyModel both("modernbert");
        VERIFY_CONTAINS(noteOn(sheetOf(both.scene()), "layer.1.head.0.mask", 0, 3), "2 tokens on each side");
    }

    void aHeadGetsItsWindowBack()
    {
        const TinyModel model("mistral");
        const PlanPtr plain = prepare(model.scene("the cat sat on the mat"));
        const PlanPtr open = withEdits(*plain, {{.at = parseName("layer.*.head.*.mask"), .value = 1}}).plan;
        const Scene restored = withMask(*open, parseName("mask"), {}).plan->scene;
        COMPARE_NEAR(numbers(restored, "mask"), numbers(plain->scene, "mask"), 0);
        QVERIFY(numbers(restored, "layer.0.head.1.mask").isOnes());
    }

    void onlyTheFirstCoordinatesTurn()
    {
        const TinyModel model("neox"); // 4 of 10
        const Sheet sheet = sheetOf(model.scene());
        const Table change = (numbers(sheet, "q_rotated") - numbers(sheet, "q")).row(2).cwiseAbs();
        QVERIFY(change.leftCols(4).minCoeff() > 0 && change.rightCols(6).maxCoeff() == 0);
        VERIFY_CONTAINS(noteOn(sheet, "q_rotated", 2, 4), "only the first 4 of its 10 coordinates");
    }

    void aParallelFeedForwardStepDoesNotReadAttention()
    {
        for (const auto& [name, parallel] : {std::pair{"neox", true}, {"neox-in-turn", false}}) {
            const TinyModel model(name);
            Scene silenced = model.scene();
            silenced.edits = {{parseName("projected")}};
            QCOMPARE(numbers(silenced, "feed_forward") == numbers(model.scene(), "feed_forward"), parallel);

            const std::vector<Box> boxes = boxesOfLayer(prepare(silenced)->catalog, {});
            QCOMPARE(boxes.size(), 9U);
            QCOMPARE(fullName(boxes[6].matrix), "layer.0.feed_forward_input");
            QCOMPARE(boxes[6].readsFrom, parallel ? 0 : -1);
            QCOMPARE(boxes[8].skipFrom, 5);
        }
    }

    void aStarPassesOverALayerThatLacksTheMatrix()
    {
        const TinyModel model("modernbert");
        Scene scene = model.scene();
        scene.edits = {{.at = parseName("layer.*.attention_gain"), .value = 2}};
        QVERIFY(numbers(scene, "layer.2.attention_gain").isConstant(2));
        COMPARE_NEAR(numbers(scene, "attention_input"), numbers(scene, "input"), 0);
        VERIFY_CONTAINS(errorOf([&] { numbers(scene, "attention_gain"); }), "no matrix");
    }

    void aMaskIsFilledWithItsOwnSpace()
    {
        const TinyModel model("roberta");
        const auto filled = [&](const QString& text, const QString& piece) {
            const PlanPtr plan = prepare(model.scene(text));
            return withToken(*plan, plan->model->tokenizer->idOf(piece)).plan->scene.text;
        };
        QCOMPARE(filled("on <mask> mat", "Ġthe"), "on the mat");
        QCOMPARE(filled("the cat <mask>", "s"), "the cats");
        QCOMPARE(filled("<mask> mat", "Ġthe"), "the mat");
    }

    void aClassifierIsWatchedByItsLabels()
    {
        for (const char* name : {"modernbert-classifier", "roberta-classifier"}) {
            const TinyModel model(name);
            const Trace trace = Trace::evaluate(prepare(model.scene()));
            const Prediction kind = trace.plan().architecture().prediction;
            const auto logProbability = [&](const Scene& scene) {
                return std::log(Distribution(numbers(scene, "logits"), {.temperature = 3}, kind).probabilityOf(1));
            };
            Scene off = model.scene();
            off.edits = {{parseName("layer.1.head.2.output")}};
            const Effects effects = headEffects(trace, Stack::Main, {tokenNamed(trace.plan(), "calm")});
            QVERIFY(std::abs(effects.changes(1, 2) - (logProbability(off) - logProbability(model.scene()))) < 1e-5);
            VERIFY_CONTAINS(errorOf([&] { tokenNamed(trace.plan(), "the"); }), "labels: sad, calm");
            VERIFY_CONTAINS(errorOf([&] { withToken(trace.plan(), 0); }), "A classifier gives a label");
        }
        const TinyModel score("qwen3-score");
        VERIFY_CONTAINS(errorOf([&] { checkPredicts(*prepare(score.scene())); }), "gives a score");
    }

    void aDecodersLabelsAreReadBeforeItsPadding()
    {
        const TinyModel model("qwen3-score");
        COMPARE_NEAR(numbers(model.scene("the cat</s></s>"), "logits"), numbers(model.scene("the cat"), "logits"), 0);
    }

    void aModelThatIsNoClassifierKeepsItsHeadToItself()
    {
        for (const char* name : {"bert-classifier", "modernbert-classifier"}) {
            const TinyModel model(name);
            model.configure("'architectures': ['BertForTokenClassification']");
            QVERIFY(!prepare(model.scene())->catalog.has(parseName("logits")));
        }
    }
};

TEST_SUITE(FamiliesTest)
#include "families_test.moc"
