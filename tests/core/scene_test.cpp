// Scene files, their errors and limits, and the rules for changing a scene.
#include "core/base/file.h"
#include "core/editing/cells.h"
#include "core/editing/given_shape.h"
#include "core/teaching/lesson_file.h"
#include "tests/support/scenes.h"

#include <QScopeGuard>
#include <QStringEncoder>
#include <QTemporaryDir>
#include <QTranslator>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

using namespace lab;
using namespace lab::test;

class SceneTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesReadAndWriteAlike()
    {
        for (const char* name : {"embedding_table", "input", "decoder.input", "layer.3.concat", "layer.*.head.*.mask",
                                 "cross.1.head.2.shares", "logits"})
            QCOMPARE(fullName(parseName(name)), name);
        QCOMPARE(fullName(parseName("shares")), "layer.0.head.0.shares");
        QCOMPARE(fullName(parseName("wo")), "layer.0.wo");
    }

    void everyExceptionEndsAJobWithAMessage()
    {
        QCOMPARE(failureOf([] { throw Error("no such row"); }), "no such row");
        VERIFY_CONTAINS(failureOf([] { throw std::bad_alloc(); }), "memory");
        VERIFY_CONTAINS(failureOf([] { throw std::out_of_range("map::at"); }), "map::at");
        QVERIFY(!failureOf([] { throw std::runtime_error(""); }).isEmpty());
        QCOMPARE(failureOf([] { throw Cancelled(); }), "");
    }

    void countsChooseTheirEnglishFormsUnlessATranslationIsLoaded()
    {
        const auto said = [](int count) { return lab::tr("%n token(s) (was|were) cut (here)", nullptr, count); };
        QCOMPARE(said(0), "0 tokens were cut (here)");
        QCOMPARE(said(1), "1 token was cut (here)");
        QCOMPARE(lab::tr("f(s)"), "f(s)");

        struct MadeUp : QTranslator {
            bool isEmpty() const override { return false; }
            QString translate(const char*, const char*, const char*, int) const override { return "%n xs"; }
        } translation;
        QCoreApplication::installTranslator(&translation);
        QCOMPARE(said(2), "2 xs");
    }

    void badScenesSayWhatAndWhere_data()
    {
        QTest::addColumn<QByteArray>("members");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* members, const char* message) {
            QTest::newRow(members) << QByteArray(members) << QString(message);
        };
        row("'txet': 'a'", "unknown key “txet”");
        row("'text': 5", "text: expected text in quotes, found 5");
        row("'text': null", "text: null is not a value");
        row("'view': {'decimals': null}", "view.decimals: null");
        row("'edits': [{'at': 'mask', 'row': null, 'set': 0}]", "edits[0].row: null");
        row("'labels': {'rows': ['a']}", "labels: only given numbers");
        row("'revision': 'main'", "revision: only a pretrained model");
        row("'view': {'slide': 'layer.0.head.1.q'}", "view.slide: expected a bare name");
        row("'view': {'pinned': {'format': 7}}", "view.pinned: this scene is in format 7");
        row("'model': 'given', 'matrices': {'v': [[1]], 'layer.0.head.0.v': [[2]]}", "“v” is given twice");
        row("\n'text': 'a'\n'model': 'given'", "line 3 is not valid JSON");
        row("'settings': {'head': 2}", "settings: unknown key “head”");
        row("'settings': {'heads': 1.5}", "settings.heads: expected a whole number");
        row("'settings': {'embedding_size': 513}", "513 is out of range (1 to 512)");
        row("'settings': {'heads': 100}", "100×6, past the limit of 512");
        row("'settings': {'position': 'rotary', 'head_size': 5}", "head size must be even");
        row("'settings': {'weights': 'trained', 'heads': 2}", "Trained weights exist only");
        row("'edits': [{'at': 'mask', 'set': 0}, {'at': 'maks', 'set': 0}]", "edits[1].at: unknown matrix name “maks”");
        row("'edits': [{'at': 'layer.0.mask', 'set': 0}]", "did you mean “layer.0.head.0.mask”");
        row("'edits': [{'at': 'layer.1.head.0.mask', 'set': 0}]", "layer 1 is out of range");
        row("'edits': [{'at': 'layer.0.head.1.mask', 'set': 0}]", "head 1 is out of range");
        row("'edits': [{'at': 'mask', 'row': 4, 'set': 0}]", "edits[0]: row 4 is out of range");
        row("'edits': [{'at': 'wq', 'col': [2, 6], 'set': 0}]", "col 6 is out of range");
        row("'edits': [{'at': 'wq', 'col': [3, 2], 'set': 0}]", "edits[0].col: a range is");
        row("'edits': [{'at': 'wq', 'row': -1, 'set': 0}]", "edits[0].row: -1 is out of range");
        row("'edits': [{'at': 'wq'}]", "edits[0].set: is missing");
        row("'edits': [{'at': 'wq', 'set': 'causal'}]", "expected a number");
        row("'edits': [{'at': 'wq', 'set': 2e6}]", "1,000,000");
        row("'edits': [{'at': 'mask', 'set': 0.5}]", "1 (allowed) or 0");
        row("'edits': [{'at': 'mask', 'set': 'diagonal'}]", "one of none, causal, no-self, window");
        row("'edits': [{'at': 'shares', 'set': 0}]", "“shares” can’t be set");
        row("'edits': [{'at': 'logits', 'set': 0}]", "no matrix “logits”");
        row("'generated': [999999]", "id 999999 is out of range");
        row("'matrices': {'wq': [[1]]}", "“wq” is 1×1, but this scene needs 3×6");
        row("'model': 'given'", "need “matrices”");
        row("'model': 'given', 'matrices': {'q': [[1]]}", "also need “k”");
        row("'model': 'given', 'matrices': {'scores': [[1]], 'shares': [[1]]}", "can’t be given together");
        row("'model': 'given', 'matrices': {'scores': [[1, 2], [3]]}", "row 1 has 1 numbers");
        row("'model': 'given', 'matrices': {'scores': [[1, '2']]}", "matrices.scores[0][1]: expected a number");
        row("'model': 'given', 'matrices': {'scores': ['1', '2']}", "expected rows of numbers");
        row("'model': 'given', 'matrices': {'scores': [[1, 2]], 'v': [[1]]}", "“v” is 1×1, but this scene needs 2×1");
        row("'model': 'given', 'matrices': {'shares': [[-0.1, 1.1]]}", "between 0 and 1");
        row("'model': 'given', 'matrices': {'scores': [[1]]}, 'labels': {'cols': ['A', 'B']}",
            "labels.cols has 2 labels");
    }

    void badScenesSayWhatAndWhere()
    {
        QFETCH(const QByteArray, members);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorOf([&] { prepare(sceneOf(members)); }), message);
    }

    void aViewNamesOnlyWhatIsThere()
    {
        const auto errorIn = [](const QByteArray& view) {
            return errorOf([&] { checkView(*prepare(sceneOf("'view': {" + view + '}'))); });
        };
        VERIFY_CONTAINS(errorIn("'hide': ['layer.5.head.9.shares']"), "view.hide: “layer.5.head.9.shares”");
        VERIFY_CONTAINS(errorIn("'hide': ['cross.*.head.*.shares']"), "view.hide");
        VERIFY_CONTAINS(errorIn("'slide': 'q_rotated'"), "view.slide");
        VERIFY_CONTAINS(errorIn("'pinned': {'model': 'given'}"), "view.pinned: Given numbers need");
    }

    void aStarStandsForEveryHead()
    {
        const PlanPtr two = prepare(sceneOf("'settings': {'heads': 2}, 'view': {'hide': ['layer.*.head.*.shares']}"));
        const HiddenCells& hidden = two->scene.hidden;
        QVERIFY(hidden.hides(parseName("shares")) && hidden.hides(parseName("layer.0.head.1.shares")));

        const Scene given = sceneOf("'model': 'given', 'matrices': {'shares': [[0.5, 0.25, 0.25]], "
                                    "'layer.*.head.*.mask': [[0, 1, 1]], 'layer.0.head.*.v': [[9], [2], [4]]}");
        COMPARE_NEAR(numbers(given, "output"), (Table{{3}}), 1e-6);
    }

    void givenNumbersDontTakeTheTextAsTheirTitle()
    {
        QStringList notices;
        QCOMPARE(forModel({}, givenModel, notices).text, "");
    }

    void aReadOnlyFolderKeepsTheOldFileWhole()
    {
#ifdef Q_OS_UNIX
        const QTemporaryDir folder;
        const QString path = folder.filePath("a.attn");
        saveScene(threePositions(), path);
        const QByteArray before = readFile(path, 1 << 20);

        // The file itself stays writable, so a save that wrote straight into it would go through.
        const auto allRead = QFile::ReadOwner | QFile::ReadGroup | QFile::ReadOther;
        QVERIFY(QFile::setPermissions(path, allRead | QFile::WriteOwner | QFile::WriteGroup | QFile::WriteOther));
        QVERIFY(QFile::setPermissions(folder.path(), allRead | QFile::ExeOwner | QFile::ExeGroup | QFile::ExeOther));
        constexpr uid_t nobody = 65534;
        const uid_t user = geteuid();
        const auto restore = qScopeGuard([&] {
            QCOMPARE(seteuid(user), 0);
            QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        });
        if (user == 0 && seteuid(nobody) != 0) // root may write anywhere
            QSKIP("there is no other user to save as");

        VERIFY_CONTAINS(errorOf([&] { saveScene({}, path); }), "a.attn: can’t be saved: Permission denied");
        QCOMPARE(readFile(path, 1 << 20), before);
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), QStringList{"a.attn"});
#else
        QSKIP("folders are made read-only in another way here");
