// Each limit refuses by name, in a process that has only 3 GB of address space.
#include "core/base/file.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

#include <QTemporaryDir>
#include <QTest>

#include <sys/resource.h>

using namespace lab;
using namespace lab::test;

namespace {

QByteArray zeros(int rows, int cols)
{
    const QByteArray row = "[0" + QByteArray(",0").repeated(cols - 1) + ']';
    return '[' + QByteArrayList(rows, row).join(',') + ']';
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
#ifndef __SANITIZE_ADDRESS__ // which reserves terabytes
        const rlimit space{3'000'000'000, 3'000'000'000};
        QCOMPARE(setrlimit(RLIMIT_AS, &space), 0);
#endif
    }

    void refusesByName_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QString>("named");
        const QByteArray full = zeros(1024, 1024);
        const auto add = [](const char* name, const QByteArray& members, const char* named) {
            QTest::newRow(name) << members << named;
        };
        add("tokens", "'text': '" + QByteArray("a ").repeated(2049) + "'", "2,048");
        add("a huge text", "'text': '" + QByteArray("a ").repeated(10'000'000) + "'", "2,048");
        add("generated", "'generated': [0" + QByteArray(",0").repeated(100'000) + ']', "2,048");
        add("embedding", "'settings': {'embedding_size': 2000000000}", "512");
        add("heads", "'settings': {'heads': 512, 'head_size': 512}", "512");
        add("a side", "'model': 'given', 'matrices': {'scores': " + zeros(1025, 1) + '}', "1,024");
        add("all numbers",
            "'model': 'given', 'matrices': {'q': " + full + ", 'k': " + full + ", 'v': " + full + ", 'mask': " + full
                + '}',
            "4 million");
        add("a number", "'edits': [{'at': 'scale', 'set': 1000001}]", "10^6");
        add("the file", "'text': '" + QByteArray(128 << 20, 'a') + "'", "128 MB");
    }

    void refusesByName()
    {
        QFETCH(QByteArray, members);
        QFETCH(const QString, named);
        const QTemporaryDir folder;
        writeFile(folder.filePath("big.attn"), "{\"format\": 1, " + members.replace('\'', '"') + '}');
        const Run run = runProgram({"compute", folder.filePath("big.attn")});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.errors, named);
    }

    void theLargestClassroomSceneRuns()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("big.attn"),
                  R"({"format": 1, "settings": {"embedding_size": 512, "head_size": 64, "heads": 8, "block": true}})");
        const Run run = runProgram({"compute", folder.filePath("big.attn"), "--text", QString("the ").repeated(2048),
                                    "--show", "totals", "--json"});
        QCOMPARE(run.json()["matrices"]["totals"].toTable().rows(), 2048);
    }
};

TEST_SUITE(LimitsTest)
#include "limits_test.moc"
