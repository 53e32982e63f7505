// Inputs that the harnesses in tests/fuzz found. Some fail only under a sanitizer.
#include "tests/support/scenes.h"

using namespace lab;
using namespace lab::test;

class FuzzFindsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void severalHeadsWithNoTokens()
    {
        const Scene scene = sceneOf("'text': '', 'settings': {'embedding_size': 4, 'head_size': 2, 'heads': 2}");
        const Table q = numbers(scene, "layer.0.head.1.q");
        QCOMPARE(q.rows(), 0);
        QCOMPARE(q.cols(), 2);
    }
};

TEST_SUITE(FuzzFindsTest)
#include "fuzz_finds_test.moc"
