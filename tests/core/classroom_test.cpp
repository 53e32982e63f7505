// The classroom model: its tokenizer, its random generator, its trainer and what it learned.
#include "core/base/json.h"
#include "tests/support/classroom_trainer.h"
#include "tests/support/corpus.h"
#include "tests/support/link_loss.h"
#include "tests/support/scenes.h"

using namespace lab;
using namespace lab::test;

namespace {

QStringList piecesOf(const QString& text)
{
    QStringList pieces;
    const PlanPtr plan = prepare({.text = text});
    for (const Token& token : plan->first)
        pieces << text.sliced(token.begin, token.end - token.begin);
    return pieces;
}

Index strongest(const Table& shares, Index row)
{
    Index col = 0;
    shares.row(row).maxCoeff(&col);
    return col;
}

/// How often an article reads most from its noun, in generated sentences of another seed than training's.
double articleAccuracy(const Supplied& weights)
{
    Random random(99, "held out");
    int articles = 0;
    int found = 0;
    for (int run = 0; run < 500; ++run) {
        const Sentence sentence = generateSentence(random);
        const Table shares = numbers(Scene{.text = sentence.words.join(u' '), .matrices = weights}, "shares");
        for (const Link& link : sentence.links) {
            articles += link.importance == 1 ? 1 : 0;
            found += link.importance == 1 && strongest(shares, link.row) == link.col ? 1 : 0;
        }
    }
    return 1.0 * found / articles;
}

} // namespace

class ClassroomTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wordsAndPunctuationAreCutApart()
    {
        QCOMPARE(piecesOf("Watch the man code."), (QStringList{"Watch", "the", "man", "code", "."}));
        QCOMPARE(piecesOf(" a\u00a0b\t\n\"c\",\u200b"), (QStringList{"a", "b", "\"", "c", "\"", ","}));
        QCOMPARE(piecesOf("Привет, שלום नमस्ते cafe\u0301"), (QStringList{"Привет", ",", "שלום", "नमस्ते", "cafe\u0301"}));
        QCOMPARE(piecesOf("我爱猫 👨‍👩‍👧🙂"),
                 (QStringList{"我", "爱", "猫", "👨‍👩‍👧", "🙂"}));
    }

    void lookupIgnoresCaseAndUnknownWordsRepeat()
    {
        const Sheet sheet = sheetOf({.text = "MAN man Café cafe\u0301 zebra"});
        const Tokens& tokens = sheet.plan().first;
        const Table rows = numbers(sheet, "embedding");
        QVERIFY(tokens[0].id >= 0 && tokens[0].id == tokens[1].id);
        QCOMPARE(tokens[2].id, unknownId);
        COMPARE_NEAR(rows.row(2), rows.row(3), 0);
        COMPARE_NEAR(rows.row(4), numbers(Scene{.text = "Zebra"}, "embedding"), 0);
        QVERIFY(distance(rows.row(3), rows.row(4)) > 0.01);
        VERIFY_CONTAINS(sheet.plan().notices.join(u' '), "untrained vector: “Café”");
    }

    void defaultShapes()
    {
        const Sheet sheet = sheetOf({});
        for (const auto& [name, shape] : std::map<QString, QString>{
                 {"input", "4×3"}, {"wq", "3×6"}, {"wv", "3×6"}, {"k", "4×6"}, {"scores", "4×4"}, {"output", "4×6"}})
            QCOMPARE(shapeText(numbers(sheet, name).rows(), numbers(sheet, name).cols()), shape);
    }

    void theOpeningSceneShowsWhatWasLearned()
    {
        const Sheet sheet = sheetOf({});
        QCOMPARE(strongest(numbers(sheet, "shares"), 1), 2);
        QVERIFY(sheet.grid(parseName("scores")).largest() < 7);
        QVERIFY(!sheet.plan().model->isUntrained(parseName("wq")));
        QVERIFY(sheet.plan().model->isUntrained(parseName("wv")));

        const Scene random = sceneOf("'settings': {'weights': 'random'}");
        COMPARE_NEAR(numbers(random, "shares"), Table::Constant(4, 4, 0.25), 0.12);
        COMPARE_NEAR(numbers(random, "wv"), numbers(sheet, "wv"), 0);
    }

    /// Written apart from the corpus generator, and model-labelled: "*" marks the noun of the article before it.
    void articlesFindTheirNounInUnseenSentences()
    {
        const QStringList sentences{"the *dog chased a *ball",        "a small *bird sings today",
                                    "my friend opened the *door",     "the *teacher reads the long *story",
                                    "she bought a red *hat",          "feed the hungry *cat fish",
                                    "the *boy and the *girl play",    "children love the funny *rabbit",
                                    "is the *water cold ?",           "under the *table sleeps a *dog",
                                    "people watch the new *movie",    "an old *woman drinks tea",
                                    "give the *horse an *apple",      "the *sun is very bright",
                                    "we walk to the *park",           "a *cow eats near the *river",
                                    "mother made a big *cake",        "the quick brown *fox jumps",
                                    "today the *student writes code", "birds fly over the blue *lake"};
        int articles = 0;
        int found = 0;
        for (const QString& sentence : sentences) {
            const QStringList words = sentence.split(u' ');
            const Table shares = numbers(Scene{.text = QString(sentence).remove(u'*')}, "shares");
            for (int row = 0; row < words.size(); ++row) {
                if (QStringList{"the", "a", "an"}.contains(words[row])) {
                    ++articles;
                    found += strongest(shares, row) == words.indexOf(QRegularExpression(R"(\*.*)"), row) ? 1 : 0;
                }
            }
        }
        const double generated = articleAccuracy({});
        qInfo("%d of %d written articles, %.1f%% of generated ones", found, articles, 100 * generated);
        QVERIFY(found >= 0.8 * articles);
        QVERIFY(generated >= 0.8);
    }

    void gradientsMatchFiniteDifferences()
    {
        Random random(8, "gradients");
        const auto any = [&](int rows, int cols) {
            return Table(Table::NullaryExpr(rows, cols, [&] { return random.between(-2, 2); }));
        };
        std::array all{any(5, 3), any(3, 6), any(3, 6)};
        const std::vector<Link> links{{0, 1}, {3, 4}, {3, 2, 0.3}};
        const auto loss = [&] { return linkLoss(all[0], all[1], all[2], links); };
        QVERIFY((all[0] * all[1] * (all[0] * all[2]).transpose() / std::sqrt(6)).cwiseAbs().maxCoeff()
                > 5); // reaches the penalty

        const LinkLoss exact = loss();
        const std::array gradients{exact.inputGradient, exact.wqGradient, exact.wkGradient};
        for (std::size_t which = 0; which < all.size(); ++which) {
            Table estimate = all[which];
            for (Index i = 0; i < estimate.size(); ++i) {
                constexpr double step = 1e-6;
                double& number = all[which].data()[i];
                number += step;
                const double above = loss().loss;
                number -= 2 * step;
                estimate.data()[i] = (above - loss().loss) / (2 * step);
                number += step;
            }
            COMPARE_NEAR(gradients[which], estimate, 1e-6);
        }
    }

    void trainingIsSeededAndLearns()
    {
        QCOMPARE(weightsText(trainClassroom(3, 20)), weightsText(trainClassroom(3, 20)));
        QVERIFY(weightsText(trainClassroom(3, 20)) != weightsText(trainClassroom(4, 20)));
        const auto accuracyAfter = [](int steps) {
            const ClassroomWeights weights = trainClassroom(0, steps);
            return articleAccuracy({{parseName("embedding_table"), std::make_shared<const Table>(weights.embeddings)},
                                    {parseName("wq"), std::make_shared<const Table>(weights.wq)},
                                    {parseName("wk"), std::make_shared<const Table>(weights.wk)}});
        };
        QVERIFY(accuracyAfter(0) < 0.5);
        QVERIFY(accuracyAfter(1000) >= 0.8);
    }

    /// Saved scenes depend on these numbers. The expected ones come from tests/references/classroom_reference.py.
    void theGeneratorAndTheBundledWeightsArePinned()
    {
        const JsonValue cases = readJsonFile(SOURCE_DIR "/tests/fixtures/classroom.json");
        QVERIFY(cases.items().size() >= 3);
        for (const JsonValue& one : cases.items()) {
            const Sheet sheet = sheetOf(parseScene(jsonText(one["scene"].raw())));
            for (const QString& name : one["matrices"].keys())
                COMPARE_NEAR(numbers(sheet, name), one["matrices"][name].toTable(), 5e-6);
        }
    }
};

TEST_SUITE(ClassroomTest)
#include "classroom_test.moc"
