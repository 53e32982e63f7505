// The export command and its files, read back by NumPy, Python's csv module and an XML parser.
#include "core/base/file.h"
#include "core/files/numpy_script.h"
#include "tests/support/checkpoints.h"
#include "tests/support/program.h"
#include "tests/support/svg.h"

#include <QtGui>

using namespace lab;
using namespace lab::test;

class ExportTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    Run run(const Scene& scene, const QStringList& arguments)
    {
        saveScene(scene, m_folder.filePath("scene.attn"));
        return runProgram(QStringList{"export", "scene.attn"} + arguments, m_folder.path());
    }

    QByteArray exported(const Scene& scene, const QString& name, const QString& file, const QStringList& more = {})
    {
        if (const Run done = run(scene, QStringList{"--show", name, "--out", file} + more); done.status != 0)
            throw Error(done.errors);
        return readFile(m_folder.filePath(file), 1 << 26);
    }

    /// What Python makes of an expression, through JSON.
    QJsonArray python(const QString& expression)
    {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start("/usr/bin/python3",
                      {"-W", "error::RuntimeWarning", "-c",
                       "import csv, json, numpy, runpy, sys; print(json.dumps(" + expression + "), file=sys.stderr)"});
        process.waitForFinished(-1);
        const QByteArray said = process.readAllStandardError();
        if (!QJsonDocument::fromJson(said).isArray())
            throw Error("Python with NumPy failed: " + QString::fromUtf8(said));
        return QJsonDocument::fromJson(said).array();
    }

    static Table tableOf(const QJsonArray& rows)
    {
        Table table(rows.size(), rows.at(0).toArray().size());
        for (int row = 0; row < table.rows(); ++row) {
            for (int col = 0; col < table.cols(); ++col)
                table(row, col) = rows[row][col].toDouble(qQNaN());
        }
        return table;
    }

    QList<QStringList> csvRows(const QString& file)
    {
        QList<QStringList> rows;
        for (const auto row : python("list(csv.reader(open('" + file + "', encoding='utf-8-sig')))"))
            rows << row.toVariant().toStringList();
        return rows;
    }

    static Scene awkwardLabels()
    {
        Scene scene = sceneOf("'model': 'given', 'matrices': {'scores': [[1, -2, 3, 4, 5, 6, 7, 8, 9]]}");
        scene.rowLabels = {"[CLS]"};
        scene.colLabels = {"<b>", "=1+1", "a_b%$", "R&D", "שלום", "猫", "a,\"b\"", "-x", "\x1b\\"};
        return scene;
    }

