// Decimal arithmetic, paper arithmetic, and that every explanation adds up.
#include "core/explanation/projection.h"
#include "core/explanation/without_hidden.h"
#include "core/explanation/words.h"
#include "tests/support/calculator.h"
#include "tests/support/scenes.h"

#include <QRegularExpression>
#include <bit>
#include <charconv>

using namespace lab;
using namespace lab::test;

namespace {

/// The numbers with six decimals that an explanation prints anywhere, without their signs.
QSet<QString> numbersIn(const Explanation& explanation)
{
    QStringList texts{explanation.title, explanation.value.text, explanation.note,
                      explanation.wouldBe.value_or(Term()).text};
    for (const Section& section : explanation.sections) {
        texts << section.heading << section.note;
        for (const Term& term : section.sources)
            texts << term.text;
        for (const ShareRow& row : section.table)
            texts << row.score.text << row.power.text << row.share.text;
        for (const Equation& equation : section.equations) {
            texts << equation.result.text;
            for (const Addend& addend : equation.addends) {
                texts << addend.subtotal;
                for (const Term& term : addend.formula)
                    texts << term.text;
            }
        }
    }
    static const QRegularExpression number(R"(\d+\.\d{7})");
    QSet<QString> found;
    for (const QRegularExpressionMatch& match : number.globalMatch(texts.join(u' ')))
        found << match.captured();
    return found;
}

/// The hidden numbers that no other cell holds, less the round and tiny ones, which turn up anywhere.
QSet<QString> secretsOf(const Sheet& sheet, const HiddenCells& hidden)
{
    QSet<QString> secrets;
    QSet<QString> open;
    for (const MatrixId& id : allMatrices(sheet.plan())) {
        const Grid grid = sheet.grid(id);
        for (int index = 0; index < grid.rows() * grid.cols(); ++index) {
            const Cell cell{id, index / grid.cols(), index % grid.cols()};
            const QString text = formatNumber(std::abs(grid.at(cell.row, cell.col)), {.decimals = 7});
            (hidden.hides(cell) && !text.endsWith("000") && !text.startsWith("0.00") ? secrets : open) << text;
        }
    }
    return secrets - open;
}

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void halvesRoundAwayFromZero()
    {
        QCOMPARE(formatNumber(1.0005, {}), "1.001");
        QCOMPARE(formatNumber(-1.0005, {}), "−1.001");
        QCOMPARE(formatNumber(shortestDecimal(1.0005F), {}), "1.001");
        QCOMPARE(formatNumber(0.285 * 0.1, {}), "0.029");
        QCOMPARE(formatNumber(1.0004999, {}), "1.000");
        QCOMPARE(formatNumber(-0.0004, {}), "0.000");
        QCOMPARE(formatNumber(0.0004, {.share = true}), "<.001");
        QCOMPARE(formatNumber(0.004, {.decimals = 2, .share = true}), "<.01");
        QCOMPARE(formatNumber(20, {.trim = true}), "20");
        QCOMPARE(formatNumber(2.0001, {.trim = true}), "2.000");
    }