#endif
    }

    void otherFilesAreRefusedByName()
    {
        VERIFY_CONTAINS(errorOf([] { parseScene(R"({"format": 2, "new": 1})"); }), "format 2, from a newer");
        VERIFY_CONTAINS(errorOf([] { parseScene("{}"); }), "not a scene");
        VERIFY_CONTAINS(errorOf([] { parseScene(""); }), "empty");
        VERIFY_CONTAINS(errorOf([] { parseScene("{\"format\": 1, \"text\": \"caf\xe9\"}"); }), "UTF-8");
    }

    void byteOrderMarksMakeNoDifference()
    {
        const QString text = "{\"format\": 1,\r\n\"text\": \"café\"}\r\n";
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE})
            QCOMPARE(parseScene(QStringEncoder(encoding, QStringConverter::Flag::WriteBom)(text)).text, "café");
    }

    void limitsAreNamed()
    {
        QCOMPARE(prepare({.text = QString("a ").repeated(2048)})->first.size(), 2048);
        VERIFY_CONTAINS(errorOf([] { prepare({.text = QString("a ").repeated(2049)}); }), "2,048 tokens");
        const auto given = [](const std::vector<const char*>& names, int side) {
            Scene scene{.model = givenModel};
            for (const char* name : names)
                scene.matrices[parseName(name)] = std::make_shared<const Table>(Table::Zero(side, side));
            return errorOf([&] { prepare(scene); });
        };
        QCOMPARE(given({"scores", "v"}, 1024), "(no error)");
        VERIFY_CONTAINS(given({"scores"}, 1025), "1,024 a side");
        VERIFY_CONTAINS(given({"input", "wq", "wk", "wv"}, 1001), "4 million");

        const QTemporaryDir folder;
        QFile huge(folder.filePath("huge.attn"));
        QVERIFY(huge.open(QIODevice::WriteOnly) && huge.resize((128 << 20) + 1));
        VERIFY_CONTAINS(errorOf([&] { loadScene(huge.fileName()); }), "128 MB");
    }

    void whatIsSavedOpensTheSame()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("a scene.attn");
        Random random(9, "files");
        for (int run = 0; run < 40; ++run) {
            Scene scene = randomScene(random);
            scene.edits = {randomEdit(random, *prepare(scene)), {.at = parseName("scale"), .value = 0.1 + 1e-12}};
            scene.view = {.page = "attention",
                          .selection = Cell{parseName("mask")},
                          .reader = run % 3,
                          .paper = true,
                          .decimals = run % 7,
                          .compare = true};
            scene.text += " \"<b>\\ 猫\n";
            saveScene(scene, path);
            Scene opened = loadScene(path);
            for (auto& [id, table] : opened.matrices) {
                COMPARE_NEAR(*table, *scene.matrices.at(id), 0);
                table = scene.matrices.at(id);
            }
            QVERIFY(opened == scene);
        }
        VERIFY_CONTAINS(errorOf([&] { saveScene({}, folder.filePath("missing/a.attn")); }), "can’t be saved");
    }

    void aNewTextKeepsWhatStillApplies()
    {
        const PlanPtr plan
            = prepare(sceneOf("'edits': [{'at': 'wq', 'row': 2, 'col': 3, 'set': 1}, {'at': 'scale', 'set': 2},"
                              "{'at': 'mask', 'set': 'causal'}, {'at': 'mask', 'row': 1, 'col': 0, 'set': 0},"
                              "{'at': 'q', 'row': 1, 'col': 5, 'set': 0}, {'at': 'mask', 'row': 0, 'col': 2, 'set': 1},"
                              "{'at': 'v', 'row': [0, 3], 'set': 0}]"));
        const Change change = withText(*plan, "Watch the dog code", {});
        QVERIFY(change.plan->scene.edits == plan->scene.edits.mid(0, 5));
        VERIFY_CONTAINS(change.notices.join(u' '), "Dropped 2 edits");
        const Change longer = withText(*plan, "WATCH  the man code today", {});
        QVERIFY(longer.plan->scene.edits == plan->scene.edits && longer.notices.isEmpty());
    }

    void newSizesSayWhatTheyDiscard()
    {
        const PlanPtr plan
            = prepare(sceneOf("'edits': [{'at': 'wq', 'col': 5, 'set': 1}, {'at': 'wq', 'col': 0, 'set': 1}]"));
        const Change change = withSettings(*plan, {.headSize = 4});
        QCOMPARE(change.plan->scene.edits.size(), 1);
        VERIFY_CONTAINS(change.notices.value(0), "trained weights");
        VERIFY_CONTAINS(change.notices.value(1), "Dropped an edit");
        QVERIFY(withSettings(*plan, {.position = Positions::None}).notices.isEmpty());
    }

    void undoingByHandLeavesNoEdit()
    {
        const Cell cell{parseName("mask"), 0, 1};
        const PlanPtr excluded = withEdits(*prepare({}), {Edit::ofCell(cell, 0)}).plan;
        QVERIFY(withEdits(*excluded, {Edit::ofCell(cell, 1)}).plan->scene.edits.isEmpty());
        const PlanPtr causal
            = withMask(*excluded, cell.matrix, Edit{.at = cell.matrix, .pattern = Pattern::Causal}).plan;
        QCOMPARE(causal->scene.edits.size(), 1);
        QCOMPARE(withEdits(*causal, {Edit::ofCell(cell, 1)}).plan->scene.edits.size(), 2);
    }

    void aShareIsSetThroughItsScore()
    {
        const Cell cell{parseName("shares"), 0, 1};
        for (const char* edits : {"", "{'at': 'scale', 'set': 10}", "{'at': 'mask', 'col': 0, 'set': 0}"}) {
            for (const double share : {0.001, 0.5, 0.999}) {
                const Sheet sheet = sheetOf(threePositions(edits));
                const Table shares
                    = numbers(withEdits(sheet.plan(), {editFor(sheet, cell, share)}).plan->scene, "shares");
                QVERIFY(std::abs(shares(0, 1) - share) < 2e-6 && std::abs(shares.sum() - 1) < 1e-6);
            }
        }
        const auto refusal = [&](const char* edits, double share) {
            return errorOf([&] { editFor(sheetOf(threePositions(edits)), cell, share); });
        };
        VERIFY_CONTAINS(refusal("", 1), "0.001 to 0.999");
        VERIFY_CONTAINS(refusal("{'at': 'scale', 'set': 0}", 0.5), "multiplied by 0");
        VERIFY_CONTAINS(refusal("{'at': 'mask', 'col': 1, 'set': 0}", 0.5), "excluded");
        VERIFY_CONTAINS(refusal("{'at': 'mask', 'set': 0}, {'at': 'mask', 'col': 1, 'set': 1}", 0.5),
                        "only allowed cell");
    }

    void positionsAndCoordinatesComeAndGo()
    {
        const PlanPtr plan
            = prepare(threePositions("{'at': 'mask', 'col': 2, 'set': 0}, {'at': 'v', 'row': 0, 'set': 7}"));
        const PlanPtr without = withRemoved(*plan, Dimension::Sources, {0, 1}).plan;
        QCOMPARE(without->scene.colLabels, (QStringList{"B", "C"}));
        COMPARE_NEAR(numbers(without->scene, "mask"), (Table{{1, 0}}), 0);
        COMPARE_NEAR(numbers(without->scene, "output"), (Table{{0, 2}}), 0);

        const PlanPtr more = withSize(*withSize(*without, Dimension::Sources, 3).plan, Dimension::ValueSize, 3).plan;
        QCOMPARE(more->scene.colLabels, (QStringList{"B", "C", "D"}));
        COMPARE_NEAR(numbers(more->scene, "v"), (Table{{0, 2, 0}, {1, 1, 0}, {0, 0, 0}}), 0);
        VERIFY_CONTAINS(errorOf([&] { withRemoved(*plan, Dimension::Readers, {0, 1}); }), "last one");

        Random random(10, "sizes");
        for (int run = 0; run < 60; ++run) {
            const PlanPtr any = prepare(randomScene(random));
            const Dimension dimension = random.pick(allDimensions);
            if (const int size = 1 + random.below(6); any->scene.isGiven() && sizeOf(*any, dimension) > 0)
                QCOMPARE(sizeOf(*withSize(*any, dimension, size).plan, dimension), size);
        }
    }

    void onlyAMaskTakesTrueAndFalse()
    {
        VERIFY_CONTAINS(errorOf([] { sceneOf("'model': 'given', 'matrices': {'scores': [[2, false]]}"); }),
                        "for the mask");
    }

    void aLinkNamesNoFolderAndUnpacksToNoMoreThan8MB()
    {
        for (const QByteArray members :
             {"'model': './m'", "'model': '/etc'", "'view': {'pinned': {'model': '../m'}}"}) {
            const QString scene = linkOf("scene", "{'format': 1, " + members + '}');
            const QString lesson = linkOf("lesson", "{'format': 1, 'steps': [{'scene': {" + members + "}}]}");
            VERIFY_CONTAINS(errorOf([&] { loadScene(scene); }), "is the folder");
            VERIFY_CONTAINS(errorOf([&] { loadLesson(lesson); }), "is the folder");
        }
        const QByteArray full = QByteArray("{'format': 1}").leftJustified(8 << 20);
        QCOMPARE(loadScene(linkOf("scene", full)), Scene());
        VERIFY_CONTAINS(errorOf([&] { loadScene(linkOf("scene", full + ' ')); }), "more than 8 MB");
    }
};

TEST_SUITE(SceneTest)
#include "scene_test.moc"
