// The engine against hand-worked cases and a plain double-precision reference.
#include "core/files/report.h"
#include "tests/support/scenes.h"
#include "tests/support/worked_cases.h"

#include <QThreadPool>

using namespace lab;
using namespace lab::test;

namespace {

/// Attention as the paper writes it, in loops, sharing no code with the engine.
struct Reference {
    Table shares;
    Table output;

    Reference(const Table& q, const Table& k, const Table& v, double factor,
              const std::function<bool(Index, Index)>& allowed)
        : shares(Table::Zero(q.rows(), k.rows()))
        , output(Table::Zero(q.rows(), v.cols()))
    {
        for (Index row = 0; row < q.rows(); ++row) {
            double total = 0;
            for (Index col = 0; col < k.rows(); ++col) {
                double dot = 0;
                for (Index i = 0; i < q.cols(); ++i)
                    dot += q(row, i) * k(col, i);
                total += shares(row, col) = allowed(row, col) ? std::exp(dot * factor) : 0;
            }
            for (Index col = 0; total > 0 && col < k.rows(); ++col) {
                shares(row, col) /= total;
                output.row(row) += shares(row, col) * v.row(col);
            }
        }
    }
};

Table referenceInput(const Sheet& sheet)
{
    Table x = numbers(sheet, "embedding");
    const Table table = numbers(sheet, "embedding_table");
    for (int p = 0; p < x.rows(); ++p) {
        if (const int id = sheet.plan().first[p].id; id >= 0)
            x.row(p) = table.row(id);
        for (int i = 0; i < x.cols(); ++i) {
            const double angle = p / std::pow(10000, 2 * std::floor(i / 2.0) / static_cast<double>(x.cols()));
            x(p, i) += i % 2 == 0 ? std::sin(angle) : std::cos(angle);
        }
    }
    return x;
}

} // namespace

class AttentionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void workedCasesHold()
    {
        for (const WorkedCase& worked : workedCases()) {
            Scene scene{.model = givenModel};
            scene.matrices = {{parseName("scores"), std::make_shared<const Table>(worked.scores)},
                              {parseName("v"), std::make_shared<const Table>(worked.values)}};
            scene.edits << Edit{.at = parseName("scale"), .value = worked.scale};
            for (const int col : worked.excluded)
                scene.edits << Edit::ofCell({parseName("mask"), 0, col}, 0);
            const Sheet sheet = sheetOf(scene, {worked.paper});
            COMPARE_NEAR(numbers(sheet, "shares"), worked.shares, worked.paper ? 1e-15 : 2e-6);
            COMPARE_NEAR(numbers(sheet, "output"), worked.output, worked.paper ? 1e-15 : 2e-6);
            for (const int col : worked.excluded)
                QVERIFY(numbers(sheet, "shares")(0, col) == 0);
            QCOMPARE(sheet.remarks({}).join(u' ').contains("Nothing is allowed"), worked.excluded.size() == 3);
        }
    }

    void softmaxOfKnownRows()
    {
        COMPARE_NEAR(numbers(sceneOf("'model': 'given', 'matrices': {'scores': [[3, 5, 2]]}"), "shares"),
                     (Table{{0.114, 0.844, 0.042}}), 5e-4);
        const Scene huge = sceneOf("'model': 'given', 'matrices': {'scores': [[-110208, -110190, 5]]},"
                                   "'edits': [{'at': 'mask', 'col': 2, 'set': 0}]");
        COMPARE_NEAR(numbers(huge, "shares"), (Table{{1.523e-8, 1, 0}}), 1e-10);
        QVERIFY(numbers(huge, "shares")(0, 2) == 0);
    }

    void givenSharesComeBack()
    {
        const Sheet sheet
            = sheetOf(sceneOf("'model': 'given', 'matrices': {'shares': [[0.7, 0, 0.3]], 'v': [[10], [5], [0]]}"));
        COMPARE_NEAR(numbers(sheet, "shares"), (Table{{0.7, 0, 0.3}}), 1e-7);
        COMPARE_NEAR(numbers(sheet, "mask"), (Table{{1, 0, 1}}), 0);
        COMPARE_NEAR(numbers(sheet, "output"), (Table{{7}}), 1e-6);
        VERIFY_CONTAINS(prepare(sceneOf("'model': 'given', 'matrices': {'shares': [[0.5, 0.4]]}"))->notices.join(u' '),
                        "add up to 0.9");
    }

    void givenVectorsMatchTheReference()
    {
        Random random(1, "given");
        for (int run = 0; run < 150; ++run) {
            const Scene scene = randomScene(random);
            if (!scene.isGiven() || scene.supplied(Stage::Scores))
                continue;
            const auto made = [&](Stage given, Stage weights) {
                return scene.supplied(given) ? *scene.supplied(given)
                                             : Table(*scene.supplied(Stage::Input) * *scene.supplied(weights));
            };
            const Table q = made(Stage::Q, Stage::Wq);
            const Reference reference(q, made(Stage::K, Stage::Wk), made(Stage::V, Stage::Wv),
                                      scene.settings.divide ? 1 / std::sqrt(q.cols()) : 1,
                                      [](Index, Index) { return true; });
            COMPARE_NEAR(numbers(scene, "shares"), reference.shares, 2e-5);
            COMPARE_NEAR(numbers(scene, "output"), reference.output, 2e-4);
        }
    }

    void classroomMatchesTheReference()
    {
        const std::array<std::function<bool(Index, Index)>, 4> allows{
            [](Index, Index) { return true; }, [](Index row, Index col) { return col <= row; },
            [](Index row, Index col) { return col != row; },
            [](Index row, Index col) { return std::abs(col - row) <= 2; }};
        Random random(2, "classroom");
        for (int run = 0; run < 40; ++run) {
            Scene scene{.text = randomText(random, 1 + random.below(run % 8 == 0 ? 200 : 9))};
            if (run % 3 > 0)
                scene.settings = {1 + random.below(9), 1 + random.below(7), 1 + random.below(3)};
            const double scale = random.between(0, 3);
            const int pattern = random.below(4);
            scene.edits
                = {{.at = parseName("layer.0.head.*.scale"), .value = scale},
                   {.at = parseName("layer.*.head.*.mask"), .pattern = static_cast<Pattern>(pattern), .radius = 2}};
            const Sheet sheet = sheetOf(scene);
            const Table x = referenceInput(sheet);
            const int size = scene.settings.headSize;
            Table concat(x.rows(), scene.settings.heads * size);
            for (int head = 0; head < scene.settings.heads; ++head) {
                const auto of
                    = [&](const char* name) { return numbers(sheet, "layer.0.head." + num(head) + '.' + name); };
                const Reference reference(x * of("wq"), x * of("wk"), x * of("wv"), scale / std::sqrt(size),
                                          allows[pattern]);
                COMPARE_NEAR(of("shares"), reference.shares, 1e-5);
                COMPARE_NEAR(of("shares").rowwise().sum(), of("mask").rowwise().maxCoeff(), 2e-6);
                COMPARE_NEAR(of("exponentials"), of("totals").col(0).asDiagonal() * of("shares"),
                             1e-5 * of("totals").maxCoeff());
                concat.middleCols(head * size, size) = reference.output;
            }
            COMPARE_NEAR(numbers(sheet, "layer.0.concat"), concat, 2e-5);
            COMPARE_NEAR(numbers(sheet, "layer.0.result"), concat * numbers(sheet, "wo"), 2e-5);
        }
    }

    void shiftingARowChangesNothing()
    {
        Random random(3, "shift");
        for (int run = 0; run < 50; ++run) {
            // Eighths, so that float32 holds the shifted scores exactly.
            Table scores = Table::NullaryExpr(3, 1 + random.below(9), [&] { return (random.below(80) - 40) / 8.0; });
            const auto shares = [&] {
                return numbers(Scene{.model = givenModel,
                                     .matrices = {{parseName("scores"), std::make_shared<const Table>(scores)}}},
                               "shares");
            };
            const Table before = shares();
            scores.row(1).array() += random.below(200'000) - 100'000;
            COMPARE_NEAR(shares(), before, 1e-7);
        }
    }

    void wordOrderMattersOnlyWithPositions()
    {
        const auto outputs = [](const QByteArray& text, const QByteArray& position) {
            return numbers(sceneOf("'text': '" + text + "', 'settings': {'position': '" + position + "'}"), "output");
        };
        const std::vector reordered{3, 1, 2, 0};
        COMPARE_NEAR(outputs("code the man watch", "none"),
                     outputs("watch the man code", "none")(reordered, Eigen::all), 2e-6);
        for (const char* position : {"sinusoidal", "rotary"})
            QVERIFY(distance(outputs("code the man watch", position),
                             outputs("watch the man code", position)(reordered, Eigen::all))
                    > 0.02);
    }

    void rotaryScoresDependOnlyOnDistance()
    {
        const Table dots
            = numbers(sceneOf("'text': 'man man man man man', 'settings': {'position': 'rotary'}"), "dots");
        COMPARE_NEAR(dots.topLeftCorner(4, 4), dots.bottomRightCorner(4, 4), 1e-5);
        QVERIFY(std::abs(dots(0, 1) - dots(0, 0)) > 0.01);
    }

    void editingWvLeavesTheShares()
    {
        const Scene edited = sceneOf("'edits': [{'at': 'wv', 'row': 1, 'col': 3, 'set': 2.5}]");
        COMPARE_NEAR(numbers(edited, "shares"), numbers(Scene(), "shares"), 0);
        Table wv = numbers(Scene(), "wv");
        wv(1, 3) = 2.5;
        COMPARE_NEAR(numbers(edited, "output"), numbers(Scene(), "shares") * numbers(Scene(), "input") * wv, 2e-6);
    }

    void editsApplyInOrderToTheirCells()
    {
        const Scene scene
            = sceneOf("'edits': [{'at': 'mask', 'set': 'causal'}, {'at': 'mask', 'row': 0, 'col': [2, 3], 'set': 1},"
                      "{'at': 'mask', 'row': [2, 3], 'set': 'window'}]");
        COMPARE_NEAR(numbers(scene, "mask"), (Table{{1, 0, 1, 1}, {1, 1, 0, 0}, {0, 1, 1, 0}, {0, 0, 1, 1}}), 0);
        const Scene off = sceneOf("'settings': {'heads': 2}, 'edits': [{'at': 'layer.0.head.1.output', 'set': 0}]");
        QVERIFY(numbers(off, "concat").rightCols(6).isZero(0));
        QVERIFY(!numbers(off, "concat").leftCols(6).isZero(0));
    }

    void crossAttentionReadsTheFirstText()
    {
        const Sheet sheet = sheetOf(sceneOf("'second_text': 'a dog'"));
        const auto of = [&](const char* name) { return numbers(sheet, QString("cross.0.head.0.") + name); };
        const Table x = numbers(sheet, "input");
        const Reference reference(numbers(sheet, "decoder.input") * of("wq"), x * of("wk"), x * of("wv"),
                                  1 / std::sqrt(6), [](Index, Index) { return true; });
        QCOMPARE(of("shares").rows(), 2);
        COMPARE_NEAR(of("output"), reference.output, 2e-6);
    }

    void anEditedTraceEqualsOneFromScratch()
    {
        Random random(4, "edits");
        for (int run = 0; run < 60; ++run) {
            PlanPtr plan = prepare(randomScene(random));
            Trace trace = Trace::evaluate(plan);
            for (int step = 0; step < 6; ++step) {
                const int action = random.below(8);
                if (action == 0 && !plan->scene.edits.isEmpty())
                    plan = withoutEdit(*plan, 0).plan;
                else if (action == 1)
                    plan = withText(*plan, plan->scene.text + " dog", plan->scene.secondText).plan;
                else if (Settings flipped = plan->scene.settings; action == 2)
                    plan = withSettings(*plan, (flipped.divide = !flipped.divide, flipped)).plan;
                else
                    plan = withEdits(*plan, {randomEdit(random, *plan)}).plan;
                trace = Trace::evaluate(plan, &trace);
                const Sheet reused(trace, {});
                const Sheet fresh = sheetOf(parseScene(sceneText(plan->scene)));
                for (const MatrixId& id : allMatrices(*plan))
                    COMPARE_NEAR(reused.grid(id).roughTable(), fresh.grid(id).roughTable(), 0);
            }
        }
    }

    void untouchedPartsAreShared()
    {
        const Trace first = Trace::evaluate(prepare({}));
        const Trace second
            = Trace::evaluate(withEdits(first.plan(), {{.at = parseName("scale"), .value = 2}}).plan, &first);
        QVERIFY(first.partOf(parseName("input")) == second.partOf(parseName("input")));
        QVERIFY(first.partOf(parseName("shares")) != second.partOf(parseName("shares")));
    }

    void theThreadCountChangesNothing()
    {
        Random random(5, "threads");
        const Scene scene{.text = randomText(random, 300),
                          .settings = {.embeddingSize = 201, .headSize = 67, .heads = 3, .block = true}};
        const auto resultOn = [&](int threads) {
            QThreadPool::globalInstance()->setMaxThreadCount(threads);
            return numbers(scene, "result");
        };
        const Table alone = resultOn(1);
        COMPARE_NEAR(resultOn(2), alone, 0);
        COMPARE_NEAR(resultOn(7), alone, 0);
    }

    void evaluationStopsWhenAsked()
    {
        const std::stop_source stop;
        int parts = 0;
        const auto stopAfterOne = [&](const Trace& partial) {
            ++parts;
            QVERIFY(!partial.isComplete());
            stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, Trace::evaluate(prepare({}), nullptr, {stop.get_token()}, stopAfterOne));
        QCOMPARE(parts, 1);
    }

    void overflowIsReported()
    {
        Scene scene = nearlyOverflowing();
        COMPARE_NEAR(numbers(scene, "shares"), Table::Constant(2, 2, 0.5), 0);
        scene.edits = {{.at = parseName("scale"), .value = 1e6}};
        VERIFY_CONTAINS(errorOf([&] { sheetOf(scene); }), "“rescaled” overflows");
    }

    void emptyAndTinyTextsWork()
    {
        const Sheet empty = sheetOf(sceneOf("'text': ' ', 'settings': {'block': true}"));
        for (const MatrixId& id : allMatrices(empty.plan()))
            QCOMPARE(empty.grid(id).rows(), empty.plan().catalog.at(id).rows.size);
        VERIFY_CONTAINS(empty.plan().notices.join(u' '), "no tokens");
        COMPARE_NEAR(numbers(Scene{.text = QString(200, u'a')}, "shares"), (Table{{1}}), 0);
    }
};

TEST_SUITE(AttentionTest)
#include "attention_test.moc"
