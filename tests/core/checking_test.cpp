// Judging answers, naming mistakes, and practice problems. Expected numbers were worked by hand.
#include "core/teaching/checking.h"
#include "core/teaching/practice.h"
#include "tests/support/scenes.h"

using namespace lab;
using namespace lab::test;
using enum Mistake;

namespace {

Scene withoutC()
{
    Scene scene = threePositions();
    scene.edits << Edit::ofCell({parseName("mask"), 0, 2}, 0);
    return scene;
}

/// Row 0 has the dots 4, 2, 6 at head size 4 and width 2, and the values are (1, 0), (0, 3), (1, 3).
Scene fromWeights()
{
    return sceneOf("'model': 'given', 'matrices': {'input': [[1, 0], [0, 1], [1, 1]], 'wv': [[1, 0], [0, 3]],"
                   "'wq': [[1, 1, 1, 1], [1, 0, 0, 0]], 'wk': [[1, 1, 1, 1], [1, 1, 0, 0]]}");
}

std::vector<Cell> rowOf(const QString& name, qsizetype count, int first = 0)
{
    std::vector<Cell> cells(count);
    for (int i = 0; i < count; ++i)
        cells[i] = {parseName(name), 0, first + i};
    return cells;
}

/// Answers cells of row 0, from column `first` on; the answers are separated by spaces.
Verdict answer(const Scene& scene, const QString& name, const QString& typed, int first = 0)
{
    const QStringList texts = typed.split(u' ');
    return judge(sheetOf(scene).trace(), rowOf(name, texts.size(), first), texts);
}

QStringList written(const std::vector<double>& numbers, int decimals)
{
    QStringList texts;
    for (const double number : numbers)
        texts << formatNumber(number, {.decimals = decimals});
    return texts;
}

} // namespace

class CheckingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void answersAreJudgedAtTheDecimalsTyped()
    {
        for (const char* typed : {"0.73", "0.731", "0,731", ".7311", "0.7310585786", "7.389/10.107", "7.31e-1"})
            QVERIFY2(answer(withoutC(), "shares", typed).kind == Verdict::Right, typed);
        for (const char* typed : {"0.730", "0.74", "0.7312", "3/4", "0.6", "−0.731"})
            QVERIFY2(answer(withoutC(), "shares", typed).kind == Verdict::Wrong, typed);
        for (const char* typed : {"0.7", "", "abc", "1/0", "1e999"})
            QVERIFY2(answer(withoutC(), "shares", typed).kind == Verdict::Incomplete, typed);
        VERIFY_CONTAINS(answer(withoutC(), "shares", "0.7").message, "two decimals");
        QCOMPARE(answer(threePositions(), "output", "1").kind, Verdict::Incomplete);
        QCOMPARE(answer(threePositions(), "output", "1,420 0,58").kind, Verdict::Right);
        QCOMPARE(answer(threePositions(), "shares", "2/3").mistake, NoExponentials);
        QCOMPARE(answer(withoutC(), "shares", "0.731 0.3 ").right, (std::vector{true, false, false}));
        QCOMPARE(answer(withoutC(), "shares", "0.731 0.269 0").kind, Verdict::Right);
    }

    void exactAndPaperAnswersBothCount()
    {
        for (const char* typed : {"1.4205", "1.421", "1.420", "1.42", "1.43"}) // 1.43 is 0.67 × 2 + 0.09
            QVERIFY2(answer(threePositions(), "output", typed).kind == Verdict::Right, typed);
        QCOMPARE(answer(threePositions(), "output", "1.430").kind, Verdict::Wrong);

        const Scene zeros = sceneOf("'model': 'given', 'matrices': {'scores': [[0, 0, 0]], 'v': [[2], [-5], [1.5]]}");
        QCOMPARE(answer(zeros, "shares", "1/3 0.33 0,333").kind, Verdict::Right);
        QCOMPARE(answer(zeros, "output", "−0,5").kind, Verdict::Right);
        QCOMPARE(answer(zeros, "totals", "3").kind, Verdict::Right);

        const Scene negative = sceneOf("'model': 'given', 'matrices': {'scores': [[-1, -2]]}");
        QCOMPARE(answer(negative, "exponentials", "1 0.368").kind, Verdict::Right);
        QCOMPARE(answer(negative, "exponentials", "0.368 0.135").kind, Verdict::Right);
    }

    /// The total is one part in a million from where its third decimal turns.
    void anotherPlatformsLastDigitCounts()
    {
        for (const double total : {176.3313, 176.3317}) {
            const Scene scene = sceneOf("'model': 'given', 'matrices': {'scores': [["
                                        + QByteArray::number(std::log(total), 'f', 12) + "]]}");
            for (const char* typed : {"176.331", "176.332"})
                QVERIFY2(answer(scene, "totals", typed).kind == Verdict::Right, typed);
            for (const char* typed : {"176.329", "176.334"}) // the score at five decimals gives 176.330
                QVERIFY2(answer(scene, "totals", typed).kind == Verdict::Wrong, typed);
        }
    }

    void everyMatrixCanBeAsked()
    {
        Random random(1, "checking");
        for (int round = 0; round < 8; ++round) {
            const Sheet exact = sheetOf(round == 0 ? Scene() : randomScene(random));
            const Sheet paper(exact.trace(), {.paper = true});
            for (const MatrixId& id : allMatrices(exact.plan())) {
                const Entry entry = exact.plan().catalog.at(id);
                if (id.place.head > 0 || entry.rows.size == 0)
                    continue;
                const Cell cell{id, random.below(entry.rows.size), random.below(entry.cols.size)};
                if (std::abs(exact.value(cell)) > 1e4)
                    continue;
                for (const Sheet* sheet : {&exact, &paper})
                    QVERIFY2(judge(exact.trace(), {cell}, written({sheet->value(cell)}, 3)).kind == Verdict::Right,
                             qPrintable(fullName(id)));
                const Verdict wrong = judge(exact.trace(), {cell}, {"-98765.432"});
                QCOMPARE(wrong.kind, Verdict::Wrong);
                QVERIFY(wrong.stepBefore.size() <= 6);
                for (const Cell& before : wrong.stepBefore)
                    QVERIFY(exact.plan().has(before) && before.matrix == wrong.stepBefore.front().matrix);
            }
        }
    }

    void eachMistakeIsNamed()
    {
        struct Case {
            Scene scene;
            const char* matrix;
            const char* typed;
            Mistake mistake;
        };
        const Scene twoRows = sceneOf("'model': 'given', 'matrices': {'scores': [[2, 1], [0.5, 3]], 'v': [[1], [2]]}");
        const std::vector<Case> cases{
            {withoutC(), "output", "1.330", KeptOldShares},
            {withoutC(), "output", "1.34 0.48", KeptOldShares}, // 0.67 × 2 and 0.24 × 2
            {withoutC(), "output", "1.420 0.580", KeptOldShares},
            {withoutC(), "shares", "0.665 0.245 0", KeptOldShares},
            {withoutC(), "totals", "11.107", KeptOldShares},
            {threePositions(), "shares", "0.731 0.269 0", ZeroAsExcluded},
            {threePositions(), "totals", "10.107", ZeroAsExcluded},
            {threePositions(), "output", "1.462", ZeroAsExcluded},
            {threePositions(), "shares", "0.67 0.33 0", NoExponentials},
            {threePositions(), "totals", "3", NoExponentials},
            {threePositions(), "output", "1.333 0.667", NoExponentials},
            {threePositions(), "shares", "0.576 0.284 0.140", DividedAgain}, // 4.113, 2.028 and 1 of 7.141
            {threePositions(), "output", "1.292", DividedAgain},
            {threePositions(), "shares", "1 0 0", LargestValueOnly},
            {threePositions(), "output", "2 0", LargestValueOnly},
            {threePositions(), "output", "3 3", AddedValues},
            {threePositions(), "output", "1.330 0", LargestValueOnly},
            {threePositions(), "output", "0.580 1.420", MixedCoordinates},
            {fromWeights(), "scores", "4 2 6", NotDivided},
            {fromWeights(), "shares", "0.117 0.016 0.867", NotDivided},
            {fromWeights(), "output", "0.984 2.649", NotDivided},
            {fromWeights(), "scores", "1 0.5 1.5", DividedAgain},
            {fromWeights(), "scores", "2.828", DividedByWidth},
            {fromWeights(), "shares", "0.187 0.045 0.768", DividedByWidth}, // 16.92, 4.113 and 69.59 of 90.62
            {fromWeights(), "v", "0 1", MixedCoordinates},
            {twoRows, "shares", "0.818 0.119", NormalizedColumn}, // 7.389 of 9.038, and 2.718 of 22.804
            {twoRows, "totals", "9.038", NormalizedColumn},
            {twoRows, "output", "1.056", NormalizedColumn},
        };
        for (const Case& one : cases) {
            const Verdict verdict = answer(one.scene, one.matrix, one.typed);
            QVERIFY2(verdict.kind == Verdict::Wrong && verdict.mistake == one.mistake,
                     qPrintable(one.typed + (": " + verdict.message)));
            QVERIFY(verdict.stepBefore.empty());
            QVERIFY2(!verdict.message.contains(QRegularExpression(R"(\d\.\d)")), qPrintable(verdict.message));
        }
        VERIFY_CONTAINS(answer(fromWeights(), "scores", "1 0.5 1.5").message, "forgot the root"); // 4, 2 and 6, ÷ 4
        QCOMPARE(answer(withoutC(), "output", "1.330").message,
                 "You dropped C’s part but kept the old shares. Divide by the new total first, so that A and B add up "
                 "to 1.");
    }

    void severalMistakesOrNoneLeadOneStepBack()
    {
        const Verdict several = answer(threePositions(), "output", "1.33"); // no exponentials, or only A's part
        QVERIFY(several.kind == Verdict::Wrong && !several.mistake);
        QCOMPARE(several.stepBefore, rowOf("shares", 3));
        const Scene even = sceneOf("'model': 'given', 'matrices': {'scores': [[0, 0]], 'v': [[4, 0], [0, 2]]}");
        VERIFY_CONTAINS(answer(even, "output", "4 2").message, "More than one slip"); // the largest, or the plain sum
        QCOMPARE(answer(threePositions(), "shares", "0", 2).stepBefore, rowOf("totals", 1));

        QCOMPARE(answer(withoutC(), "output", "9.99").stepBefore, rowOf("shares", 2));
        QCOMPARE(answer(withoutC(), "totals", "9.99").stepBefore, rowOf("exponentials", 2));
        QVERIFY(answer(withoutC(), "exponentials", "9.99").stepBefore.empty());
        QCOMPARE(answer(fromWeights(), "exponentials", "7.389 9.99").stepBefore, rowOf("scores", 1, 1));
        QCOMPARE(answer(fromWeights(), "scores", "9.99").stepBefore, rowOf("dots", 1));
        QCOMPARE(answer(fromWeights(), "dots", "9.99").stepBefore, rowOf("q", 4));
        QVERIFY(answer(fromWeights(), "q", "9.99").stepBefore.empty());
        QCOMPARE(answer(sceneOf("'text': 'the man and the dog watch the old code'"), "output", "99").stepBefore.size(),
                 6U);
    }

    void practiceTellsEveryMistakeApart()
    {
        std::set<Mistake> met;
        std::set<QByteArray> different;
        constexpr int seeds = 240;
        for (int seed = -6; seed < seeds - 6; ++seed) {
            const Problem problem = practiceProblem(seed);
            const Sheet sheet = sheetOf(problem.scene, {.paper = seed / attentionKinds % 2 == 0});
            different.insert(printed(numbers(sheet, "scores")) + printed(numbers(sheet, "v")));
            for (const auto& [id, table] : problem.scene.matrices)
                QVERIFY(table->cwiseAbs().maxCoeff() <= 5 && *table * 2 == (*table * 2).array().round().matrix());
            for (const char* name : {"shares", "output"}) {
                const Table right = numbers(sheet, name).row(0);
                const std::vector<Cell> cells = rowOf(name, right.size());
                QCOMPARE(judge(sheet.trace(), cells, written({right.data(), right.data() + right.size()}, 2)).kind,
                         Verdict::Right);
                for (const Slip& slip : slipsFor(sheet, cells)) {
                    const Verdict verdict = judge(sheet.trace(), cells, written(slip.answers, 2));
                    QVERIFY2(verdict.mistake == slip.mistake, qPrintable(num(seed) + ": " + slip.advice));
                    met.insert(slip.mistake);
                }
            }
        }
        QCOMPARE(met.size(), 10U);
        QVERIFY(different.size() > seeds * 9 / 10);
    }

    void aSeedAlwaysGivesTheSameProblem()
    {
        for (int seed = 0; seed < attentionKinds; ++seed)
            COMPARE_NEAR(numbers(practiceProblem(seed).scene, "output"), numbers(practiceProblem(seed).scene, "output"),
                         0);
    }
};

TEST_SUITE(CheckingTest)
#include "checking_test.moc"
