// The Word meanings model: its designed numbers, its vocabulary, and how often it finds the right sense.
#include "core/analysis/word_path.h"
#include "core/base/file.h"
#include "core/explanation/explanation.h"
#include "core/explanation/words.h"
#include "core/models/meanings.h"
#include "core/tokenizers/word_tokenizer.h"
#include "tests/support/scenes.h"

#include <QCryptographicHash>
#include <QRegularExpression>

using namespace lab;
using namespace lab::test;

namespace {

const Scene riverScene{.model = meaningsModel, .text = "She sat on the bank of the river"};

int coordinateCalled(const QString& name)
{
    return static_cast<int>(wordMeanings()->coordinates.indexOf(name));
}

QStringList linesWithoutComments(const QString& path)
{
    return decodeText(readFile(path, 1 << 20)).split(u'\n').filter(QRegularExpression("^[a-z]"));
}

} // namespace

class MeaningsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bankReadsRiverAndBecomesWater()
    {
        const Sheet sheet = sheetOf(riverScene);
        COMPARE_NEAR(numbers(sheet, "v").row(4), Table({{0.5, 0.5, 0, 0, 0, 0, 0, 0}}), 0);
        COMPARE_NEAR(numbers(sheet, "scores").row(4), Table({{0, 0, 0, 0, 3.5, 0, 0, 5}}), 1e-6);
        QVERIFY(numbers(sheet, "position").isZero(0));
        const double total = std::exp(5) + std::exp(3.5) + 6;
        const double own = 0.5 * std::exp(3.5) / total;
        COMPARE_NEAR(numbers(sheet, "output").block(4, 0, 1, 2), Table({{own + (std::exp(5) / total), own}}), 1e-6);
        QCOMPARE(cellName(sheet.plan(), {parseName("q"), 4, 1}), "Q[bank, money]");
    }

    void cuttingTheLinkLeavesItUndecided()
    {
        Scene cut = riverScene;
        cut.edits << Edit::ofCell({parseName("mask"), 4, 7}, 0);
        const double half = 0.5 * std::exp(3.5) / (std::exp(3.5) + 6);
        COMPARE_NEAR(numbers(cut, "output").block(4, 0, 1, 2), Table({{half, half}}), 1e-6);
    }

    void itsWeightsAreOrdinaryWeights()
    {
        Scene scene = riverScene;
        const int water = coordinateCalled("water");
        scene.edits << Edit::ofCell({parseName("wq"), water, water}, 0); // no word asks for water any more
        QCOMPARE(numbers(scene, "scores")(4, 7), 0);

        scene.edits = {Edit::ofCell({parseName("embedding_table"), wordMeanings()->tokenizer->idOf("sat"), water}, 1)};
        QCOMPARE(numbers(scene, "scores")(4, 1), 5);
        VERIFY_CONTAINS(explain(sheetOf(riverScene), {parseName("wk")}).sections.front().note, "designed");
    }

    void theVocabularyIsLargeAndHasEachFormOnce()
    {
        qsizetype families = 0;
        for (const QString& line : linesWithoutComments(":/meanings/words.txt"))
            families += line.section(u':', 0, 0).count(u',') + 1;
        QVERIFY(families >= 600);

        const Model& model = *wordMeanings();
        std::set<QString> meanings;
        for (int id = 0; id < model.architecture.vocabulary; ++id) {
            const Tokens tokens = model.tokenizer->encode(model.tokenizer->textOf(id).toUpper(), 9);
            QVERIFY2(tokens.size() == 1 && tokens.first().id == id, qPrintable(model.tokenizer->textOf(id)));
        }
        for (const auto& entry : model.senses)
            meanings.insert(entry.second[0].meaning);
        QVERIFY(meanings.size() >= 12);
        for (const QStringList& word : {QStringList{"bank", "water", "money"},
                                        {"watches", "seeing", "time"},
                                        {"bat", "animal", "sport"},
                                        {"mice", "animal", "computer"}}) {
            const Table value = numbers({.model = meaningsModel, .text = word[0]}, "v");
            QVERIFY(value(0, coordinateCalled(word[1])) == 0.5 && value(0, coordinateCalled(word[2])) == 0.5);
            QCOMPARE(value.sum(), 1);
        }
    }

    void itsIdsAndNumbersArePartOfTheFormat()
    {
        const Table table = numbers(riverScene, "embedding_table");
        QCryptographicHash digest(QCryptographicHash::Sha1);
        for (int id = 0; id < table.rows(); ++id)
            digest.addData(wordMeanings()->tokenizer->textOf(id).toUtf8() + printed(table.row(id)));
        QCOMPARE(digest.result().toHex(), "628510352edcbd39926d4615b45ed8174ecd84da");
    }

    void anUnknownWordIsNeutralAndMarked()
    {
        const Sheet sheet = sheetOf({.model = meaningsModel, .text = "the zeppelin bank"});
        QCOMPARE(sheet.plan().first[1].id, unknownId);
        QVERIFY(numbers(sheet, "embedding").row(1).isZero(0));
        VERIFY_CONTAINS(sheet.plan().notices.join(u' '), "neutral: “zeppelin”");
    }

    void theRightSenseWinsInOrdinarySentences()
    {
        const QStringList lines = linesWithoutComments(SOURCE_DIR "/tests/fixtures/meanings/sentences.txt");
        QCOMPARE(lines.size(), 40);
        int wins = 0;
        for (const QString& line : lines) {
            const Sheet sheet = sheetOf({.model = meaningsModel, .text = line.section(u' ', 2)});
            const Tokens& tokens = sheet.plan().first;
            const auto word = std::ranges::find_if(tokens, [&](const Token& token) {
                return WordTokenizer::keyOf(token.text).startsWith(line.section(u' ', 0, 0));
            });
            const int right = coordinateCalled(line.section(u' ', 1, 1));
            const auto [first, second] = wordMeanings()->senses.at(word->id);
            QVERIFY(right == first.coordinate || right == second.coordinate);
            const Table output = numbers(sheet, "output").row(word - tokens.begin());
            if (output(0, right) > 1.25 * output(0, first.coordinate + second.coordinate - right)) // as the page asks
                ++wins;
            else
                qInfo("missed: %s", qPrintable(line));
        }
        qInfo("the right sense wins in %d of 40", wins);
        QVERIFY(wins >= 32);
    }

    void aSceneOfItSavesAndNeedsNoDownload()
    {
        Scene scene = riverScene;
        scene.view = {.page = sentencePage, .words = true, .arcs = Reach::Layer, .between = {"a bank", "the bank"}};
        QCOMPARE(parseScene(sceneText(scene)), scene);
        QCOMPARE(firstWithTwoSenses(*prepare(scene)), 4);
        VERIFY_CONTAINS(errorOf([] { sceneOf("'view': {'between': ['one']}"); }), "two sentences");
        VERIFY_CONTAINS(errorOf([] { sceneOf("'model': 'meanings', 'revision': 'main'"); }), "only a pretrained");
        QCOMPARE(sceneOf("'model': 'meanings'").view.page, overviewPage); // as in every released file
    }
};

TEST_SUITE(MeaningsTest)
#include "meanings_test.moc"
