// Worksheets: what they say, the PDFs that the program writes, and the dialog.
#include "core/base/file.h"
#include "core/teaching/worksheet_variants.h"
#include "tests/support/calculator.h"
#include "tests/support/driver.h"
#include "tests/support/program.h"
#include "ui/export/worksheet_dialog.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <QTemporaryDir>

using namespace lab;
using namespace lab::test;

namespace {

const QString withoutC = SOURCE_DIR "/resources/examples/c-excluded.attn";

Worksheet worksheetOf(const Scene& scene, const WorksheetPart& part = {})
{
    return makeWorksheet(sheetOf(scene).trace(), part);
}

QString titlesOf(const Worksheet& sheet)
{
    QStringList titles;
    for (const PaperGrid& grid : sheet.given)
        titles << grid.title;
    titles << "→";
    for (const WorksheetStep& step : sheet.steps)
        titles << step.grid.title;
    return titles.join(u' ');
}

/// The first line of the key that a calculator doesn't reproduce.
QString faultInKey(const Worksheet& sheet)
{
    for (const WorksheetStep& step : sheet.steps) {
        for (const WorkedLine& line : step.lines) {
            if (line.working.startsWith("excluded") || line.working.startsWith("set to"))
                continue;
            const QStringList sides = line.working.split(" = ");
            if (sides.size() != 2 || std::abs(calculate(sides[0]) - calculate(sides[1])) > 0.00050001)
                return line.working;
        }
    }
    return {};
}

QString textOf(const QString& path, const QString& option = "-layout")
{
    QProcess process;
    process.start("pdftotext", {option, path, "-"});
    if (!process.waitForFinished() || process.exitCode() != 0)
        throw Error("pdftotext, of poppler-utils, can’t read " + path);
    return QString::fromUtf8(process.readAllStandardOutput()).simplified();
}

/// The first word that lies in the strip which printers can't reach, or over another word.
QString layoutFaultIn(const QString& path)
{
    static const QRegularExpression size(R"re(width="([\d.]+)" height="([\d.]+)")re");
    static const QRegularExpression word(R"re(xMin="(\S+)" yMin="(\S+)" xMax="(\S+)" yMax="(\S+)">([^<]*))re");
    for (const QString& page : textOf(path, "-bbox").split("<page ").mid(1)) {
        const QRegularExpressionMatch paper = size.match(page);
        const QRectF printable(30, 30, paper.captured(1).toDouble() - 60, paper.captured(2).toDouble() - 60);
        QList<QRectF> taken;
        for (const QRegularExpressionMatch& one : word.globalMatch(page)) {
            const auto at = [&](int index) { return one.captured(index).toDouble(); };
            const QRectF box = QRectF(QPointF(at(1), at(2)), QPointF(at(3), at(4))).adjusted(0.5, 2, -0.5, -2);
            if (!printable.contains(box) || std::ranges::any_of(taken, [&](QRectF t) { return t.intersects(box); }))
                return one.captured();
            taken << box;
        }
    }
    return {};
}

struct Folder : QTemporaryDir {
    Run worksheet(const QStringList& arguments) const
    {
        return runProgram(QStringList{"worksheet", "--out", "sheet.pdf", "--key", "key.pdf"} + arguments, path());
    }
    QString sheet() const { return filePath("sheet.pdf"); }
    QString key() const { return filePath("key.pdf"); }
    QByteArray bytes() const { return readFile(sheet(), 1 << 24) + readFile(key(), 1 << 24); }
    QStringList files() const { return QDir(path()).entryList(QDir::Files | QDir::Hidden); }
};

} // namespace

class WorksheetTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theKeyWorksEveryStepAndTheSheetHidesIt()
    {
        const Folder folder;
        const Run run = folder.worksheet({withoutC});
        QVERIFY2(run.status == 0 && run.errors.isEmpty(), qPrintable(run.errors));
        const QString sheet = textOf(folder.sheet());
        const QString key = textOf(folder.key());
        for (const char* line : {"e^(2) = 7.389", "7.389 + 2.718 = 10.107", "2.718 ÷ 10.107 = 0.269",
                                 "0.731 × 2 + 0.269 × 0 = 1.462", "0.731 × 0 + 0.269 × 2 = 0.538"})
            QVERIFY2(key.contains(line), line);
        for (const char* words : {"Name", "Take C away", "may not read from “C”", "already scaled"})
            QVERIFY2(sheet.contains(words), words);
        QVERIFY2(!sheet.contains(QRegularExpression(R"(\d\.\d)")), qPrintable(sheet));
        const QString label = QRegularExpression("Sheet [0-9A-F]{4}").match(sheet).captured();
        QVERIFY(!label.isEmpty() && key.contains(label));
    }

    void aCacheAndBlocksHaveSheetsOfTheirOwn()
    {
        const Folder folder;
        writeFile(folder.filePath("blocks.attn"),
                  R"({"format": 1, "model": "given", "view": {"page": "blocks", "block_size": 1},
                      "matrices": {"scores": [[0, 1, 2]], "v": [[1, 1], [0, 2], [2, 0]]}})");
        QCOMPARE(folder.worksheet({"blocks.attn"}).errors, "");
        for (const char* line : {"e^(0.000 − 1) = 0.368", "1.000 × 0.368 + 1.000 = 1.368", "2.135 ÷ 1.503 = 1.420"})
            VERIFY_CONTAINS(textOf(folder.key()), line);
        QVERIFY(!textOf(folder.sheet()).contains("1.368"));

        writeFile(folder.filePath("cache.attn"),
                  R"({"format": 1, "settings": {"heads": 4, "key_heads": 2},
                      "view": {"page": "cache", "cache_layers": 10, "cache_tokens": 50}})");
        QCOMPARE(folder.worksheet({"cache.attn"}).errors, "");
        VERIFY_CONTAINS(textOf(folder.key()), "10 layers × 2 × 2 heads × 6 × 4 bytes × 50 tokens = 48,000");
        QVERIFY(!textOf(folder.sheet()).contains("48,000"));

        for (const char* kind : {"cache", "blocks"}) {
            QCOMPARE(folder.worksheet({"--kind", kind, "--variants", "4"}).errors, "");
            QCOMPARE(layoutFaultIn(folder.sheet()) + layoutFaultIn(folder.key()), "");
        }
    }

    void aCalculatorReproducesEveryLine()
    {
        QCOMPARE(faultInKey(worksheetOf({})), "");
        Random random(2, "worksheets");
        for (int round = 0; round < 40; ++round) {
            Scene scene = randomScene(random);
            for (int edit = 0; edit < round % 4; ++edit)
                scene.edits << randomEdit(random, *prepare(scene));
            const PlanPtr plan = prepare(scene);
            if (errorOf([&] { checkFitsOnPaper(*plan, {}); }).contains("room for"))
                continue;
            QCOMPARE(faultInKey(worksheetOf(scene)), "");
        }
    }

    void aLargerSceneGivesAPartOfItself()
    {
        QCOMPARE(titlesOf(worksheetOf({})), "X Wq Wk Wv → Q K V Dots Scores e^score Total Shares Output");
        QCOMPARE(worksheetOf({}).steps.back().grid.rowLabels.size(), 4);

        const Worksheet row = worksheetOf(sceneOf("'text': 'the man and the dog watch the old code'"), {.row = 4});
        QCOMPARE(titlesOf(row), "Q K V → Dots Scores e^score Total Shares Output");
        QCOMPARE(row.steps.back().grid.rowLabels, QStringList{"dog"});
        VERIFY_CONTAINS(row.conditions.join(u' '), "Only the row of “dog”");

        const Worksheet causal = worksheetOf(loadScene(SOURCE_DIR "/resources/examples/causal.attn"), {.oneRow = true});
        QVERIFY(!causal.steps[causal.steps.size() - 2].grid.boxes[0].back().excluded); // the last row reads most

        const Worksheet wide = worksheetOf(sceneOf("'settings': {'head_size': 64}"));
        QCOMPARE(titlesOf(wide), "Scores V → e^score Total Shares Output");
        VERIFY_CONTAINS(wide.conditions.join(u' '), "first 4 of the values’ 64");

        QCOMPARE(titlesOf(worksheetOf(sceneOf("'model': 'given', 'matrices': {'shares': [[1, 0]], 'v': [[1], [2]]}"))),
                 "Shares V → Output");
        VERIFY_CONTAINS(errorOf([] { worksheetOf({.text = QString("man ").repeated(17)}); }), "room for 16");
        VERIFY_CONTAINS(errorOf([] { worksheetOf({.text = ""}); }), "Type a text");
    }

    void scaleAndEditsAreStated()
    {
        Scene scene;
        scene.edits = {Edit::ofCell({parseName("scale")}, 10), Edit::ofCell({parseName("q"), 1, 2}, 0.5)};
        const Worksheet sheet = worksheetOf(scene);
        VERIFY_CONTAINS(sheet.conditions.join(u' '), "Scores multiplied by 10");
        VERIFY_CONTAINS(sheet.conditions.join(u' '), "set to 0.5");
        VERIFY_CONTAINS(titlesOf(sheet), "Scores Scores × 10 e^score");
        QVERIFY(sheet.steps.front().grid.boxes[1][2].edited);
    }

    void variantsDifferAndKeepTheMask()
    {
        for (const Scene& scene : {loadScene(withoutC), Scene()}) {
            const std::vector<Worksheet> sheets = variantWorksheets(*prepare(scene), {}, {.seed = 3, .count = 8});
            std::set<QString> lines;
            for (const Worksheet& sheet : sheets) {
                lines.insert(sheet.steps.back().lines[0].working + sheet.steps.back().lines[1].working);
                QCOMPARE(titlesOf(sheet), titlesOf(worksheetOf(scene)));
            }
            QCOMPARE(lines.size(), 8U);
        }
        const Scene tiny = sceneOf("'model': 'given', 'matrices': {'scores': [[1]]}");
        VERIFY_CONTAINS(errorOf([&] { variantWorksheets(*prepare(tiny), {}, {.count = 9}); }), "too little to vary");
    }

    void theSameSeedGivesTheSameBytes()
    {
        const Folder folder;
        QCOMPARE(folder.worksheet({"--seed", "7", "--variants", "3"}).status, 0);
        const QByteArray first = folder.bytes();
        QVERIFY(!first.contains("Date"));
        QVERIFY(textOf(folder.sheet()).contains("Variant 3") && !textOf(folder.sheet()).contains("seed"));
        VERIFY_CONTAINS(textOf(folder.key()), "Variant 3, seed 7");
        QCOMPARE(folder.worksheet({"--seed", "7", "--variants", "3"}).status, 0);
        QVERIFY(folder.bytes() == first);
        QVERIFY(practiceWorksheets({}, {.seed = 7}).front().code != practiceWorksheets({}, {.seed = 8}).front().code);
    }

    void nothingLeavesThePageOrOverlaps()
    {
        const Folder folder;
        const QString longest = QString(60, u'W') + QString(" man").repeated(15);
        for (const QStringList& scene : {QStringList(), {"--text", longest}, {"--kind", "weights"}}) {
            for (const auto& [paper, size] : {std::pair("a4", "width=\"595."), {"letter", "width=\"612."}}) {
                QCOMPARE(folder.worksheet(scene + QStringList{"--page-size", paper}).status, 0);
                QVERIFY(textOf(folder.sheet(), "-bbox").contains(size));
                QCOMPARE(layoutFaultIn(folder.sheet()), "");
                QCOMPARE(layoutFaultIn(folder.key()), "");
            }
        }
    }

    void aFailureLeavesTheFilesAsTheyWere()
    {
        const Folder folder;
        writeFile(folder.sheet(), "old");
        const Run unwritable = folder.worksheet({"--key", "missing/key.pdf"});
        QCOMPARE(unwritable.status, 1);
        VERIFY_CONTAINS(unwritable.errors, "missing/key.pdf");
        VERIFY_CONTAINS(folder.worksheet({"--key", "./sheet.pdf"}).errors, "a file each");
        QCOMPARE(folder.worksheet({"--text", QString("man ").repeated(17)}).status, 1);
        for (const QStringList& wrong : {QStringList{"--variants", "0"},
                                         {"--page-size", "a5"},
                                         {"--key", "key.png"},
                                         {"--row", "4"},
                                         {withoutC, "--kind", "qk"}})
            QCOMPARE(folder.worksheet(wrong).status, 2);
        QCOMPARE(folder.files(), QStringList{"sheet.pdf"});
        QCOMPARE(readFile(folder.sheet(), 100), "old");
    }

    void theDialogSavesTheSceneOrVariants()
    {
        const Folder folder;
        Driver driver(loadScene(withoutC));
        driver.settle();
        WorksheetDialog dialog(driver.workspace());
        const QLabel& message = *dialog.findChild<QLabel*>("worksheetMessage");
        dialog.show();
        dialog.saveTo(folder.filePath("missing/sheet.pdf"));
        QVERIFY(dialog.isVisible());
        VERIFY_CONTAINS(message.text(), "can’t be saved");
        dialog.saveTo(folder.sheet());
        QCOMPARE(dialog.result(), QDialog::Accepted);
        VERIFY_CONTAINS(textOf(folder.filePath("sheet-key.pdf")), "= 1.462");
        VERIFY_CONTAINS(driver.label("notices"), folder.sheet());

        dialog.show();
        driver.document().open({prepare({.text = QString("man ").repeated(17)})});
        driver.settle();
        VERIFY_CONTAINS(message.text(), "room for 16");
        QVERIFY(!dialog.findChild<QPushButton*>("worksheetSave")->isEnabled());

        dialog.findChild<QComboBox*>("worksheetSource")->setCurrentText("Practice: from Q and K");
        dialog.findChild<QComboBox*>("worksheetPaper")->setCurrentText("A4");
        dialog.findChild<QSpinBox*>("worksheetSeed")->setValue(7);
        QVERIFY(dialog.findChild<QPushButton*>("worksheetSave")->isEnabled());
        dialog.saveTo(folder.sheet());
        QCOMPARE(folder.worksheet({"--seed", "7", "--variants", "4"}).status, 0);
        QCOMPARE(textOf(folder.filePath("sheet-key.pdf")), textOf(folder.key()));
    }
};

TEST_SUITE(WorksheetTest)
#include "worksheet_test.moc"
