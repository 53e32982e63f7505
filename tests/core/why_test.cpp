// Words, attribution and patching against hooks in transformers; patches as edits; tokens by name; many pairs.
#include "core/analysis/attribution_steps.h"
#include "core/analysis/why_report.h"
#include "core/base/json.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "core/files/numpy_script.h"
#include "tests/support/calculator.h"
#include "tests/support/checkpoints.h"

using namespace lab;
using namespace lab::test;

namespace {

std::vector<JsonValue> whyReferences()
{
    return readJsonFile(SOURCE_DIR "/tests/fixtures/why.json").items();
}

Scene comparingScene(const TinyModel& model, const QString& name, int index = 0)
{
    for (const JsonValue& one : whyReferences()) {
        if (one["model"].toString() == name && index-- == 0) {
            Scene scene = parseScene(jsonText(one["scene"].raw()));
            scene.model = model.folder();
            return scene;
        }
    }
    throw Error("no reference for " + name);
}

Why whyOf(const Scene& scene)
{
    return answerWhy(Trace::evaluate(prepare(scene)));
}

/// The largest difference between the numbers of two JSON values, wherever `expected` has one.
double furthestApart(const JsonValue& actual, const JsonValue& expected)
{
    if (expected.raw().isDouble())
        return std::abs(actual.toDouble() - expected.toDouble());
    if (expected.raw().isArray())
        return distance(actual.toTable(), expected.toTable());
    double furthest = actual.keys() == expected.keys() ? 0 : 1;
    for (const QString& key : expected.keys())
        furthest = std::max(furthest, furthestApart(actual[key], expected[key]));
    return furthest;
}

} // namespace

class WhyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFamilyMatchesHooksInTransformers()
    {
        QStringList untried = TinyModel::names();
        for (const JsonValue& expected : whyReferences()) {
            const QString name = expected["model"].toString();
            untried.removeAll(name);
            const TinyModel model(name);
            Scene scene = parseScene(jsonText(expected["scene"].raw()));
            scene.model = model.folder();
            const Why why = whyOf(scene);
            QCOMPARE(why.contrast.token, expected["choices"].items().front().toInt());
            const JsonValue ours = parseJson(whyReport(why, true));
            for (const QString key : {"difference", "compared_difference", "words", "attribution", "patching"}) {
                QCOMPARE(ours[key].exists(), expected[key].exists());
                const double apart = expected[key].exists() ? furthestApart(ours[key], expected[key]) : 0;
                QVERIFY2(apart < 1e-3,
                         qUtf8Printable(QString("%1 with %2 edits: %3 is off by %4")
                                            .arg(name)
                                            .arg(scene.edits.size())
                                            .arg(key)
                                            .arg(apart)));
            }
        }
        QCOMPARE(untried, {"llama-linear"}); // it predicts nothing
    }

    /// The rest is taken as what is left, so here it is added up from its own parts.
    void theAttributionAddsUpUnderAnyEdit()
    {
        for (const QString name : {"gpt2", "gemma3", "neox", "t5", "modernbert", "modernbert-classifier"}) {
            const TinyModel model(name);
            Random random(1, name);
            for (int round = 0; round < 25; ++round) {
                PlanPtr plan = prepare(comparingScene(model, name));
                while (plan->scene.edits.size() < 3) {
                    if (const Edit edit = randomEdit(random, *plan); edit.at.scope() != Scope::Head)
                        plan = withEdits(*plan, {edit}).plan;
                }
                const Why why = beginWhy(Trace::evaluate(plan));
                const Attribution all = why.attribution.value_or(Attribution());
                double total = all.parts.sum();
                for (const Contribution& part : all.workings->rest)
                    total += part.addends().sum();
                QVERIFY2(std::abs(total - why.difference) < 1e-4, sceneText(plan->scene));
            }
        }
    }

    void everyLineOfAnAttributionWorksOut()
    {
        for (const QString name : {"gpt2", "gemma3", "t5", "modernbert-classifier"}) {
            const TinyModel model(name);
            const Sheet sheet = sheetOf(comparingScene(model, name, 1));
            const Why why = beginWhy(sheet.trace());
            const Attribution all = why.attribution.value_or(Attribution());
            std::vector<Explanation> explanations{explainDifference(sheet, why.contrast)};
            double total = 0;
            for (const PartGroup& group : groupsOf(sheet.plan(), all, 2)) {
                total += group.adds;
                explanations.push_back(explainGroup(sheet, *all.workings, group, usualAddends));
            }
            QVERIFY(std::abs(total - why.difference) < 1e-9);
            for (const Explanation& explanation : explanations) {
                for (const Section& section : explanation.sections) {
                    const Equation& equation = section.equations.at(0);
                    if (section.heading == "Add them up") // of names, not of numbers
                        continue;
                    QVERIFY2(std::abs(calculate(leftSide(equation, false)) - equation.result.value.value_or(NAN))
                                 < 1e-4,
                             qUtf8Printable(name + ": " + section.heading + ": " + leftSide(equation, true)));
                    for (const Addend& addend : equation.addends) {
                        for (const Term& term : addend.formula)
                            QVERIFY(!term.cell || std::abs(sheet.value(*term.cell) - term.value.value_or(NAN)) < 1e-5);
                    }
                }
            }
        }
    }

    void anAppliedPatchGivesItsCellsNumber()
    {
        for (const QString name : {"gpt2", "bert", "t5", "llama"}) {
            const TinyModel model(name);
            for (const int edited : {0, 1}) {
                const Trace trace = Trace::evaluate(prepare(comparingScene(model, name, edited)));
                const Why why = answerWhy(trace);
                const auto check = [&](const Edit& patch, double change) {
                    const Scene scene = parseScene(sceneText(withPatch(trace, why.contrast, patch).plan->scene));
                    QCOMPARE(scene.edits.last().compared, edited == 0);
                    QVERIFY(std::abs(whyOf(scene).difference - why.compared.value_or(NAN) - change) < 1e-5);
                };
                int row = 0;
                int col = 0;
                why.heads.cwiseAbs().maxCoeff(&row, &col);
                check(patchOfHead(trace.plan(), row, col), why.heads(row, col));
                for (const int layer : {0, 1}) {
                    why.tokens.row(layer).cwiseAbs().maxCoeff(&col);
                    check(patchOfToken(trace.plan(), layer, col), why.tokens(layer, col));
                }
            }
        }
    }

    void aPatchTakesTheComparedTextsUneditedCells()
    {
        const QByteArray texts = "'text': 'the man sleeps', 'compared_text': 'the dog runs', ";
        const Scene scene
            = sceneOf(texts + "'edits': [{'at': 'wv', 'set': 2}, {'at': 'v', 'row': 1, 'set': 'compared'}]");
        Table expected = numbers(sceneOf(texts + "'edits': [{'at': 'wv', 'set': 2}]"), "v");
        expected.row(1) = numbers({.text = "the dog runs"}, "v").row(1);
        COMPARE_NEAR(numbers(scene, "v"), expected, 0);
        COMPARE_NEAR(numbers(scene, "v", {true, 3}), expected, 0.01);

        // Another compared text gives other numbers, though the edit and the text are the same.
        const Trace first = Trace::evaluate(prepare(scene));
        Scene other = scene;
        other.comparedText = "the old man";
        const Trace second = Trace::evaluate(withTextOf(first.plan(), other).plan, &first);
        COMPARE_NEAR(second.matrix(parseName("output")).cast<double>(), numbers(other, "output"), 1e-7);
        QVERIFY(distance(numbers(other, "output"), numbers(scene, "output")) > 1e-3);
        QCOMPARE(describe(first.plan(), scene.edits[1]), "V taken from the compared text in row “man”");
        VERIFY_CONTAINS(numpyScript(first, {}), everyDigitOf(expected(1, 0)));

        const Change longer = withText(first.plan(), "the man sleeps well", {});
        QCOMPARE(longer.plan->scene.edits.size(), 1);
        VERIFY_CONTAINS(longer.notices.join(u' '), "taken from the compared text");
        QVERIFY(!isSwitchedOff(*prepare(sceneOf(texts + "'edits': [{'at': 'output', 'set': 'compared'}]")), {}));
    }

    void whatCantBeComparedSaysWhy()
    {
        const auto refusal = [](const QByteArray& members) { return errorOf([&] { prepare(sceneOf(members)); }); };
        const QByteArray patch = "'edits': [{'at': 'v', 'set': 'compared'}]";
        VERIFY_CONTAINS(refusal(patch), "this scene has none");
        VERIFY_CONTAINS(refusal("'compared_text': 'Watch the old woman code', " + patch),
                        "4 tokens and the compared text 5, but both need as many: try another word. They differ from "
                        "position 2, where the text has “man” and the compared text “old” “woman”.");
        VERIFY_CONTAINS(refusal("'compared_text': 'a b c d', 'edits': [{'at': 'wq', 'set': 'compared'}]"),
                        "same for every text");
        VERIFY_CONTAINS(refusal("'start_token': true"), "no start token");

        const TinyModel model("gpt2");
        Scene scene = model.scene();
        scene.comparedText = scene.text;
        VERIFY_CONTAINS(errorOf([&] { whyOf(scene); }), "They have the same tokens");
        scene = comparingScene(model, "gpt2");
        scene.edits = {{parseName("prediction_input")}};
        VERIFY_CONTAINS(errorOf([&] { whyOf(scene); }), "nothing to bring back. They differ from position");
        scene.target = {"a", "a"};
        VERIFY_CONTAINS(errorOf([&] { whyOf(scene); }), "on both sides");
        const TinyModel bert("bert");
        VERIFY_CONTAINS(errorOf([&] { whyOf(bert.scene()); }), "Type [MASK]");
    }

    void everyTokenCanBeNamed()
    {
        for (const QString name : {"gpt2", "bert", "llama", "t5", "xlm-roberta"}) {
            const TinyModel model(name);
            const PlanPtr plan = prepare(model.scene());
            for (int id = 0; id < plan->architecture().vocabulary; ++id)
                QCOMPARE(tokenNamed(*plan, nameOfToken(*plan, id)), id);
            QCOMPARE(tokenNamed(*plan, " <id 5>"), 5); // as after a comma in a table of pairs
        }
    }

    void aTypedWordIsCorrected()
    {
        const TinyModel model("gpt2");
        const PlanPtr plan = prepare(model.scene());
        const auto corrected = [&](const Plan& in, const QString& typed) {
            const std::optional<int> id = correctionOf(in, typed);
            return id ? in.model->outcomeText(*id) : "none";
        };
        QCOMPARE(corrected(*plan, "an"), " an");
        QCOMPARE(corrected(*plan, "the"), " the");
        QCOMPARE(corrected(*plan, " thezzq"), " the");
        for (const char* right : {" the", "␣the", "."})
            QCOMPARE(corrected(*plan, right), "none");
        QCOMPARE(corrected(*prepare(model.scene("the cat\n")), "an"), "none");
    }

    void aTableOfPairsIsReadAsPeopleSaveIt()
    {
        const QList<TextPair> expected{{"Yes, he said \"a\"", "No; b", {" Mary", " John"}}, {"c", "d", {"x", {}}}};
        for (const char* table :
             {"text,compared_text,token,versus\n\"Yes, he said \"\"a\"\"\",No; b, Mary, John\nc,d,x,\n",
              "sep=;\r\nMy pairs;;;\r\n\r\nText;Compared text;Token;Versus;\r\n\"Yes, he said \"\"a\"\"\";\"No; b\";\" "
              "Mary\";\" John\";\r\n;;;\r\nc;d;x;;",
              "n\tversus\ttoken\ttext\tcompared_text\r1\t John\t Mary \tYes, he said \"a\"\tNo; b\r2\t\tx\tc\td\r\r",
              "text, compared_text, token, versus\n \"Yes, he said \"\"a\"\"\" , No; b ,  Mary, John\nc,d,x,"})
            QVERIFY2(parsePairs(table) == expected, table);
        const QString header = "text,compared_text,token,versus\n";
        QCOMPARE(parsePairs(header + "\"a\nb\",\"Go\" he said,x,y").first(),
                 (TextPair{"a\nb", "\"Go\" he said", {"x", "y"}}));
        for (const auto& [table, message] : QList<std::pair<QString, QString>>{
                 {"text,token,versus\na,b,c", "it lacks compared_text"},
                 {header + "a,b,c,d\nWell, a,b,c,d", "line 3: it has 5 cells, and the header 4; put a text with “,”"},
                 {header + "a,b,c", "line 2: it has 3 cells"},
                 {header + "\"a,b,c,d", "never closed"},
                 {header + "a,,c,d", "line 2: a pair needs both"},
                 {"text," + header, "text is there twice"},
                 {header, "no pair"},
                 {header + QString("a,b,c,d\n").repeated(1001), "past the limit of 1,000"}})
            VERIFY_CONTAINS(errorOf([&table = table] { parsePairs(table); }), message);
    }

    void pairsAreAveragedBeforeTheDivision()
    {
        const TinyModel model("gpt2");
        Scene scene = comparingScene(model, "gpt2", 1);
        scene.pairs
            = {{scene.text, scene.comparedText, {" the", " an"}}, {scene.comparedText, scene.text, {"an", "is"}}};
        QCOMPARE(parseScene(sceneText(scene)), scene);
        const Why a = whyOf(withPair(scene, scene.pairs[0]));
        const Why b = whyOf(withPair(scene, scene.pairs[1]));
        const auto report = [&] {
            const Trace trace = Trace::evaluate(prepare(scene));
            const PreparedPairs pairs = preparePairs(trace.plan());
            return parseJson(pairsReport(std::vector{answerPair(pairs, 0, trace), answerPair(pairs, 1, trace)}, true));
        };
        const JsonValue mean = report();
        const double gaps = a.gap() + b.gap();
        QVERIFY(std::abs(mean["difference"].toDouble() - ((a.difference + b.difference) / 2)) < 1e-9);
        COMPARE_NEAR(mean["patching"]["heads"].toTable(), (a.heads + b.heads) / gaps, 1e-9);
        COMPARE_NEAR(mean["patching"]["tokens"].toTable(), (a.tokens + b.tokens) / gaps, 1e-9);
        COMPARE_NEAR(mean["words"].toTable(), (a.words + b.words) / 2, 1e-9);
        COMPARE_NEAR(mean["spread"]["patching"]["heads"].toTable(), ((a.heads - b.heads) / gaps).cwiseAbs(), 1e-9);
        VERIFY_CONTAINS(preparePairs(*prepare(scene)).notice, "lacks its leading space, first in pair 2");

        scene.pairs[1].text += " the";
        VERIFY_CONTAINS(errorOf(report), "pair 2, “The keys");
        scene.pairs[1].comparedText += " the";
        const JsonValue uneven = report();
        QVERIFY(!uneven["words"].exists() && !uneven["patching"]["tokens"].exists() && uneven["attribution"].exists());
    }
};

TEST_SUITE(WhyTest)
#include "why_test.moc"
