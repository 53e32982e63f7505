// --words, and the Word meanings model, on the command line.
#include "core/base/file.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"
#include "tests/support/svg.h"

#include <QRegularExpression>
#include <QTemporaryDir>

using namespace lab;
using namespace lab::test;

class WordsTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

private Q_SLOTS:
    void jsonNamesTheCoordinates()
    {
        const JsonValue json
            = runProgram({"compute", "--model", "meanings", "--text", "the river bank", "--json"}).json();
        QCOMPARE(json["coordinates"].toStrings().join(u' '), "water money time seeing animal sport computer food");
        QCOMPARE(json["matrices"]["output"].toTable().cols(), 8);
        QVERIFY(!json["words"].exists() && !runProgram({"compute", "--json"}).json()["coordinates"].exists());
    }

    void computeAndExportJoinWords()
    {
        const QStringList scene{"--text", "don't go", "--show", "shares"};
        const Table tokens
            = runProgram(QStringList{"compute", "--json"} + scene).json()["matrices"]["shares"].toTable();
        const JsonValue json
            = runProgram(QStringList{"compute", "--json", "--words", "--show", "scores"} + scene).json();
        const Table expected{{tokens.topLeftCorner(3, 3).sum() / 3, tokens.topRightCorner(3, 1).sum() / 3},
                             {tokens.bottomLeftCorner(1, 3).sum(), tokens(3, 3)}};
        QCOMPARE(json["words"].toStrings(), (QStringList{"don't", "go"}));
        COMPARE_NEAR(json["matrices"]["shares"].toTable(), expected, 1e-6);
        QCOMPARE(json["matrices"]["scores"].toTable().rows(), 4);
        VERIFY_CONTAINS(runProgram(QStringList{"compute", "--words"} + scene).out, "shares (2×2)");

        const QString path = m_folder.filePath("words.csv");
        QCOMPARE(runProgram(QStringList{"export", "--words", "--out", path} + scene).status, 0);
        const QStringList lines = decodeText(readFile(path, 9999)).trimmed().split(u'\n');
        QCOMPARE(lines.size(), 3);
        VERIFY_CONTAINS(lines[0], "don't,go");
        QVERIFY(std::abs(lines[2].section(u',', 1, 1).toDouble() - expected(1, 0)) < 1e-6);
        VERIFY_CONTAINS(runProgram({"export", "--words", "--show", "q", "--out", path}).errors, "changes nothing");
    }

    void anExportedPageSaysNothingOfClicksAndKeepsItsCaption()
    {
        const QString text = "She sat on the bank of the river and thought about the loan for a while";
        const QString path = m_folder.filePath("page.svg");
        for (const QString page : {"sentence", "overview", "tokens", "embedding", "qkv", "attention", "output", "block",
                                   "train", "spread", "slide"}) {
            const Run run = runProgram({"export", "--model", page == "sentence" ? "meanings" : "classroom", "--text",
                                        text, "--page", page, "--out", path});
            QVERIFY2(run.status == 0, qUtf8Printable(run.errors));
            const QString all = textsInSvg(readFile(path, 1 << 26)).join(u' ').simplified();
            static const QRegularExpression hint(R"((?i)\b(click|drag|press|select|ctrl|cut this)\b.{0,30})");
            QCOMPARE(hint.match(all).captured(), "");
            QVERIFY2(page == "spread" || all.contains(text), qUtf8Printable(page));
        }
    }
};

TEST_SUITE(WordsTest)
#include "words_test.moc"
