// What the lessons on the cache, rotation, blocks and windows say of the real SmolLM2.
#include "core/analysis/kv_cache.h"
#include "core/analysis/prediction.h"
#include "core/analysis/rotation.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/downloads.h"
#include "tests/support/student.h"

using namespace lab;
using namespace lab::test;

namespace {

Step stepOf(const QString& lesson, const QString& title)
{
    const std::vector<Step> steps = loadLesson(":/lessons/" + lesson + ".lesson").steps;
    const auto found = std::ranges::find(steps, title, &Step::title);
    if (found == steps.end())
        throw Error("no step " + title);
    return *found;
}

} // namespace

class RealAsRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase() { folderFrom(Download("HuggingFaceTB/SmolLM2-135M-Instruct", {})); }

    void thirteenTokensTake599040Bytes()
    {
        const PlanPtr plan = prepare(stepOf("the-cache", "A real model").scene);
        QCOMPARE(plan->first.size(), 13U);
        QCOMPARE(CacheShape::of(plan->architecture(), {13, 4}).size(), 599'040);
    }

    void thirtyTwoPairsAddUpToTheDots()
    {
        const Sheet sheet = sheetOf(stepOf("rotation", "A real model").scene);
        const Cell dots{parseName("layer.24.head.4.dots"), 12, 11};
        const PairedVectors vectors(sheet, dots);
        QCOMPARE(vectors.pairs(), 32);
        QCOMPARE_LT(std::abs(vectors.products().sum() - sheet.value(dots)), 1e-3);
    }

    /// The probabilities are those of transformers, given the same masks.
    void onlyTheFirstTokenSavesTheCount()
    {
        for (const auto& [title, token, probability] : {std::tuple{"A real model counts", " five", 0.68383},
                                                        {"Keep the first token", " dock", 0.00545},
                                                        {"Was it just one token more?", " land", 0.00604},
                                                        {"Recap", " five", 0.66842}}) {
            const Sheet sheet = sheetOf(stepOf("windows-and-the-sink", title).scene);
            const auto top = Distribution(numbers(sheet, "logits"), {}).top(1).front();
            QCOMPARE(sheet.plan().model->outcomeText(top.id), token);
            QCOMPARE_LT(std::abs(top.probability - probability), 1e-4);
        }
    }

    void theLessonsPlayToTheirEnds()
    {
        for (const QString name : {"the-cache", "shared-keys", "rotation", "blocks-of-keys", "windows-and-the-sink"}) {
            Student app;
            app.open(":/lessons/" + name + ".lesson");
            QCOMPARE(failureOf([&] { app.playToTheEnd(); }), "");
            QCOMPARE_LE(app.player().count(), 8);
        }
    }
};

TEST_SUITE(RealAsRunTest)
#include "real_as_run_test.moc"
