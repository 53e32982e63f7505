// The command line, as scripts see it.
#include "core/base/file.h"
#include "core/files/scene_file.h"
#include "tests/support/checkpoints.h"
#include "tests/support/program.h"
#include "tests/support/scenes.h"

#include <QTemporaryDir>

using namespace lab;
using namespace lab::test;

namespace {

QString example(const QString& name)
{
    return SOURCE_DIR "/resources/examples/" + name + ".attn";
}

} // namespace

class ComputeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void foldersCountFromTheSceneFile()
    {
        const TinyModel model("gpt2");
        const QString path = model.folder() + "/../a.attn";
        saveScene(model.scene(), path);
        QCOMPARE(readJsonFile(path)["model"].toString(), "./my gpt2");
        COMPARE_NEAR(runProgram({"compute", path, "--json"}, "/").json()["matrices"]["shares"].toTable(),
                     numbers(model.scene(), "shares"), 0);
    }

    void aDamagedModelGetsOneLine()
    {
        const TinyModel model("gpt2");
        model.replace("model.safetensors", "\"F32\"", "\"I32\"");
        const Run run = runProgram({"compute", "--model", model.folder()});
        VERIFY_CONTAINS(run.errors, "only F32, F16 and BF16");
        QCOMPARE(run.status, 1);
        QCOMPARE(run.errors.count(u'\n'), 1);
    }

    void theDefaultIsTheOpeningScene()
    {
        const Run run = runProgram({"compute", "--json"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.errors, "");
        QCOMPARE(run.json().keys(), (QStringList{"matrices", "second_tokens", "tokens"}));
        QCOMPARE(run.json()["tokens"].items()[0]["text"].toString(), "Watch");
        QCOMPARE(run.json()["matrices"].keys(), (QStringList{"output", "shares"}));
        COMPARE_NEAR(run.json()["matrices"]["shares"].toTable(), numbers(Scene(), "shares"), 0);
    }

    void tablesAreLabelled()
    {
        QCOMPARE(runProgram({"compute", example("c-excluded"), "--paper"}).out,
                 "shares (1×3)\n           A      B  C\nquery  0.731  0.269  0\n\noutput (1×2)\n         1st    "
                 "2nd\nquery  1.462  0.538\n");
        VERIFY_CONTAINS(runProgram({"compute", "--text", "the cat. the cat"}).out, "cat (4)");
    }

    void paperJsonIsRounded()
    {
        VERIFY_CONTAINS(runProgram({"compute", example("three-positions"), "--paper", "--json"}).out,
                        "[0.665, 0.245, 0.09]");
        VERIFY_CONTAINS(runProgram({"compute", example("all-scores-0"), "--paper", "--json"}).out,
                        "[0.3333333, 0.3333333, 0.3333333]");
    }

    void computeAndExportRoundAlike()
    {
        const QTemporaryDir folder;
        Scene scene = threePositions();
        scene.view.decimals = 2;
        saveScene(scene, folder.filePath("exact.attn"));
        scene.view.paper = true;
        saveScene(scene, folder.filePath("a.attn"));
        const auto run = [&](const QString& line) { return runProgram(line.split(u' '), folder.path()); };
        for (const auto& [name, row] : {std::pair{"a.attn", "0.67,0.24,0.09"}, {"exact.attn", "0.665,0.245,0.09"}}) {
            VERIFY_CONTAINS(run(QString("compute %1 --paper --json").arg(name)).out.remove(u' '), row);
            run(QString("export %1 --paper --show shares --out a.csv").arg(name));
            VERIFY_CONTAINS(readFile(folder.filePath("a.csv"), 1 << 20), row);
        }
        VERIFY_CONTAINS(run("compute a.attn --paper --json --decimals 3").out, "[0.665, 0.245, 0.09]");
        VERIFY_CONTAINS(run("compute a.attn --json --decimals 3").errors, "--decimals changes nothing");
        VERIFY_CONTAINS(run("export a.attn --show shares --decimals 3 --out a.csv").errors,
                        "--decimals changes nothing");
    }

    void shiftedExponentialsAreSaidToBe()
    {
        const QTemporaryDir folder;
        saveScene(sceneOf("'model': 'given', 'matrices': {'scores': [[30, 29]]}"), folder.filePath("a.attn"));
        const auto errors = [&](const QString& line) { return runProgram(line.split(u' '), folder.path()).errors; };
        QCOMPARE(errors("compute a.attn"), "");
        QCOMPARE(errors("compute a.attn --show shares --show totals").count("is subtracted first"), 1);
        QCOMPARE(errors("compute a.attn --show exponentials --paper").count("is subtracted first"), 1);
    }

    void jsonLabelsGivenNumbers()
    {
        const JsonValue labels = runProgram({"compute", example("three-positions"), "--json"}).json()["labels"];
        QCOMPARE(labels["rows"].toStrings(), QStringList{"query"});
        QCOMPARE(labels["cols"].toStrings(), (QStringList{"A", "B", "C"}));
    }

    void aWorksheetPassesOnTheScenesNotices()
    {
        const QTemporaryDir folder;
        VERIFY_CONTAINS(
            runProgram({"worksheet", "--text", "the zzz", "--out", "a.pdf", "--key", "b.pdf"}, folder.path()).errors,
            "Not in the vocabulary");
    }

    void starsExpandToFullNames()
    {
        const Run run = runProgram(
            {"compute", example("two-heads"), "--json", "--show", "layer.*.head.*.q", "--show", "wo", "--repeat", "3"});
        QCOMPARE(run.json()["matrices"].keys(), (QStringList{"layer.0.head.0.q", "layer.0.head.1.q", "wo"}));
    }

    void overridesAndNotices()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("s.csv"), "3,5,2\n");
        const Run given
            = runProgram({"compute", "--model", "given", "--matrix", "scores=s.csv", "--json"}, folder.path());
        COMPARE_NEAR(given.json()["matrices"]["shares"].toTable(), (Table{{0.114, 0.844, 0.042}}), 5e-4);

        saveScene(sceneOf("'edits': [{'at': 'mask', 'row': 3, 'set': 0}]"), folder.filePath("a.attn"));
        const Run shorter = runProgram({"compute", "a.attn", "--text", "the man", "--json"}, folder.path());
        QCOMPARE(shorter.json()["tokens"].items().size(), 2U);
        VERIFY_CONTAINS(shorter.errors, "Dropped an edit");
        saveScene(sceneOf("'view': {'head': 3}"), folder.filePath("b.attn"));
        VERIFY_CONTAINS(runProgram({"compute", "b.attn"}, folder.path()).errors,
                        "view: “layer.0.head.3.shares”: head 3 is out of range");
        VERIFY_CONTAINS(runProgram({"compute", example("all-excluded")}).errors, "Nothing is allowed");
        QCOMPARE(runProgram({"compute", "--text", "", "--json"}).json()["matrices"]["shares"].items().size(), 0U);
    }

    void failuresHaveOneLineAndTheirStatus()
    {
        const QList<std::tuple<QStringList, int, QString>> failures{
            {{"compute", "missing.attn"}, 1, "missing.attn: can’t be read"},
            {{"missing.attn"}, 1, "missing.attn: can’t be read"},
            {{"compute", "--show", "nonsense"}, 1, "“nonsense”"},
            {{"compute", "--text", QString("a ").repeated(2049)}, 1, "2,048"},
            {{}, 1, "no display"},
            {{"compute", "--nonsense"}, 2, "nonsense"},
            {{"compute", "--repeat", "0"}, 2, "--repeat"},
            {{"compute", "--matrix", "wq"}, 2, "NAME=FILE"},
            {{"compute", "a", "b"}, 2, "one scene"},
            {{"a.lesson", "--text", "hi"}, 2, "neither a lesson nor --desktop"},
            {{"train", "--link", "1:2", "--head", "layer.0.head.*", "--out", "a.attn"}, 2, "is not one head"},
            {{"compte"}, 2, "neither a command"}};
        for (const auto& [arguments, status, message] : failures) {
            const Run run = runProgram(arguments);
            VERIFY_CONTAINS(run.errors, message);
            QCOMPARE(run.status, status);
            QCOMPARE(run.errors.count(u'\n'), 1);
            QCOMPARE(run.out, "");
        }
    }

    void helpNeedsNoDisplay()
    {
        VERIFY_CONTAINS(runProgram({"--help"}).out, "compute");
        VERIFY_CONTAINS(runProgram({"compute", "--help"}).out, "--show");
        VERIFY_CONTAINS(runProgram({"--version"}).out, "attention-lab 2.0.");
    }
};

TEST_SUITE(ComputeTest)
#include "compute_test.moc"
