// Whatever is taken from earlier traces, the numbers are the very same as those made from scratch.
#include "core/editing/changes.h"
#include "core/engine/reuse.h"
#include "core/files/scene_file.h"
#include "core/models/prepare.h"
#include "tests/support/checkpoints.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace lab;
using namespace lab::test;

namespace {

/// The name of a matrix in which a trace differs from a fresh one.
QString firstDifference(const Trace& trace)
{
    const Trace fresh = Trace::evaluate(trace.sharedPlan());
    for (const MatrixId& id : allMatrices(trace.plan())) {
        const bool kept = id.stage == Stage::Shares || id.stage == Stage::K || id.stage == Stage::Result
            || id.stage == Stage::Logits;
        if (kept && trace.partOf(id) && distance(trace.matrix(id).cast<double>(), fresh.matrix(id).cast<double>()) != 0)
            return fullName(id) + " in " + sceneText(trace.plan().scene).simplified();
    }
    return {};
}

PlanPtr randomChange(Random& random, const Plan& plan)
{
    const int tokens = static_cast<int>(plan.first.size());
    switch (random.below(8)) {
    case 0:
        return (plan.fillsMasks() || plan.predicted.isEmpty() || plan.scene.generated.size() > 8
                    ? withoutGenerated(plan)
                    : withToken(plan, random.below(50)))
            .plan;
    case 1:
        return withText(plan, plan.scene.text.left(3 + random.below(9)) + u' ' + randomText(random, 2),
                        plan.scene.secondText)
            .plan;
    case 2:
        return (plan.scene.edits.isEmpty() ? withoutEdits(plan)
                                           : withoutEdit(plan, random.below(plan.scene.edits.size())))
            .plan;
    case 3: { // often opens a cell that the model masks
        const HeadId head{Stack::Main, random.below(plan.architecture().layers),
                          random.below(plan.architecture().heads)};
        return withEdits(plan,
                         {Edit::ofCell({head[Stage::Mask], random.below(tokens), random.below(tokens)},
                                       random.below(3) > 0 ? 1 : 0)})
            .plan;
    }
    case 4: return withoutGenerated(plan).plan;
    default: return withEdits(plan, {randomEdit(random, plan)}).plan;
    }
}

} // namespace

class ReuseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"gpt2", "llama", "bert", "t5", "gemma3", "neox", "modernbert"})
            QTest::newRow(name) << name;
    }

    void anySequenceOfChangesEndsAsFromScratch()
    {
        QFETCH_GLOBAL(const QString, name);
        const TinyModel model(name);
        Random random(3, name);
        std::vector<Trace> earlier{Trace::evaluate(prepare(model.scene()))};
        PlanPtr plan = earlier.front().sharedPlan();
        for (int change = 0; change < 250; ++change) {
            plan = change % 12 == 0 ? withoutEdits(*plan).plan : randomChange(random, *plan);
            const HeadId head{Stack::Main, random.below(plan->architecture().layers),
                              random.below(plan->architecture().heads)};
            if (const std::optional<Trace> lone = Trace::ofHead(plan, head, earlier)) {
                QVERIFY(lone->partOf(head[Stage::Shares]));
                QCOMPARE(firstDifference(*lone), "");
            }
            std::vector<Trace> partial;
            const Trace trace = Trace::evaluate(plan, earlier, {}, [&](const Trace& some) { partial.push_back(some); });
            QCOMPARE(firstDifference(trace), "");
            earlier.push_back(random.below(4) == 0 && !partial.empty() ? random.pick(partial) : trace); // as if stopped
            if (earlier.size() > 3)
                earlier.erase(earlier.begin() + random.below(3));
        }
    }

    void variantsSideBySideAreAsEachAlone()
    {
        QFETCH_GLOBAL(const QString, name);
        const TinyModel model(name);
        const Trace base
            = Trace::evaluate(withEdits(*prepare(model.scene()), {Edit::ofCell({parseName("wv"), 1, 1}, 2)}).plan);
        std::vector<PlanPtr> variants(base.plan().architecture().heads);
        for (int head = 0; head < std::ssize(variants); ++head)
            variants[head]
                = withEdits(base.plan(), {Edit::ofCell({HeadId{Stack::Main, 1, head}[Stage::Mask], 2, head % 2}, 0)})
                      .plan;
        for (const Trace& trace : Trace::evaluateTogether(variants, base))
            QCOMPARE(firstDifference(trace), "");
    }

    void aLongRunOfTokensAndEditsSharesRowsAndEndsAsFromScratch()
    {
        QFETCH_GLOBAL(const QString, name);
        if (name != "gemma3" && name != "neox")
            QSKIP("it needs a causal model with no table of positions");
        const TinyModel model(name);
        model.configure("'max_position_embeddings': 200");
        Trace trace = Trace::evaluate(prepare(model.scene(QString(" the").repeated(20))));
        for (int step = 1; step <= 100; ++step) {
            const Cell cell{parseName("layer.1.head.1.mask"), step, step - 2};
            trace = Trace::evaluate(
                (step % 90 == 10 ? withEdits(trace.plan(), {Edit::ofCell(cell, 0)}) : withToken(trace.plan(), step))
                    .plan,
                &trace);
            if (step % 20 == 0)
                QCOMPARE(firstDifference(trace), "");
        }
    }

    void rowsThatNoPredictionNeedsAreDerivedOnRequest()
    {
        QFETCH_GLOBAL(const QString, name);
        const TinyModel model(name);
        const Trace trace = Trace::evaluate(prepare(model.scene()));
        const Architecture& architecture = trace.plan().architecture();
        const MatrixId last = HeadId{Stack::Main, architecture.layers - 1}[Stage::Result];
        const Matrix held = *trace.partOf(last)->at(last).whole();
        const Matrix all = trace.matrix(last);
        QCOMPARE(all.rows(), trace.plan().first.size());
        QCOMPARE(held.rows(), architecture.causal ? 1 : all.rows());
        QVERIFY(held == all.bottomRows(held.rows()));
    }

    void anEditReachesOnlyLaterLayersAndRows()
    {
        QFETCH_GLOBAL(const QString, name);
        const TinyModel model(name);
        const PlanPtr plan = prepare(model.scene());
        const PlanPtr edited = withEdits(*plan, {Edit::ofCell({parseName("layer.1.head.0.mask"), 2, 0}, 0)}).plan;
        const std::vector<int> rows = unchangedRows(*edited, *plan);
        QCOMPARE(rows[1], wholePart);
        QCOMPARE(rows[2], name.contains("bert") || name == "t5" ? 0 : 2);
        const Trace before = Trace::evaluate(plan);
        const std::optional<Trace> lone = Trace::ofHead(edited, {Stack::Main, 1}, {&before, 1});
        QVERIFY(lone && !lone->partOf(parseName("layer.1.result")));
    }
};

TEST_SUITE(ReuseTest)
#include "reuse_test.moc"
