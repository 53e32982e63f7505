// The real checkpoints against transformers, and what a class expects of them. It downloads those that are missing.
#include "core/analysis/head_survey.h"
#include "core/analysis/prediction.h"
#include "core/checkpoints/checkpoint.h"
#include "core/checkpoints/known_models.h"
#include "core/explanation/words.h"
#include "tests/support/checkpoints.h"
#include "tests/support/downloads.h"
#include "tests/support/program.h"
#include <QScopeGuard>
#include <sys/resource.h>

using namespace lab;
using namespace lab::test;

namespace {

const QString gpt2 = "openai-community/gpt2";
const QString bert = "google-bert/bert-base-uncased";

int topToken(const Trace& trace)
{
    return Distribution(trace.matrix(parseName("logits")).cast<double>(), {}).top(1).front().id;
}

} // namespace

class RealModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        for (const KnownModel& model : knownModels()) {
            if (needsDownload({.model = model.name}))
                folderFrom(Download(model.name, {}));
        }
    }

    void everyModelMatchesTransformers_data()
    {
        QTest::addColumn<QString>("name");
        for (const KnownModel& model : knownModels())
            QTest::newRow(qPrintable(model.name)) << model.name;
    }

    void everyModelMatchesTransformers()
    {
        QFETCH(const QString, name);
        const Agreement agreement
            = compareWithReference(name, SOURCE_DIR "/tests/fixtures/real_models/" + name.section(u'/', 1));
        qInfo("%d heads: shares within %.1e, logits within %.1e", agreement.heads, agreement.shares, agreement.logits);
        const Architecture model = openCheckpoint(name)->architecture;
        QVERIFY(agreement.sameTokens && agreement.heads >= 2 * model.layers * model.heads);
        QVERIFY(agreement.sharesPastRounding <= 1e-4);
        QEXPECT_FAIL("EleutherAI/pythia-70m", "its scores reach 160,000, where floats lie 0.016 apart", Continue);
        QVERIFY(agreement.shares <= 1e-4);
        QVERIFY(agreement.logits <= 2e-3);
    }

    void tokensAreAsAClassExpects()
    {
        QCOMPARE(prepare({.model = gpt2, .text = "Hello"})->first.size(), 1);
        const PlanPtr hello = prepare({.model = bert, .text = "hello"});
        QVERIFY(hello->first.size() == 3 && hello->first[0].added && !hello->first[1].added && hello->first[2].added);
        QCOMPARE(prepare({.model = gpt2, .text = "The cat sat on the "})->first.last().text, " ");

        const PlanPtr bytes = prepare({.model = gpt2, .text = "我爱猫 café 🙂"});
        QStringList labels;
        for (const Token& token : bytes->first)
            labels << labelOf(token, bytes->scene.text);
        QCOMPARE(labels.first(), "我 ‹E6 88›");
        QVERIFY(!labels.join(u' ').contains(QRegularExpression("[\uFFFDĠ]")));
    }

    void bertFillsItsMaskUpToItsLimit()
    {
        const Trace paris = Trace::evaluate(prepare({.model = bert, .text = "Paris is the [MASK] of France."}));
        QCOMPARE(paris.plan().model->tokenizer->textOf(topToken(paris)), "capital");
        QCOMPARE(withText(paris.plan(), QString("word ").repeated(510), {}).plan->first.size(), 512);
        VERIFY_CONTAINS(errorOf([&] { withText(paris.plan(), QString("word ").repeated(511), {}); }),
                        "limit of 512 tokens");
    }

    void theClassifierFindsTheFilmBad()
    {
        const Run run = runProgram({"compute", "--model", "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
                                    "--text", "The film was not good", "--show", "logits", "--json"});
        QCOMPARE(run.json()["classes"].toStrings(), (QStringList{"NEGATIVE", "POSITIVE"}));
        const Distribution labels(run.json()["matrices"]["logits"].toTable(), {}, Prediction::OneLabel);
        QVERIFY(std::abs(labels.probabilityOf(0) - 0.9998) < 5e-5);
    }

    void smolLmAnswersInAChat()
    {
        Trace trace = Trace::evaluate(
            prepare({.model = "HuggingFaceTB/SmolLM2-135M-Instruct",
                     .text = "What is the capital of France?",
                     .chat = true,
                     .system = "You are a helpful AI assistant named SmolLM, trained by Hugging Face"}));
        QCOMPARE(trace.plan().first.size(), 37);
        const Distribution next(trace.matrix(parseName("logits")).cast<double>(), {});
        QVERIFY(std::abs(next.probabilityOf(504) - 0.8311) < 1e-4
                && std::abs(next.probabilityOf(38634) - 0.0415) < 1e-4);
        while (!trace.plan().model->endIds.contains(topToken(trace)) && trace.plan().first.size() < 60)
            trace = Trace::evaluate(withToken(trace.plan(), topToken(trace)).plan, &trace);
        QCOMPARE(trace.plan().model->tokenizer->decode(trace.plan().scene.generated),
                 "The capital of France is Paris.");
    }

    void t5Translates()
    {
        Trace trace = Trace::evaluate(
            prepare({.model = "google-t5/t5-small", .text = "translate English to German: The house is wonderful."}));
        while (!trace.plan().model->endIds.contains(topToken(trace)) && trace.plan().second.size() < 20)
            trace = Trace::evaluate(withToken(trace.plan(), topToken(trace)).plan, &trace);
        QCOMPARE(trace.plan().model->tokenizer->decode(trace.plan().scene.generated).trimmed(),
                 "Das Haus ist wunderbar.");
    }

    void gpt2sKnownPreviousTokenHeadIsFound()
    {
        const Trace trace = Trace::evaluate(prepare({.model = gpt2, .text = "The keys to the cabinet are on the"}));
        QVERIFY(
            (HeadSurvey::of(trace, {}).ranking(HeadTrait::PreviousToken).front().first == HeadId{Stack::Main, 4, 11}));
    }

    void theLargestMatrixIsExportedIn3GB()
    {
        rlimit usual{};
        QCOMPARE(getrlimit(RLIMIT_AS, &usual), 0);
        const rlimit small{3'000'000'000, usual.rlim_max};
        QCOMPARE(setrlimit(RLIMIT_AS, &small), 0);
        const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_AS, &usual); });
        const QTemporaryDir folder;
        const Run run
            = runProgram({"export", "--model", "openai-community/gpt2", "--show", "embedding_table", "--out", "e.csv"},
                         folder.path());
        QVERIFY2(run.status == 0, qUtf8Printable(run.errors));
        QFile file(folder.filePath("e.csv"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        int lines = 0;
        while (!file.readLine().isEmpty())
            ++lines;
        QCOMPARE(lines, 1 + 50257);
    }
};

TEST_SUITE(RealModelsTest)
#include "real_models_test.moc"
