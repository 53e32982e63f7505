// attention-lab why, as a script calls it.
#include "core/base/file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/program.h"

using namespace lab;
using namespace lab::test;

class WhyCommandTest : public QObject {
    Q_OBJECT

    TinyModel m_model{"gpt2"};

    Run why(const QStringList& options) const
    {
        return runProgram(QStringList{"why", "--model", m_model.folder()} + options);
    }

private Q_SLOTS:
    void theDifferenceIsThatOfTheLogits()
    {
        const QStringList question{"--text", "the cat sat", "--token", " the", "--versus", " an", "--json"};
        for (const bool start : {false, true}) {
            const JsonValue found = why(question + (start ? QStringList{"--start-token"} : QStringList())).json();
            Scene scene = m_model.scene();
            scene.startToken = start;
            const Table logits = numbers(scene, "logits");
            QVERIFY(std::abs(found["difference"].toDouble() - logits(0, found["token"]["id"].toInt())
                             + logits(0, found["versus"]["id"].toInt()))
                    < 1e-5);
            QCOMPARE(found["token"]["text"].toString(), " the");
            QCOMPARE(found["tokens"].items().front()["id"].toInt() == 1, start);
            QVERIFY(!found["patching"].exists() && !found["compared_difference"].exists());
        }
    }

    void onePairIsItsOwnMean()
    {
        writeFile(m_model.file("pairs.csv"),
                  "\xEF\xBB\xBFtext;compared_text;token;versus\r\nthe an the;the the the; the; an\r\n");
        const JsonValue one = why({"--text", "the an the", "--compared-text", "the the the", "--token", " the",
                                   "--versus", " an", "--json"})
                                  .json();
        const JsonValue mean = why({"--pairs", m_model.file("pairs.csv"), "--json"}).json();
        for (const char* key : {"difference", "compared_difference", "words", "attribution", "patching"})
            QVERIFY2(one[key].exists() && mean[key].raw() == one[key].raw(), key);
        VERIFY_CONTAINS(why({"--pairs", m_model.file("pairs.csv")}).out, "Which heads carry it");
    }

    void mistakesAreNamed()
    {
        const QList<std::tuple<QStringList, int, QString>> cases{
            {{"--token", "an"}, 0, "Did you mean “ an”?"},
            {{"--token", "thezzq"}, 1, "Did you mean “ the”?"},
            {{"--text", "the an", "--compared-text", "the an the"},
             1,
             "from position 3, where the text has nothing and the compared text “␣the”"},
            {{"--pairs", "missing.csv"}, 1, "missing.csv"},
            {{"--pairs", "a.csv", "--token", "an"}, 2, "takes the place of"},
            {{"--text", ""}, 1, "no tokens"},
            {{"--model", "classroom"}, 1, "makes no prediction"}};
        for (const auto& [options, status, message] : cases) {
            const Run run = why(options);
            VERIFY_CONTAINS(run.errors, message);
            QCOMPARE(run.status, status);
        }
    }
};

TEST_SUITE(WhyCommandTest)
#include "why_command_test.moc"
