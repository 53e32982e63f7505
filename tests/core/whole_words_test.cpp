// Tokens joined into words, shares by words, and a word's position between two sentences.
#include "core/analysis/word_path.h"
#include "core/base/text.h"
#include "tests/support/checkpoints.h"

using namespace lab;
using namespace lab::test;

namespace {

Words wordsIn(const Scene& scene, Stack stack = Stack::Main)
{
    const PlanPtr plan = prepare(scene);
    return wholeWordsOf(*plan, plan->catalog.at(HeadId{stack}[Stage::Shares]).rows);
}

QString joined(const Words& words)
{
    QStringList texts;
    for (const Word& word : words)
        texts << word.text;
    return texts.join(u'|');
}

} // namespace

class WholeWordsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wordsAreWhatWhiteSpaceSeparates()
    {
        const QString text = "Unbelievably, the (well-known) cat didn't sit.";
        const QString words = "Unbelievably|,|the|(|well-known|)|cat|didn't|sit|.";
        QCOMPARE(joined(wordsIn({.text = text})), words);
        QCOMPARE(joined(wordsIn(TinyModel("gpt2").scene(text))), words);
        QCOMPARE(joined(wordsIn(TinyModel("bert").scene(text))), "[CLS]|" + words + "|[SEP]");
        QCOMPARE(joined(wordsIn(TinyModel("t5").scene("the quixotic cat sat."))), "the|quixotic|cat|sat|.|</s>");
        QCOMPARE(joined(wordsIn(TinyModel("gpt2").scene("a\n猫 cat "))), "a|\n|猫|cat| ");
    }

    void eachTextHasItsOwnWords()
    {
        const TinyModel bert("bert");
        QCOMPARE(joined(wordsIn({.model = bert.folder(), .text = "the [MASK].", .secondText = "Unbelievable dogs"})),
                 "[CLS]|the|[MASK]|.|[SEP]|Unbelievable|dogs|[SEP]");
        QCOMPARE(joined(wordsIn({.secondText = "it's a dog"}, Stack::Cross)), "it's|a|dog");
        QCOMPARE(joined(wordsIn(threePositions())), "query");
        QCOMPARE(uniqueLabelsOf(wordsIn({.text = "don't go, don't"})).join(u'|'), "don't (0)|go|,|don't (5)");
    }

    void everyTokenIsInOneWord()
    {
        Random random(5, "words");
        const QStringList pieces{"cat", "Unbelievably", " ", " ", "  ", "\n", ".", "“", "猫", "🙂", "-", "é", "'s"};
        for (const char* name : {"gpt2", "bert", "t5", "llama"}) {
            const TinyModel model(name);
            for (int round = 0; round < 60; ++round) {
                QString text;
                for (int count = random.below(5); count >= 0; --count)
                    text += random.pick(pieces);
                int next = 0;
                for (const Word& word : wordsIn(model.scene(text))) {
                    QCOMPARE(std::exchange(next, word.tokens.end()), word.tokens.first);
                    QVERIFY2(word.tokens.count == 1
                                 || (text.contains(word.text) && word.text.simplified() == word.text
                                     && !word.text.contains(u' ')),
                             qUtf8Printable(text));
                }
                QCOMPARE(next, prepare(model.scene(text))->first.size());
            }
        }
    }

    void columnsAreAddedAndRowsAveraged()
    {
        const Words words{{{0, 2}}, {{2, 1}}};
        const Grid shares(Table({{0.5, 0.25, 0.25}, {0.125, 0.125, 0.75}, {0, 1, 0}}));
        COMPARE_NEAR(sharesByWords(shares, words, words, {}).table(), Table({{0.5, 0.5}, {1, 0}}), 0);
        COMPARE_NEAR(anyByWords(shares, words, words).table(), Table({{1, 1}, {1, 0}}), 0);
        const Grid rounded(Table({{0.11, 0.22, 0.67}, {0.1, 0.2, 0.7}, {0, 1, 0}}));
        COMPARE_NEAR(sharesByWords(rounded, words, words, {true, 2}).table().row(0), Table({{0.32, 0.69}}), 0);
    }

    void aPositionIsMeasuredAlongTheLineFromAToB()
    {
        const Table a{{1, 1}, {0, 0}};
        const Table b{{3, 1}, {0, 4}};
        COMPARE_NEAR(Table(positionsBetween(Table({{1.5, 9}, {7, -2}}), a, b)), Table({{0.25}, {-0.5}}), 1e-12);
        VERIFY_CONTAINS(errorOf([&] { positionsBetween(b, a, a); }), "same numbers");
    }

    void aWordIsFoundInAnotherSentenceOrNamedAsMissing()
    {
        const TinyModel bert("bert");
        Scene edited = bert.scene("a dog");
        edited.edits << Edit{parseName("layer.*.head.*.output")};
        const Trace trace = Trace::evaluate(prepare(edited));
        const Scene other = bert.scene("the Cat sat");
        const Span cat = wordsIn(other)[2].tokens;
        COMPARE_NEAR(resultsIn(other.text, "CAT", trace).row(1),
                     numbers(other, "layer.1.result").middleRows(cat.first, cat.count).colwise().mean(), 1e-6);
        VERIFY_CONTAINS(errorOf([&] { resultsIn("the cats sat", "cat", trace); }), "need the word “cat”");
    }

    void numbersDoNotBreakAcrossLines()
    {
        const auto marked = [](const QString& text) {
            return withNumbersUnbroken(text).replace(QChar::Nbsp, u'_').replace(u'\u2060', u'^');
        };
        QCOMPARE(marked("gives <.01 to (−1.5, 2), a < b (so, no)"), "gives <^.01 to (−^1.5,_2), a < b (so, no)");
        QCOMPARE(marked("(1, 2, 3, 4) (1, 2, 3, 4, 5, …)"), "(1,_2,_3,_4) (1,_2,_3, 4,_5,_…)");
    }
};

TEST_SUITE(WholeWordsTest)
#include "whole_words_test.moc"
