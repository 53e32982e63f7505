// The tokenizers of real models against stored results of transformers.
#include "core/hub/cache.h"
#include "core/tokenizers/pretrained_tokenizer.h"
#include "tests/support/suite.h"
#include "tests/support/token_cases.h"

using namespace lab;
using namespace lab::test;

class RealTokenizerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesTheReference_data()
    {
        QTest::addColumn<QString>("results");
        QTest::addColumn<int>("size");
        QTest::newRow("openai-community/gpt2") << "gpt2" << 50257;
        QTest::newRow("distilbert/distilgpt2") << "gpt2" << 50257;
        QTest::newRow("google-bert/bert-base-uncased") << "bert-base-uncased" << 30522;
        QTest::newRow("distilbert/distilbert-base-uncased") << "bert-base-uncased" << 30522;
        QTest::newRow("google-t5/t5-small") << "t5-small" << 32100;
        QTest::newRow("google/flan-t5-small") << "flan-t5-small" << 32100;
        QTest::newRow("HuggingFaceTB/SmolLM2-135M-Instruct") << "SmolLM2-135M-Instruct" << 49152;
        QTest::newRow("EleutherAI/pythia-70m") << "pythia-70m" << 50277;
        QTest::newRow("FacebookAI/roberta-base") << "roberta-base" << 50265;
        QTest::newRow("FacebookAI/xlm-roberta-base") << "xlm-roberta-base" << 250002;
        QTest::newRow("answerdotai/ModernBERT-base") << "ModernBERT-base" << 50368;
    }

    void matchesTheReference()
    {
        QFETCH(const QString, results);
        QFETCH(const int, size);
        const auto model = findInCache(QTest::currentDataTag());
        QVERIFY2(model.has_value(), "the model has not been downloaded");
        const auto tokenizer = loadTokenizer(model->folder);
        const QStringList differences = differencesFrom("real/" + results + ".json", *tokenizer);
        QVERIFY2(differences.isEmpty(), qUtf8Printable(differences.join(u'\n')));

        QVERIFY(!tokenizer->textOf(size - 1).startsWith("<id "));
        QCOMPARE(tokenizer->textOf(size), QString("<id %1>").arg(size));
        for (int id = 0; id < size; ++id) {
            const QString text = tokenizer->textOf(id);
            QVERIFY2(!text.isEmpty() && !text.contains(QChar::ReplacementCharacter), QByteArray::number(id));
        }
        const QString sentence = "the cat sat unbelievably still, purring.";
        QCOMPARE(tokenizer->decode(idsOf(tokenizer->encodeBare(sentence, 100))), sentence);
    }

    void flanT5DropsAFinalSpace()
    {
        const auto tokenizer = loadTokenizer(findInCache("google/flan-t5-small").value().folder);
        for (const char* text : {"Answer: ", "Answer:\n"})
            QCOMPARE(idsOf(tokenizer->encode(text, 9)), (QList{11801, 10, 1}));
    }
};

TEST_SUITE(RealTokenizerTest)
#include "real_tokenizer_test.moc"
