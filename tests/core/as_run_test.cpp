// Attention as it is run today: the cache, shared keys, rotation, blocks, and masks with names.
#include "core/analysis/kv_cache.h"
#include "core/analysis/named_masks.h"
#include "core/analysis/rotation.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/teaching/checking.h"
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "core/teaching/practice_lesson.h"
#include "tests/support/calculator.h"
#include "tests/support/checkpoints.h"

#include <complex>

using namespace lab;
using namespace lab::test;

namespace {

using KeptNumber = OnlineSoftmax::Number;

Scene risingScores()
{
    return sceneOf("'model': 'given', 'matrices': {'scores': [[0, 1, 2]], 'v': [[1, 1], [0, 2], [2, 0]]},"
                   "'view': {'page': 'blocks', 'block_size': 1}");
}

Scene withRandomMask(Random& random)
{
    Scene scene = randomScene(random);
    const Entry mask = prepare(scene)->catalog.at(parseName("mask"));
    const int kind = random.below(3); // of three cells, that many are excluded
    Table allowed = Table::NullaryExpr(mask.rows.size, mask.cols.size, [&] { return random.below(3) >= kind; });
    allowed.leftCols(random.below(mask.cols.size + 1) / 2).setZero();
    scene.edits << Edit::ofBlock({parseName("mask")}, allowed)
                << Edit{.at = parseName("scale"), .value = random.between(-3, 9)};
    return scene;
}

Table maskOfFive(const QByteArray& edit)
{
    return numbers(parseScene(sceneText(sceneOf("'text': 'a b c d e', 'edits': [" + edit + ']'))), "mask");
}

Verdict verdictOn(const Scene& scene, const QStringList& names, const QStringList& typed)
{
    Question question;
    for (const QString& name : names)
        question.quantities.push_back(Quantity::named(name));
    return judge(AnswerKey::of(sheetOf(scene).trace(), scene.view, question), typed);
}

} // namespace

class AsRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void threeBlocksAreAsWorkedByHand()
    {
        const OnlineSoftmax online(sheetOf(risingScores()), {}, 0, 1);
        const Table kept = Table::NullaryExpr(3, 4, [&](Index block, Index col) {
            const auto kind = static_cast<KeptNumber::Kind>(std::min<Index>(col, KeptNumber::Sum));
            return online.value({kind, static_cast<int>(block), col == 3 ? 1 : 0}).value_or(NAN);
        });
        COMPARE_NEAR(kept, (Table{{0, 1, 1, 1}, {1, 1.367879, 0.367879, 2.367879}, {2, 1.503215, 2.135335, 0.871094}}),
                     1e-6);
        COMPARE_NEAR((Table{{online.value({KeptNumber::Output, 0, 0}).value_or(0),
                             online.value({KeptNumber::Output, 0, 1}).value_or(0)}}),
                     (Table{{1.420512, 0.579488}}), 1e-6);
    }

    void blocksGiveTheEnginesOutputForAnySizeAndMask()
    {
        int emptyBlocks = 0;
        for (int seed = 0; seed < 150; ++seed) {
            Random random(seed, "blocks");
            const Sheet sheet = sheetOf(withRandomMask(random));
            const Table output = numbers(sheet, "output");
            const int row = random.below(static_cast<int>(output.rows()));
            for (int size = 1; size <= numbers(sheet, "v").rows(); ++size) {
                const OnlineSoftmax online(sheet, {}, row, size);
                emptyBlocks += online.blocks().front().largest ? 0 : 1;
                COMPARE_NEAR(Table::NullaryExpr(
                                 1, output.cols(),
                                 [&](Index, Index col) {
                                     return online.value({KeptNumber::Output, 0, static_cast<int>(col)}).value_or(NAN);
                                 }),
                             output.row(row), 2e-5);
            }
        }
        QCOMPARE_GT(emptyBlocks, 50);
    }

    void aCalculatorReproducesEveryLineOfABlock()
    {
        for (int seed = 0; seed < 60; ++seed) {
            Random random(seed, "lines of blocks");
            const bool paper = seed % 2 == 0;
            const Sheet sheet = sheetOf(withRandomMask(random), {.paper = paper, .decimals = 3});
            const OnlineSoftmax online(sheet, {}, 0, 1 + random.below(4));
            for (int block = 0; block < std::ssize(online.blocks()); ++block) {
                for (const KeptNumber::Kind kind :
                     {KeptNumber::Largest, KeptNumber::Total, KeptNumber::Sum, KeptNumber::Output}) {
                    const Explanation explanation = online.explain({kind, block}, INT_MAX);
                    QCOMPARE(faultIn(sheet, explanation, paper), "");
                    QCOMPARE(explanation.value.value, online.value({kind, block}));
                }
            }
        }
    }

    void aCacheCountsKeyHeadsBytesAndWindows()
    {
        const CacheShape smol{.fullLayers = 30, .keyHeads = 3, .headSize = 64, .bytes = 4, .tokens = 13};
        QCOMPARE(smol.size(), 599'040);
        QCOMPARE(smol.formula(), "30 layers × 2 × 3 heads × 64 × 4 bytes × 13 tokens");
        QCOMPARE(bytesText(smol.size()), "599 kB");

        // Two layers keep 4 rows, and one keeps all. A row is a key and a value for 2 heads of 6.
        const TinyModel gemma("gemma3");
        const Architecture model = prepare(gemma.scene())->architecture();
        QCOMPARE(CacheShape::of(model, {3, 4}).size(), 9 * 24 * 4);
        QCOMPARE(CacheShape::of(model, {100, 2}).size(), 108 * 24 * 2);
        QCOMPARE(CacheShape::of(model, {100, 2}).formula(),
                 "(1 layer × 100 tokens + 2 layers × a window of 4) × 2 × 2 heads × 6 × 2 bytes");
    }

    void oneOpenCellMakesLaterLayersUntrue()
    {
        const TinyModel llama("llama");
        Scene scene = llama.scene("the cat sat on it");
        const auto untrue = [&](int tokens) { return CacheStep::of(sheetOf(scene).trace(), tokens).untrue; };
        QCOMPARE(untrue(4).sum(), 0);

        scene.edits << Edit::ofCell({parseName("mask"), 1, 3}, 1);
        QCOMPARE(untrue(3).sum(), 0); // the token that it would read hasn't come
        COMPARE_NEAR(untrue(4).topRows(3), (Table{{0, 0, 0, 0}, {0, 1, 0, 0}, {0, 1, 1, 1}}), 0);
    }

    void queryHeadsReadTheirKeyHead()
    {
        const Sheet sheet = sheetOf(sceneOf("'settings': {'heads': 4, 'key_heads': 2},"
                                            "'edits': [{'at': 'layer.0.head.3.k', 'row': 0, 'set': 7}]"));
        const auto keys = [&](int head) { return numbers(sheet, "layer.0.head." + num(head) + ".k"); };
        COMPARE_NEAR(keys(0), keys(1), 0);
        COMPARE_NEAR(keys(2), keys(3), 0);
        QVERIFY(keys(2)(0, 0) == 7 && keys(1)(0, 0) != 7);
        VERIFY_CONTAINS(errorOf([] { prepare(sceneOf("'settings': {'heads': 4, 'key_heads': 3}")); }),
                        "4 heads can’t share 3 key heads evenly");
    }

    void onlyRotaryScoresStayWhenTheTextMoves()
    {
        const TinyModel llama("llama");
        const TinyModel gpt2("gpt2");
        const auto moved = [](Scene scene, const QString& name) {
            const Table before = numbers(scene, name);
            scene.settings.firstPosition = 17;
            return distance(numbers(scene, name), before);
        };
        for (const Scene& scene : {sceneOf("'settings': {'position': 'rotary'}"), llama.scene()}) {
            QCOMPARE_LT(moved(scene, "scores"), 1e-4);
            QCOMPARE_GT(moved(scene, "q_rotated"), 0.01);
        }
        QCOMPARE_GT(moved({}, "scores"), 0.1);
        QCOMPARE(moved(gpt2.scene(), "scores"), 0);
    }

    void thePairsAddUpToTheCellOfDots()
    {
        for (const char* name : {"llama", "qwen3", "gemma3", "neox", "modernbert"}) {
            const TinyModel model(name);
            const Sheet sheet = sheetOf(model.scene());
            const Cell dots{parseName("layer.1.head.1.dots"), 2, 1};
            const PairedVectors vectors(sheet, dots);
            QCOMPARE_LT(std::abs(vectors.products().sum() - sheet.value(dots)), 1e-4);

            const PairedVectors::Arrow arrow = vectors.arrow(Stage::Q, 0);
            const std::complex turn
                = std::complex(arrow.after.x(), arrow.after.y()) / std::complex(arrow.before.x(), arrow.before.y());
            QCOMPARE_LT(std::abs(turn - std::polar(1.0, 2 * vectors.frequency(0))), 1e-4);
        }
    }

    /// In a text of one word, only their places tell the rows apart.
    void theCurveIsTheScoreThatEachDistanceReallyGets()
    {
        for (const QByteArray position : {"rotary", "sinusoidal", "none"}) {
            const Sheet sheet = sheetOf(sceneOf(
                "'text': 'man man man man man', 'settings': {'first_position': 3, 'position': '" + position + "'}"));
            const PairedVectors vectors(sheet, {parseName("dots"), 2, 1});
            COMPARE_NEAR(
                Table::NullaryExpr(
                    5, 1, [&](Index row, Index) { return vectors.scorePartsAt(static_cast<int>(row) - 1).sum(); }),
                numbers(sheet, "scores").col(1), 1e-4);
        }
    }

    void namedMasksAreAsDrawnByHand()
    {
        COMPARE_NEAR(maskOfFive("{'at': 'mask', 'set': 'window', 'radius': 1, 'keep': 1}"),
                     (Table{{1, 1, 0, 0, 0}, {1, 1, 1, 0, 0}, {1, 1, 1, 1, 0}, {1, 0, 1, 1, 1}, {1, 0, 0, 1, 1}}), 0);
        const Table prefix{{1, 1, 0, 0, 0}, {1, 1, 0, 0, 0}, {1, 1, 1, 0, 0}, {1, 1, 1, 1, 0}, {1, 1, 1, 1, 1}};
        COMPARE_NEAR(maskOfFive("{'at': 'mask', 'set': 'prefix', 'length': 2}"), prefix, 0);
        COMPARE_NEAR(maskOfFive("{'at': 'mask', 'set': 'causal'}, {'at': 'mask', 'set': 'prefix', 'length': 2}"),
                     prefix, 0);
        VERIFY_CONTAINS(errorOf([] { maskOfFive("{'at': 'mask', 'set': 'prefix'}"); }), "length");
        VERIFY_CONTAINS(errorOf([] { maskOfFive("{'at': 'mask', 'set': 'causal', 'keep': 1}"); }),
                        "only the pattern “window”");
    }

    void aMaskCountsWhatItSaves()
    {
        const TinyModel llama("llama");
        const auto count = [](Scene scene, const NamedMask& mask) {
            scene.edits << mask.edit(parseName("mask"), 4);
            const Sheet sheet = sheetOf(scene);
            const ScoreCount scores = ScoreCount::of(sheet.plan().architecture(), {}, sheet.grid(parseName("mask")));
            return QList{scores.own, scores.now};
        };
        QCOMPARE(count({}, {NamedMask::Window, 1}), (QList<qint64>{16, 10}));
        QCOMPARE(count({}, {NamedMask::Padding, 1}), (QList<qint64>{16, 12}));
        const Scene causal = llama.scene("the cat sat");
        const auto tokens = static_cast<qint64>(prepare(causal)->first.size());
        const qint64 triangle = tokens * (tokens + 1) / 2;
        QCOMPARE(count(causal, {NamedMask::Window, 0, 1}), (QList{triangle, (2 * tokens) - 1}));
        QCOMPARE(count(causal, {NamedMask::Prefix, 2}), (QList{triangle, triangle + 1}));
    }

    void aTaskResizesAWindowAndWantsJustThatSize()
    {
        const auto window = [](int radius) {
            return Scene{.edits = {NamedMask{NamedMask::Window, radius}.edit(parseName("mask"), 4)}};
        };
        const LessonTask task{
            .change = parseJson(R"({"edits": [{"at": "mask", "set": "window", "radius": 2}]})").raw().toObject()};
        QVERIFY(withChange(window(1), task.change) == window(2));
        for (const int radius : {1, 2, 3})
            QCOMPARE(isDone(task, sheetOf(window(radius)), window(radius)), radius == 2);
    }

    void mistakesWithACacheAndWithBlocksAreNamed()
    {
        // 5 layers × 2 × 2 key heads × 4 × 2 bytes × 100 tokens
        const Scene cache = sceneOf("'settings': {'heads': 6, 'key_heads': 2, 'head_size': 4},"
                                    "'view': {'cache_layers': 5, 'cache_bytes': 2, 'cache_tokens': 100}");
        for (const char* typed : {"16000", "16,000", "16 000", "16.000", "16000.000"})
            QCOMPARE(verdictOn(cache, {"cache_bytes"}, {typed}).kind, Verdict::Right);
        QCOMPARE(verdictOn(cache, {"cache_bytes"}, {"8000"}).mistake, Mistake::KeysAlone);
        QCOMPARE(verdictOn(cache, {"cache_bytes"}, {"48000"}).mistake, Mistake::KeysForEveryHead);
        QCOMPARE(verdictOn(cache, {"cache_bytes"}, {"3200"}).mistake, Mistake::OneLayer);
        QCOMPARE(verdictOn(cache, {"cache_bytes"}, {"16001"}).kind, Verdict::Wrong);

        Scene blocks = risingScores();
        blocks.view.step = 2;
        const QStringList names{"largest", "total", "sum.1"};
        QCOMPARE(verdictOn(blocks, names, {"1", "1.368", "2,37"}).kind, Verdict::Right);
        QCOMPARE(verdictOn(blocks, names, {"1", "2", "3"}).mistake, Mistake::NotShrunk);
        QCOMPARE(verdictOn(blocks, names, {"1", "3.718", "6.437"}).mistake, Mistake::NotSubtracted);
    }

    void inPracticeEachMistakeHasAnAnswerOfItsOwn()
    {
        for (int seed = 0; seed < 60; ++seed) {
            const Lesson lesson = parseLesson(lessonText(practiceLesson(seed, Practice::CacheAndBlocks)));
            const Step& step = lesson.steps.front();
            const Sheet sheet = sheetOf(step.scene);
            const Question question = step.question.value_or(Question());
            const std::vector<Slip> slips = slipsFor(sheet, step.scene.view, question.quantities);
            QCOMPARE_GE(slips.size(), 2U);
            for (const Slip& slip : slips) {
                QStringList typed;
                for (const double value : slip.answers)
                    typed << formatNumber(value, {.decimals = seed % 2 == 0 ? 3 : 0});
                QCOMPARE(judge(AnswerKey::of(sheet.trace(), step.scene.view, question), typed).mistake, slip.mistake);
            }
        }
    }
};

TEST_SUITE(AsRunTest)
#include "as_run_test.moc"