    void aFloatIsReadAsTheStandardLibraryPrintsIt()
    {
        for (std::uint32_t bits = 0x35000000; bits < 0x4b000000; bits += 1024 + (bits % 7 == 0 ? 0 : bits % 509)) {
            const auto value = -std::bit_cast<float>(bits);
            std::array<char, 32> text{};
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::scientific);
            QVERIFY2(shortestDecimal(value) == QByteArray(text.data()).toDouble(), text.data());
        }
    }

    void numbersAreReadAsPeopleTypeThem()
    {
        QCOMPARE(parseNumber(" −1,5 "), -1.5);
        QCOMPARE(parseNumber("0,665"), 0.665);
        QCOMPARE(parseNumber("1/4"), 0.25);
        QCOMPARE(parseNumber("+2e-3"), 0.002);
        VERIFY_CONTAINS(errorOf([] { parseNumber("1,000"); }), "could mean two numbers");
        VERIFY_CONTAINS(errorOf([] { parseNumber("nan"); }), "not a number");
        VERIFY_CONTAINS(errorOf([] { parseNumber("1/0"); }), "zero");
        VERIFY_CONTAINS(errorOf([] { parseNumber("2e6"); }), "1,000,000");
    }

    void theWorkedExampleOnPaper()
    {
        const Sheet sheet = sheetOf(threePositions(), {true});
        COMPARE_NEAR(numbers(sheet, "exponentials"), (Table{{7.389, 2.718, 1}}), 0);
        COMPARE_NEAR(numbers(sheet, "totals"), (Table{{11.107}}), 0);
        COMPARE_NEAR(numbers(threePositions("{'at': 'mask', 'col': 2, 'set': 0}"), "totals", {true}), (Table{{10.107}}),
                     0);
        const Equation share = explain(sheet, {parseName("shares")}).sections.back().equations.back();
        QCOMPARE(leftSide(share, true) + share.relation() + share.result.text, "(7.389)÷(11.107)=0.665");
        QCOMPARE(explain(sheetOf(threePositions()), {parseName("shares")}).sections.back().equations.back().relation(),
                 "≈");
    }

    void largePowersKeepTheirDigits()
    {
        for (const bool paper : {false, true})
            QCOMPARE(
                explain(sheetOf(threePositions("{'at': 'scale', 'set': 10}"), {paper}), {parseName("exponentials")})
                    .value.text,
                "485165195.410");
    }

    void paperSaysWhatItDoes()
    {
        const auto paper = [](const QByteArray& scores) {
            return sheetOf(sceneOf("'model': 'given', 'matrices': {'scores': [[" + scores + "]]}"), {true});
        };
        QCOMPARE(explain(paper("0, 0, 0"), {parseName("shares")}).value.text, "1/3");
        QCOMPARE(explain(paper("4, 4"), {parseName("shares")}).value.text, "0.500");
        VERIFY_CONTAINS(paper("1, 1, 0").remarks({}).join(u' '), "0.999"); // 0.422 + 0.422 + 0.155
        COMPARE_NEAR(numbers(paper("21, 20"), "exponentials"), (Table{{1, 0.368}}), 0);
        COMPARE_NEAR(numbers(paper("-1, -2"), "exponentials"), (Table{{1, 0.368}}), 0);
        VERIFY_CONTAINS(paper("-1, -2").remarks({}).join(u' '), "subtracted first");
        COMPARE_NEAR(numbers(paper("123456.7895, 0"), "scores"), (Table{{123456.79, 0}}), 0);
    }

    void givenSharesStandOnPaper()
    {
        Scene scene = sceneOf("'model': 'given', 'matrices': {'shares': [[0.05, 0.05, 0.9]]}");
        const Sheet sheet = sheetOf(scene, {.paper = true});
        COMPARE_NEAR(numbers(sheet, "shares"), (Table{{0.05, 0.05, 0.9}}), 0);
        VERIFY_CONTAINS(sheet.remarks({}).join(u' '), "largest score is subtracted"); // in the exponentials on the page
        QCOMPARE(explain(sheet, {parseName("shares"), 0, 2}).sections.back().heading, "Take the given share");

        scene.edits << Edit::ofCell({parseName("mask"), 0, 0}, 0); // 0.056 and 1 of 1.056
        COMPARE_NEAR(numbers(scene, "shares", {.paper = true}), (Table{{0, 0.053, 0.947}}), 0);
    }

    void aShareIsExplainedWithoutIdleLines()
    {
        const auto sectionsIn
            = [](const Scene& scene) { return explain(sheetOf(scene), {parseName("shares"), 0, 1}).sections; };
        QCOMPARE(sectionsIn({})[0].equations.size(), 2U);
        QCOMPARE(sectionsIn(sceneOf("'settings': {'divide': false}"))[0].equations.size(), 1U);
        QCOMPARE(sectionsIn(threePositions("{'at': 'mask', 'set': 0}"))[1].note, ""); // the sheet's remark says it
        QCOMPARE(sectionsIn(threePositions())[1].powerHeading, "e^score");
        QCOMPARE(sectionsIn(threePositions("{'at': 'scale', 'set': 15}"))[1].powerHeading, "e^(s − max)");
    }

    void theSharesThatAreNotListedLookTinyOrZeroAsTheyAre()
    {
        const auto rest = [](const QByteArray& edits) {
            const Sheet sheet = sheetOf(
                sceneOf("'model': 'given', 'matrices': {'scores': [[10, 9, 0, 0, 0]]}, 'edits': [" + edits + ']'),
                {.decimals = 2});
            const ShareRow row = *(explain(sheet, {parseName("shares")}, 2).sections[1].table.end() - 2);
            return row.label + ": " + row.share.text;
        };
        QCOMPARE(rest(""), "3 more: <.001"); // 3 ÷ (e^10 + e^9 + 3) is 0.0001
        QCOMPARE(rest("{'at': 'mask', 'col': [2, 4], 'set': 0}"), "3 more: 0.000");
    }

    void everyExplanationAddsUp()
    {
        Random random(6, "explanations");
        for (int run = 0; run < 150; ++run) {
            PlanPtr plan = prepare(randomScene(random));
            for (int edits = random.below(4); edits > 0; --edits)
                plan = withEdits(*plan, {randomEdit(random, *plan)}).plan;
            for (const bool paper : {false, true}) {
                const Sheet sheet(Trace::evaluate(plan), {paper, 1 + random.below(4)});
                for (const MatrixId& id : allMatrices(*plan)) {
                    const Entry entry = plan->catalog.at(id);
                    for (int sample = 0; sample < 3; ++sample)
                        QCOMPARE(faultIn(sheet, {id, random.below(entry.rows.size), random.below(entry.cols.size)}),
                                 "");
                }
            }
        }
    }

    void noExplanationTellsAHiddenNumber()
    {
        Random random(7, "hidden");
        qsizetype searched = 0;
        for (int run = 0; run < 300; ++run) {
            PlanPtr plan = prepare(randomScene(random));
            std::vector<MatrixId> ids = allMatrices(*plan);
            std::erase_if(ids, [](const MatrixId& id) { return id.stage == Stage::EmbeddingTable; }); // large
            const MatrixId secret = run % 3 == 0 ? HeadId()[Stage::Scores] : random.pick(ids);
            const auto cellOf = [&](const MatrixId& id) {
                const Entry entry = plan->catalog.at(id);
                return Cell{id, random.below(entry.rows.size), random.below(entry.cols.size)};
            };
            const Cell set = cellOf(HeadId()[Stage::Scores]);
            if (random.below(2) == 0) // large enough for softmax to subtract it
                plan = withEdits(*plan, {Edit::ofCell(set, 41.234567 + run)}).plan;
            HiddenCells hidden;
            hidden.hide(secret);
            if (const Cell shown = cellOf(secret); random.below(2) == 0)
                hidden.reveal(secret, {Range::only(shown.row), Range::only(shown.col)}, 2, 2);

            const Sheet sheet(Trace::evaluate(plan), {false, 7}); // six digits coincide now and then
            const QSet<QString> secrets = secretsOf(sheet, hidden);
            searched += secrets.size();
            for (const MatrixId& id : ids) {
                for (const Cell& cell : {cellOf(id), cellOf(id), cellOf(id), Cell{id, set.row, set.col}}) {
                    if (!plan->has(cell))
                        continue;
                    const QSet<QString> told = numbersIn(withoutHidden(explain(sheet, cell), cell, hidden)) & secrets;
                    QVERIFY2(told.isEmpty(),
                             qPrintable(fullName(id) + " tells " + told.values().join(u' ') + " of " + fullName(secret)
                                        + ", run " + num(run)));
                }
            }
        }
        QVERIFY(searched > 1000);
    }

    void operandsLeadFromAnOutputToTheEmbeddings()
    {
        const Sheet sheet = sheetOf({});
        std::set<Stage> reached;
        std::set<Cell> seen;
        for (QList<Cell> open{{parseName("output"), 1, 0}}; !open.isEmpty();) {
            const Cell cell = open.takeLast();
            if (!seen.insert(cell).second)
                continue;
            reached.insert(cell.matrix.stage);
            for (const Section& section : explain(sheet, cell).sections) {
                for (const Equation& equation : section.equations) {
                    for (const Addend& addend : equation.addends) {
                        for (const Term& term : addend.formula)
                            open += term.cell ? QList{*term.cell} : QList<Cell>();
                    }
                }
            }
        }
        using enum Stage;
        for (const Stage stage :
             {Shares, Totals, Dots, Q, K, V, Wq, Wk, Wv, Input, Position, Embedding, EmbeddingTable})
            QVERIFY2(reached.contains(stage), infoOf(stage).name);
    }

    void aStepReadsTheLastFormOfItsOperand()
    {
        const MatrixId q = parseName("q");
        const MatrixId turned = parseName("q_rotated");
        const Catalog rotary = prepare(sceneOf("'settings': {'position': 'rotary'}"))->catalog;
        QVERIFY(rotary.formsOf(q) == (std::vector{q, turned}));
        QVERIFY(rotary.at(turned).operands.front() == q);
        QVERIFY(rotary.at(parseName("dots")).operands.front() == turned);
        QVERIFY(prepare(Scene())->catalog.at(parseName("dots")).operands.front() == q);
    }

    void aFixedCellSaysWhatItWouldBe()
    {
        for (const char* name : {"scores", "q", "wq", "embedding", "position", "output"}) {
            const Cell cell{parseName(name), 1, 2};
            const Explanation explanation = explain(sheetOf({.edits = {Edit::ofCell(cell, 9)}}), cell);
            QCOMPARE(explanation.value.text, "9.000");
            QCOMPARE(explanation.wouldBe->text, explain(sheetOf({}), cell).value.text);
        }
    }

    void editsAreToldInWords()
    {
        const auto words = [](const QByteArray& edit) {
            const PlanPtr plan = prepare(sceneOf("'text': 'the cat saw the %1', 'edits': [" + edit + ']'));
            return describe(*plan, plan->scene.edits.first());
        };
        QCOMPARE(words("{'at': 'mask', 'row': 3, 'col': 1, 'set': 0}"), "“the” (3) may not read from “cat”");
        QCOMPARE(words("{'at': 'mask', 'row': 4, 'col': 5, 'set': 0}"), "“%” may not read from “1”");
        QCOMPARE(words("{'at': 'mask', 'col': 2, 'set': 0}"), "No row may read from “saw”");
        QCOMPARE(words("{'at': 'wq', 'row': 1, 'col': 3, 'set': -0.5}"), "Wq[1, 3] set to −0.5");
        QCOMPARE(words("{'at': 'output', 'set': 0}"), "Head switched off");
    }

    void aProjectionKeepsFlatValuesTrue()
    {
        Random random(7, "projection");
        for (const int size : {3, 6, 40}) {
            const auto any = [&](int rows, int cols) {
                return Table(Table::NullaryExpr(rows, cols, [&] { return random.between(-1, 1); }));
            };
            const Table values = any(9, 2) * any(2, size);
            const Projection projection = Projection::of(values);
            const Table points = projection(values);
            QVERIFY(std::abs(projection.kept - 1) < 1e-9);
            QVERIFY(std::abs((points.row(0) - points.row(5)).norm() - (values.row(0) - values.row(5)).norm()) < 1e-9);
            QVERIFY(Projection::of(any(9, size)).kept < 0.99);
        }
    }
};

TEST_SUITE(ExplanationTest)
#include "explanation_test.moc"
