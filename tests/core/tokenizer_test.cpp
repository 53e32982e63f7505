// Small pretrained tokenizers against stored results of the `tokenizers` library, and damaged files.
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/tokenizers/pretrained_tokenizer.h"
#include "core/tokenizers/word_tokenizer.h"
#include "tests/support/scenes.h"
#include "tests/support/token_cases.h"

#include <QTemporaryDir>

using namespace lab;
using namespace lab::test;

namespace {

std::shared_ptr<const Tokenizer> small(const QString& name)
{
    return loadTokenizer(tokenizerFixture(name));
}

std::shared_ptr<const Tokenizer> fromFiles(const QMap<QString, QByteArray>& files)
{
    const QTemporaryDir folder;
    for (const QString& name : files.keys())
        writeFile(folder.filePath(name), files[name]);
    return loadTokenizer(folder.path());
}

/// A small tokenizer with some stages replaced. The members of "model" are replaced one by one.
std::shared_ptr<const Tokenizer> changed(const QString& base, const QJsonObject& stages, const QJsonObject& beside = {})
{
    QJsonObject json = readJsonFile(tokenizerFixture(base + "/tokenizer.json")).raw().toObject();
    QVariantMap model = json["model"].toObject().toVariantMap();
    model.insert(stages["model"].toObject().toVariantMap());
    for (const QString& key : stages.keys())
        json[key] = stages[key];
    json["model"] = QJsonObject::fromVariantMap(model);
    QMap<QString, QByteArray> files{{"tokenizer.json", jsonText(json)}};
    for (const QString& name : beside.keys())
        files[name] = jsonText(beside[name]);
    return fromFiles(files);
}

/// From JSON members, with ' for ".
QJsonObject objectOf(QByteArray members)
{
    return parseJson('{' + members.replace('\'', '"') + '}').raw().toObject();
}

void addAllSmallOnes()
{
    QTest::addColumn<QString>("name");
    for (const char* name :
         {"gpt2", "bert", "bert-vocab-only", "llama", "llama-byte-fallback", "t5", "roberta", "xlm-roberta"})
        QTest::newRow(name) << name;
}

} // namespace

class TokenizerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void matchesTheReference_data() { addAllSmallOnes(); }
    void matchesTheReference()
    {
        QFETCH(const QString, name);
        const QStringList differences = differencesFrom("expected/" + name + ".json", *small(name));
        QVERIFY2(differences.isEmpty(), qUtf8Printable(differences.join(u'\n')));
    }

    void otherStagesMatchTheReference_data()
    {
        QTest::addColumn<QJsonObject>("variant");
        for (const JsonValue& row : readJsonFile(tokenizerFixture("expected/variants.json")).items())
            QTest::newRow(qPrintable(row["name"].toString())) << row.raw().toObject();
    }
    void otherStagesMatchTheReference()
    {
        QFETCH(const QJsonObject, variant);
        const auto tokenizer
            = changed(variant["base"].toString(), variant["stages"].toObject(), variant["files"].toObject());
        if (variant["mask"].isDouble())
            QCOMPARE(tokenizer->maskId(), variant["mask"].toInt());
        const TokenResults results = resultsOf(*tokenizer);
        QCOMPARE(digestOf(results.ids.join(u'\n')), variant["ids"].toString());
        QCOMPARE(digestOf(results.places.join(u'\n')), variant["places"].toString());
    }

    void aClassOfAnotherKindKeepsTheFile()
    {
        const auto named
            = changed("llama", {}, objectOf("'tokenizer_config.json': {'tokenizer_class': 'LlamaTokenizer'}"));
        QCOMPARE(differencesFrom("expected/llama.json", *named), QStringList());
    }

    void tokensAreShownAsPeopleReadThem()
    {
        const auto gpt2 = small("gpt2");
        QCOMPARE(textsOf(gpt2->encode(" the\n我", 99)), QStringList({" the", "\n", "<0xE6>", "<0x88>", "<0x91>"}));
        QCOMPARE(textsOf(small("llama-byte-fallback")->encode("the\n我", 99)),
                 QStringList({"<s>", " the", "\n", "<0xE6>", "<0x88>", "<0x91>"}));
        QCOMPARE(textsOf(small("t5")->encode("the", 99)), QStringList({" the", "</s>"}));
        const auto bert = small("bert");
        QCOMPARE(bert->textOf(bert->idOf("##s")), "##s");
        QCOMPARE(bert->idOf("[MASK]"), 4);
        QCOMPARE(bert->idOf("[NONE]"), unknownId);
        QCOMPARE(gpt2->textOf(384), "<id 384>");
        QCOMPARE(gpt2->textOf(-1), "<id -1>");
    }

    void decodingGivesTheTextBack_data() { addAllSmallOnes(); }
    void decodingGivesTheTextBack()
    {
        QFETCH(const QString, name);
        const auto tokenizer = small(name);
        const bool knowsBytes = name == "gpt2" || name.startsWith("llama");
        const QString text = knowsBytes ? "The  我\n😀\uFEFF café" : "the cats sat, mostly.";
        QCOMPARE(tokenizer->decode(idsOf(tokenizer->encodeBare(text, 99))), text);
    }

    void aPairHasTypesAndPlacesInEachText()
    {
        const Tokens tokens = small("bert")->encodePair("😀 the", "The", 99);
        QCOMPARE(textsOf(tokens), QStringList({"[CLS]", "[UNK]", "the", "[SEP]", "the", "[SEP]"}));
        QCOMPARE(tokens[2], Token({tokens[2].id, "the", 3, 6}));
        QCOMPARE(tokens[4], Token({tokens[2].id, "the", 0, 3, 1}));
        QCOMPARE(tokens[5], Token({3, "[SEP]", 0, 0, 1, true}));
    }

    void halfASurrogatePairIsOneCharacter()
    {
        const Tokens tokens = small("gpt2")->encode(QString(QChar(0xD83D)), 99);
        QCOMPARE(textsOf(tokens), QStringList({"<0xEF>", "<0xBF>", "<0xBD>"}));
        QCOMPARE(tokens.last().end, 1);
    }

    void aHugeTextBeginsAsAShortOneDoes_data() { addAllSmallOnes(); }
    void aHugeTextBeginsAsAShortOneDoes()
    {
        QFETCH(const QString, name);
        const auto tokenizer = small(name);
        const QString huge = QString("the cat ").repeated(2'000'000);
        const Tokens tokens = tokenizer->encodeBare(huge, 512);
        QCOMPARE(tokens.size(), 513);
        QCOMPARE(tokens, tokenizer->encodeBare(huge.first(8000), INT_MAX).first(tokens.size()));
        QCOMPARE(tokenizer->encodeBare(QString("the").repeated(10'000), INT_MAX).last().end, 30'000);
    }

    void badFilesAreRefused_data()
    {
        QTest::addColumn<QString>("base");
        QTest::addColumn<QByteArray>("stages");
        const auto add = [](const char* base, const char* stages, const char* message) {
            QTest::newRow(message) << base << QByteArray(stages);
        };
        add("gpt2", "'model': {'vocab': {'a': -1}}", "the id of “a” must be");
        add("gpt2", "'model': {'vocab': {'b': 2000000000}}", "the id of “b” must be");
        add("gpt2", "'model': {'vocab': {'a': 0, 'b': 0}}", "both have the id 0");
        add("gpt2", "'model': {'vocab': 3}", "model.vocab: expected");
        add("gpt2", "'model': {'merges': ['q q']}", "model.merges: “qq” is not in the vocabulary");
        add("gpt2", "'model': {'merges': [['a']]}", "entry 0 is not a pair");
        add("gpt2", "'model': {'dropout': 0.1}", "dropout: is not supported");
        add("gpt2", "'model': {'end_of_word_suffix': '</w>'}", "end_of_word_suffix: is not supported");
        add("gpt2", "'model': {'type': 'WordLevel'}", "“WordLevel” is not supported");
        add("gpt2", "'normalizer': {'type': 'Nmt'}", "“Nmt” is not supported");
        add("gpt2", "'pre_tokenizer': {'type': 'UnicodeScripts'}", "“UnicodeScripts” is not supported");
        add("gpt2", "'post_processor': {'type': 'Other'}", "“Other” is not supported");
        add("gpt2", "'pre_tokenizer': {'type': 'Split', 'pattern': {'Regex': '(a'}}", "expression “(a”");
        add("gpt2", "'added_tokens': [{'id': -5, 'content': 'x'}]", "added_tokens[0].id: -5 is out of range");
        add("bert", "'model': {'unk_token': 'nowhere'}", "“nowhere” is not in the vocabulary");
        add("bert", "'post_processor': {'type': 'BertProcessing', 'cls': ['a', 999], 'sep': ['b', 999]}", "the id 999");
        add("t5", "'post_processor': {'type': 'TemplateProcessing'}", "no place for the text");
        add("t5", "'model': {'unk_id': 5000}", "no token has the id 5000");
        add("t5", "'model': {'vocab': []}", "no token has the id 2");
        add("t5", "'model': {'vocab': [['a']]}", "not a token with its score");
        add("t5", "'normalizer': {'type': 'Precompiled', 'precompiled_charsmap': '/P///wAA'}", "is damaged");
        add("t5", "'normalizer': {'type': 'Precompiled', 'precompiled_charsmap': 'BAAAAGEFAAAA'}", "characters is");
    }
    void badFilesAreRefused()
    {
        QFETCH(const QString, base);
        QFETCH(const QByteArray, stages);
        const QString message = errorOf([&] { changed(base, objectOf(stages)); });
        QVERIFY2(message.contains(QString::fromUtf8(QTest::currentDataTag())), qUtf8Printable(message));
        QVERIFY(message.startsWith("tokenizer.json: ") && !message.contains(u'\n'));
    }

    void missingAndTruncatedFilesAreNamed()
    {
        const auto refusal = [](const QMap<QString, QByteArray>& files) { return errorOf([&] { fromFiles(files); }); };
        VERIFY_CONTAINS(refusal({}), "tokenizer.json (or vocab.txt, for BERT) is missing");
        VERIFY_CONTAINS(refusal({{"spiece.model", "x"}}), "spiece.model is not supported");
        const QByteArray whole = readFile(tokenizerFixture("t5/tokenizer.json"), 1 << 20);
        for (qsizetype size = 0; size < whole.size() - 2; size += 97)
            VERIFY_CONTAINS(refusal({{"tokenizer.json", whole.first(size)}}), "tokenizer.json: ");
        VERIFY_CONTAINS(refusal({{"vocab.txt", ""}}), "vocab.txt: “[UNK]” is not in the vocabulary");
        VERIFY_CONTAINS(refusal({{"vocab.txt", "a"}, {"tokenizer_config.json", "{"}}), "tokenizer_config.json: ");
        const QByteArray japanese = jsonText(objectOf("'tokenizer_class': 'BertJapaneseTokenizer'"));
        VERIFY_CONTAINS(refusal({{"vocab.txt", "a"}, {"tokenizer_config.json", japanese}}), "BertJapaneseTokenizer");
    }

    void vocabTxtAloneIsUncasedBert()
    {
        const auto tokenizer = fromFiles({{"vocab.txt", "[UNK]\r\n[CLS]\r\n[SEP]\r\n[MASK]\r\ncafe\r\n##s\r\n"},
                                          {"added_tokens.json", jsonText(objectOf("'glorp': 6"))}});
        QCOMPARE(idsOf(tokenizer->encode("CAFÉS [MASK] Glorp x", 99)), QList<int>({1, 4, 5, 3, 6, 0, 2}));
    }

    void theClassroomTokenizerHasTheSameMethods()
    {
        const WordTokenizer words({"a", "cat"});
        QCOMPARE(words.idOf("cat"), 1);
        QCOMPARE(words.decode({0, 1}), "a cat");
        QVERIFY_THROWS_EXCEPTION(Error, words.encodePair("a", "cat", 9));
    }
};

TEST_SUITE(TokenizerTest)
#include "tokenizer_test.moc"