private Q_SLOTS:
    void csvTellsTwoCatsApartAndKeepsEveryDigit()
    {
        const Scene scene{.text = "the cat sat. the cat lay."};
        QVERIFY(!exported(scene, "dots", "dots.csv").contains("−"));
        const QList<QStringList> rows = csvRows("dots.csv");
        QCOMPARE(rows[0].join('|'), "layer.0.head.0.dots|the (0)|cat (1)|sat|. (3)|the (4)|cat (5)|lay|. (7)");
        QCOMPARE(rows[6][0], "cat (5)");
        const Table dots = numbers(scene, "dots");
        for (int row = 0; row < 8; ++row) {
            for (int col = 0; col < 8; ++col)
                QVERIFY(rows[row + 1][col + 1].toDouble() == dots(row, col));
        }
    }

    void numpyLoadsTheNpy()
    {
        exported({}, "q", "q.npy");
        COMPARE_NEAR(tableOf(python("numpy.load('q.npy').tolist()")), numbers(Scene(), "q"), 0);
        exported(threePositions(), "shares", "paper.npy", {"--paper", "--decimals", "2"});
        COMPARE_NEAR(tableOf(python("numpy.load('paper.npy').tolist()")), (Table{{0.67, 0.24, 0.09}}), 0);
    }

    void textStaysText()
    {
        const Scene scene = awkwardLabels();
        exported(scene, "scores", "labels.csv");
        QCOMPARE(csvRows("labels.csv")[0].mid(1),
                 (QStringList{"<b>", "'=1+1", "a_b%$", "R&D", "שלום", "猫", "a,\"b\"", "'-x", "␛\\"}));

        const QStringList texts = textsInSvg(exported(scene, "scores", "labels.svg"));
        for (const QString& label : scene.colLabels.first(8))
            VERIFY_CONTAINS(texts.join(QString()), label);

        const QByteArray latex = exported(scene, "scores", "labels.tex");
        VERIFY_CONTAINS(latex, R"( & \textless{}b\textgreater{} & =1+1 & a\_b\%\$ & R\&D & שלום & 猫 & )");
        VERIFY_CONTAINS(latex, "\n{[}CLS{]} & $1$ & $-2$ & ");
        VERIFY_CONTAINS(latex, "XeLaTeX");
    }

    void theSvgHasTheNumbersTheMarksAndTheLegend()
    {
        Scene scene = threePositions(
            "{'at': 'mask', 'row': 0, 'col': 2, 'set': 0}, {'at': 'scores', 'row': 0, 'col': 0, 'set': 3}");
        const QByteArray plain = exported(scene, "v", "v.svg");
        scene.view.selection = Cell{parseName("scores"), 0, 1};
        const QByteArray marked = exported(scene, "scores", "scores.svg");
        for (const char* colour : {"#f0b400", "#d81b60"}) // the selection and the edit mark
            QVERIFY(marked.contains(colour) && !plain.contains(colour));
        QVERIFY(marked.contains("<linearGradient"));

        const QStringList texts = textsInSvg(exported(scene, "shares", "shares.svg"));
        for (const char* text : {"0.881", "0.119", "excluded", "edited", "0", "1"}) // 1 ÷ (1 + e⁻²)
            QVERIFY2(texts.contains(text), text);
        VERIFY_CONTAINS(texts.join(' ').simplified(), "may not read from “C”");
    }

    void crossAttentionHasTheDecodersRowsAndNamesItsHead()
    {
        const TinyModel t5("t5");
        Scene scene = t5.scene();
        scene.secondText = "Das";
        exported(scene, "cross.1.head.2.shares", "cross.csv");
        const QList<QStringList> rows = csvRows("cross.csv");
        const PlanPtr plan = prepare(scene);
        QCOMPARE(rows.size(), plan->second.size() + 1);
        QCOMPARE(rows[0].size(), plan->first.size() + 1);
        QCOMPARE(rows[0][0], "cross.1.head.2.shares");
        QCOMPARE(rows[1][0], "<pad>");
        VERIFY_CONTAINS(textsInSvg(exported(scene, "cross.1.head.2.shares", "cross.svg")).join(' ').simplified(),
                        "cross-attention, layer 1, head 2");
    }

    void hatchingFollowsTheMaskAlone()
    {
        const TinyModel gpt2("gpt2");
        Scene scene = gpt2.scene();
        const auto crosses = [&] { return exported(scene, "shares", "mask.tex").count("& $\\times$"); };
        const auto printed = [&] {
            return textsInSvg(exported(scene, "shares", "mask.svg"))
                .filter(QRegularExpression(R"(^(<|\d)\.\d+$)"))
                .size();
        };
        const qsizetype tokens = prepare(scene)->first.size();
        QCOMPARE(crosses(), tokens * (tokens - 1) / 2);
        QCOMPARE(printed(), tokens * (tokens + 1) / 2);
        scene.edits = {Edit::ofCell({parseName("mask"), 0, 2}, 1)};
        QCOMPARE(crosses(), (tokens * (tokens - 1) / 2) - 1);
        QCOMPARE(printed(), (tokens * (tokens + 1) / 2) + 1);
    }

    void aHiddenFirstColumnIsSaidAndChangesNoNumber()
    {
        Scene scene;
        const QByteArray whole = exported(scene, "shares", "whole.csv");
        scene.view.hiddenColumns = {0};
        QCOMPARE(exported(scene, "shares", "hidden.csv"), whole);
        const QStringList texts = textsInSvg(exported(scene, "shares", "hidden.svg"));
        VERIFY_CONTAINS(texts.join(' '), "1st column hidden");
        QCOMPARE(texts.count("Watch"), 1);
        QCOMPARE(texts.count("man"), 2);
    }

    void hiddenNumbersAreInNoFile()
    {
        Scene scene = threePositions("{'at': 'scores', 'row': 0, 'col': 0, 'set': 7.25}");
        scene.hidden.hide(parseName("scores"));
        for (const char* file : {"hidden.csv", "hidden.tex", "hidden.svg"}) {
            const QByteArray bytes = exported(scene, "scores", file);
            const QString text = bytes.contains("<svg") ? textsInSvg(bytes).join(' ') : QString::fromUtf8(bytes);
            QVERIFY2(text.count('?') >= 3 && !text.contains("7.25"), file);
        }
        exported(scene, "scores", "hidden.npy");
        QCOMPARE(python("numpy.isnan(numpy.load('hidden.npy'))[0].tolist()"), (QJsonArray{true, true, true}));
        VERIFY_CONTAINS(run(scene, {"--out", "hidden.py"}).errors, "Reveal them first");
    }

    void aSceneThatOverflowsWithoutItsEditsIsExportedUncompared()
    {
        Scene scene = nearlyOverflowing();
        scene.matrices[parseName("scale")] = std::make_shared<const Table>(Table::Constant(1, 1, 1e6));
        scene.edits << Edit{.at = parseName("scale"), .value = 1};
        scene.view.compare = true;
        QVERIFY(textsInSvg(exported(scene, "shares", "a.svg")).contains("0.500"));
    }

    void picturesAndPagesNeedNoDisplay()
    {
        const QImage image = QImage::fromData(exported({}, "shares", "a.PNG", {"--width", "777"}));
        QCOMPARE(image.width(), 777);
        QCOMPARE(image.pixelColor(1, 1), QColor(Qt::white));
        VERIFY_CONTAINS(image.text("Description"), "classroom · layer 0, head 0");
        const QByteArray pdf = exported({}, "shares", "a.pdf");
        QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/ToUnicode") && pdf.contains("/Count 1\n"));
        const QStringList page = textsInSvg(exported({}, "shares", "page.svg", {"--page", "attention"}));
        QVERIFY(page.contains("Who reads whom") && page.contains("Watch"));
        const QStringList block = textsInSvg(exported({}, "shares", "block.svg", {"--page", "block"}));
        QVERIFY(block.contains("Concat") && !block.contains("Switch the whole block on")); // a box, and a control
    }

    void badRequestsSayWhyAndKeepTheOldFile()
    {
        writeFile(m_folder.filePath("old.tex"), "old");
        const Scene wide = sceneOf("'settings': {'embedding_size': 100, 'heads': 2}");
        const std::vector<std::tuple<QString, int, QString>> cases{
            {"--show shares", 2, "--out"},
            {"--show shares --out a.jpg", 2, ".png"},
            {"--out a.png", 2, "--show"},
            {"--show shares --out a.png --width 5", 2, "--width"},
            {"--page heads --out a.csv", 2, "picture"},
            {"--page nothing --out a.png", 2, "--page takes one of: sentence, overview"},
            {"--page side-by-side --out a.png", 1, "no page"},
            {"--show nothing --out a.png", 1, "nothing"},
            {"--show layer.0.head.*.q --out a.png", 1, "2 matrices"},
            {"--show shares --out missing/a.png", 1, "missing/a.png"},
            {"--show shares --text= --out a.png", 1, "no numbers"},
            {"--show input --out old.tex", 1, "4×100"}};
        for (const auto& [arguments, status, cause] : cases) {
            const Run done = run(wide, arguments.split(' '));
            VERIFY_CONTAINS(done.errors, cause);
            QCOMPARE(done.status, status);
            QCOMPARE(done.errors.count('\n'), 1);
        }
        QCOMPARE(readFile(m_folder.filePath("old.tex"), 100), "old");
    }

    void theScriptGivesTheWorkedExample()
    {
        exported(threePositions("{'at': 'mask', 'row': 0, 'col': 2, 'set': 0}"), "shares", "worked.py");
        COMPARE_NEAR(tableOf(python("runpy.run_path('worked.py')['output'].tolist()")), (Table{{1.462117, 0.537883}}),
                     1e-6);
        QVERIFY(exported({}, "shares", "short.py").count('\n') < 60);
    }

    void theScriptReproducesAnyHead()
    {
        Random random(1, "scripts");
        std::vector<std::pair<Table, Table>> expected;
        const auto add = [&](Scene scene) {
            const PlanPtr bare = prepare(scene);
            std::vector<MatrixId> heads = allMatrices(*bare);
            std::erase_if(heads, [&](const MatrixId& id) {
                return id.stage != Stage::Shares || bare->catalog.at(id).rows.size == 0;
            });
            const HeadId head = random.pick(heads).place;
            for (int tries = 0; tries < 200 && scene.edits.size() < 3; ++tries) {
                if (const Edit edit = randomEdit(random, *bare);
                    edit.at.covers(head[edit.at.stage]) && edit.at.scope() == Scope::Head)
                    scene.edits << edit;
            }
            const Sheet sheet = sheetOf(scene);
            writeFile(m_folder.filePath(QString("%1.py").arg(expected.size())),
                      numpyScript(sheet.trace(), head).toUtf8());
            expected.emplace_back(sheet.grid(head[Stage::Shares]).table(), sheet.grid(head[Stage::Output]).table());
        };
        for (int count = 0; count < 120; ++count)
            add(randomScene(random));
        add(sceneOf("'settings': {'embedding_size': 64, 'head_size': 16, 'position': 'rotary'}"));
        for (const QString& name : TinyModel::names()) {
            const TinyModel model(name);
            Scene scene = model.scene(R"(the "cat" \ sat)");
            scene.secondText = name.startsWith("t5") ? "Das" : "";
            for (int count = 0; count < 4; ++count)
                add(scene);
        }

        const QJsonArray results = python(QString("[[g['shares'].tolist(), g['output'].tolist()] for g in "
                                                  "(runpy.run_path(f'{i}.py') for i in range(%1))]")
                                              .arg(expected.size()));
        for (int index = 0; index < std::ssize(expected); ++index) {
            const auto& [shares, output] = expected[index];
            COMPARE_NEAR(tableOf(results[index][0].toArray()), shares, 2e-5);
            COMPARE_NEAR(tableOf(results[index][1].toArray()), output, 2e-5 * (1 + output.cwiseAbs().maxCoeff()));
        }
    }
};

TEST_SUITE(ExportTest)
#include "export_test.moc"
