// attention-lab train, as a user runs it.
#include "core/base/file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

#include <QTemporaryDir>

using namespace lab;
using namespace lab::test;

class TrainCommandTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Run run(const QString& line) const { return runProgram(line.split(u' '), m_folder.path()); }
    Table computed(const QString& file, const QString& name) const
    {
        return run("compute " + file + " --json --show " + name).json()["matrices"][name].toTable();
    }

private Q_SLOTS:
    void nothingIsSavedThatWouldNotOpen()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("in.attn"), R"({"format": 1, "view": {"pinned": {"view": {"head": 3}}}})");
        const Run run = runProgram({"train", "in.attn", "--text", "the man", "--link", "0:1", "--out", "out.attn"},
                                   folder.path());
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.errors, "view.pinned");
        QVERIFY(!QFileInfo::exists(folder.filePath("out.attn")));
    }

    void aFileThatIsNoSceneIsNotReplaced()
    {
        writeFile(m_folder.filePath("in.csv"), "1,2\n");
        VERIFY_CONTAINS(run("train --link 1:2 --steps 1 --out in.csv").errors, "“in.csv”, which is not a scene");
        QCOMPARE(readFile(m_folder.filePath("in.csv"), 99), "1,2\n");
        for (int time = 0; time < 2; ++time)
            QCOMPARE(run("train --link 1:2 --steps 1 --out scene.json").status, 0);
    }

    void savesOnlyWeightsAndTheyGiveTheLinks()
    {
        const Run trained = run("train --link 1:2 --link 0:3 --link 3:0 --link 1:2 --out a.attn");
        QCOMPARE(trained.status, 0);
        QCOMPARE(trained.out, "");
        VERIFY_CONTAINS(trained.errors, "“the” reads “man” with a share of 0.9");
        const Table shares = computed("a.attn", "shares");
        QCOMPARE_GT(std::min({shares(1, 2), shares(0, 3), shares(3, 0)}), 0.8);
        const Scene scene = loadScene(m_folder.filePath("a.attn"));
        QVERIFY(scene.edits.isEmpty() && scene.matrices.size() == 2);
        QVERIFY(scene.supplied(Stage::Wq) && scene.supplied(Stage::Wk));
    }

    void theSeedDecidesTheResult()
    {
        for (const char* options : {"--seed 5 --out b.attn", "--seed 5 --out c.attn", "--seed 6 --out d.attn"})
            VERIFY_CONTAINS(run(QString("train --link 1:2 --steps 2 ") + options).errors, "Not every link");
        QCOMPARE(distance(computed("b.attn", "wq"), computed("c.attn", "wq")), 0.0);
        QCOMPARE_GT(distance(computed("b.attn", "wq"), computed("d.attn", "wq")), 0.1);
    }

    void trainsANamedHeadAndTheNextWord()
    {
        QCOMPARE(run("train --second-text dog --head cross.0.head.0 --link 0:1 --out e.attn").status, 0);
        QCOMPARE_GT(computed("e.attn", "cross.0.head.0.shares")(0, 1), 0.8);
        QCOMPARE(run("train --next-word --out f.attn").status, 0);
        QCOMPARE_GT(computed("f.attn", "shares")(5, 1), 0.8);
    }

    void failuresSayWhyAndSaveNothing()
    {
        const TinyModel model("gpt2");
        saveScene(model.scene(), m_folder.filePath("pretrained.attn"));
        const QList<std::tuple<QString, int, QString>> cases{{"--link 1:9", 1, "out of range"},
                                                             {"--link 1:2 --link 1:3", 1, "row 1 has two"},
                                                             {"pretrained.attn --link 0:0", 1, "pretrained"},
                                                             {"--next-word --rate 1000", 1, "diverged"},
                                                             {"--link 1:2 --head layer.0.head.3", 1, "--head"},
                                                             {"--link 1-2", 2, "ROW:COL"},
                                                             {"--link 1:2 --rate 0", 2, "above 0"},
                                                             {"--link 1:2 --next-word", 2, "either"},
                                                             {"--seed 1", 2, "either"}};
        for (const auto& [options, status, message] : cases) {
            const Run failed = run("train --out none.attn " + options);
            VERIFY_CONTAINS(failed.errors, message);
            QCOMPARE(failed.status, status);
            QCOMPARE(failed.errors.count(u'\n'), 1);
            QVERIFY(!QFile::exists(m_folder.filePath("none.attn")));
        }
        QCOMPARE(run("train --link 1:2").status, 2);
    }
};

TEST_SUITE(TrainCommandTest)
#include "train_command_test.moc"
