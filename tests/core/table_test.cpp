// Tables as people save and print them, where they go in a scene, and homework. The files come from table_reference.py.
#include "core/base/file.h"
#include "core/base/json.h"
#include "core/editing/placing.h"
#include "core/teaching/result_check.h"
#include "tests/support/scenes.h"

#include <QProcess>
#include <QStringEncoder>

using namespace lab;
using namespace lab::test;

namespace {

const Table sample{{1.5, -2, 0.25}, {0, 30, -0.125}};
const QString fixtures = SOURCE_DIR "/tests/fixtures/tables/";

LabelledTable decoded(const QByteArray& bytes)
{
    return onlyTableOf(decodeTables(bytes));
}

Change placed(const Scene& scene, const QString& name, const QString& text, int row = 0, int col = 0,
              Placement::Extent extent = Placement::Block)
{
    const MatrixId id = parseName(name);
    return withTable(*prepare(scene), parseTable(text),
                     {.corner = {id, row, col}, .reach = id.place, .extent = extent});
}

ResultCheck checked(const Scene& scene, const QString& name, const QString& text)
{
    return checkOwnResult(sheetOf(scene).trace(), parseName(name), parseTable(text));
}

/// Its dots are 1 0 / 2 2, so its shares are 0.669762 0.330238 / 0.5 0.5.
Scene homework()
{
    return sceneOf(
        "'model': 'given', 'matrices': {'q': [[1, 0], [2, 2]], 'k': [[1, 0], [0, 1]], 'v': [[4, 0], [0, 2]]}");
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyFormGivesTheSameNumbers_data()
    {
        QTest::addColumn<QString>("text");
        int count = 0;
        for (const char* text : {
                 "1.5,-2,0.25\n0,3e1,-1.25E-01\n",
                 "1.5, -2, .25,\r0, +30, -.125,\r",
                 "\uFEFF1,5;−2;0,25\r\n\r\n;;\r\n0;30;-0,125",
                 "sep=;\n1.5;-2;0.25\n0;30;-0.125",
                 "(1.5, −2, 0.25)\n(0, 30, −0.125)",
                 "(1,5; -2; 0,25),\n (0; 30; -0,125)",
                 "\"1,5\",\"-2\",\"0,25\"\n\"0\",\"30\",\"-0,125\"",
                 "1,5\t-2\t0,25\n0\t30\t-0,125\n",
                 "\t\t\t\n\t1.5\t-2\t25%\n\t0\t30\t-1/8\n",
                 "  1.5   –2   0.25\n  0\u00A0  30  –0.125\n",
                 "1,5 -2 0,25\n0 30 -0,125",
                 "Table 1\n1.5 -2 0.25\n0 30 -0.125\nSource: page 12",
                 "Matrix Q\n1.5 -2 0.25\n0 30 -0.125",
                 "Scores; layer 0, head 1\n\n1.5,-2,0.25\n0,30,-0.125\n\nMade by hand,,",
                 "x,y,z\n1.5,-2,0.25\n0,30,-0.125",
                 "first word  1.5 -2 0.25\nsecond  0 30 -0.125",
                 ",0,1,2\n0,1.5,-2,0.25\n1,0,30,-0.125",
                 "q,0,1,2\nthe,1.5,-2,0.25\ncat,0,30,-0.125",
                 "     0   1      2\n0  1.5  -2  0.250\n1  0.0  30 -0.125",
                 "q (2×3)\n       0   1      2\nthe  1.5  −2  0.250\ncat  0.0  30 −0.125",
                 "[[1.5, -2, 0.25], [0, 30, -0.125]]",
                 "[1.5, -2, 0.25]\n[0, 30, -0.125]",
                 "Q = [1.5 -2 0.25; 0 30 -0.125];",
                 "Q = np.array([\n  [1.5, -2, 0.25],  # the\n  [0, 30, -0.125],  # cat\n])",
                 R"(torch.Size([1, 2, 3])
tensor([[[ 1.5000, -2.0000,  0.2500],
         [ 0.0000, 30.0000, -0.1250]]], device='cuda:0',
       grad_fn=<SoftmaxBackward0>))",
                 "Out[12]= {{1.5, -2, 2.5*^-1}, {0, 30, -1/8}}",
                 "q =\n\n   1.0e+02 *\n\n    0.0150   -0.0200    0.0025\n         0    0.3000   -0.00125\n\n",
                 "   V1 V2     V3\n1 1.5 -2  0.250\n2 0.0 30 -0.125",
                 "     [,1] [,2]   [,3]\n[1,]  1.5   -2  0.250\n[2,]  0.0   30 -0.125",
                 "2×3 Matrix{Float64}:\n 1.5  -2.0   0.25\n 0.0  30.0  -0.125",
                 "tf.Tensor(\n[[ 1.5   -2.     0.25 ]\n [ 0.    30.    -0.125]], shape=(2, 3), dtype=float32)",
                 R"($$Q = \begin{pmatrix} 1.5 & -2 & \frac{1}{4} \\ 0 & 30 & -0.125 \end{pmatrix}$$)",
                 "# position of each\n1.5 -2 0.25\n0 30 -0.125",
                 "\x1b[1;32m1.5,-2,0.25\x1b[0m\n0,30,-0.125",
                 "Word,order,matters\n1.5,-2,0.25\n0,30,-0.125",
             })
            QTest::addRow("%d", count++) << QString(text);
        const JsonValue printed = readJsonFile(fixtures + "printed.json");
        for (const QString& form : printed.keys())
            QTest::newRow(qPrintable(form)) << printed[form].toString();
    }

    void everyFormGivesTheSameNumbers()
    {
        QFETCH(const QString, text);
        QCOMPARE(errorOf([&] { COMPARE_NEAR(parseTable(text).numbers, sample, 0); }), errorOf([] {}));
    }

    void whatIsLeftOutOrAssumedIsSaid_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QList<double>>("cells");
        QTest::addColumn<QString>("notice");
        const auto add = [](const QString& text, const QList<double>& cells, const QString& notice) {
            QTest::newRow(qUtf8Printable(QString(text).replace(u'\n', u'/'))) << text << cells << notice;
        };
        add("step 12 [[1, 2], [3, 4]]", {1, 2, 3, 4}, "“step 12” in line 1");
        add("1,2\n3,4\n\nfrom page 7", {1, 2, 3, 4}, "“from page 7” in line 4");
        add("0,1\n0.5,2.5\n1.0,3.5", {0.5, 2.5, 1, 3.5}, "Line 1 (0, 1) was taken as labels");
        add("0,1\n5,6\n7,8", {0, 1, 5, 6, 7, 8}, "Line 1 (0, 1) was taken as a row of numbers");
        add("position,x\n0,5\n1,6", {5, 6}, "first column (0, 1) was taken as labels");
        add("position,x\n3,5\n9,6", {3, 5, 9, 6}, "“position” was taken as numbers");
        add("a,b,Total\n1,2,3\n4,5,9", {1, 2, 4, 5}, "column “Total” sums up");
        add("A,1,2\nB,3,4\nMean,2,3", {1, 2, 3, 4}, "row “Mean” sums up");
        add("A,0,2\nB,0,4\nTotal,0,6", {0, 2, 0, 4}, "row “Total” sums up");
        add("the,1\nsmall,2\ntotal,7", {1, 2, 7}, "row “total” doesn’t sum up");
        add("1.0e+03 *\n0.001 2", {1, 2000}, "multiplied by 1.0e+03");
        add("w = -np.array([[1, 2]])", {1, 2}, "“w = -np.array”");
        add("[[1, 2]].T", {1, 2}, "“.T”");
        add("1 2\n\n3 4", {1, 2, 3, 4}, "taken as one matrix");
    }

    void whatIsLeftOutOrAssumedIsSaid()
    {
        QFETCH(const QString, text);
        QFETCH(const QList<double>, cells);
        QFETCH(const QString, notice);
        const LabelledTable table = parseTable(text);
        QCOMPARE(QList<double>(table.numbers.data(), table.numbers.data() + table.numbers.size()), cells);
        VERIFY_CONTAINS(table.notices.join(u' '), notice);
    }

    void plainTablesNeedNoNotice()
    {
        for (const char* text : {"1,2\n3,4", ",a,b\nx,1,2\ny,3,4", "weights tensor([[1., 2.]], dtype=torch.float16)"})
            QCOMPARE(parseTable(text).notices, QStringList());
    }

    void whatNumPyPrintsIsThatMatrixOrRefused()
    {
        constexpr int count = 3000;
        if (QSysInfo::kernelType() == "winnt")
            QSKIP("It needs Debian’s NumPy.");
        QProcess python;
        python.start("/usr/bin/python3", {SOURCE_DIR "/tests/references/numpy_prints.py", "1", num(count)});
        QVERIFY(python.waitForFinished(-1) && python.exitCode() == 0);
        const QByteArrayList lines = python.readAllStandardOutput().trimmed().split('\n');
        QCOMPARE(lines.size(), count);
        int single = 0;
        int read = 0;
        for (const QByteArray& line : lines) {
            const JsonValue one = parseJson(line);
            const QString text = one["text"].toString();
            const QString kind = one["kind"].toString();
            single += kind == "one";
            Table table;
            if (!failureOf([&] { table = parseTable(text).numbers.cwiseMax(-1e30); }).isEmpty())
                continue;
            read += kind == "one";
            QVERIFY2(kind != "two" && distance(table, one["numbers"].toTable(true)) < 1e-8, qUtf8Printable(text));
        }
        QCOMPARE_GT(read, single * 3 / 4); // refusing everything would hold too
    }

    void aVectorIsARowButAnAccountantsMinusIsNot()
    {
        for (const char* text : {"(2, 1)", "(2,1)", " ( 2 1 ) "})
            COMPARE_NEAR(parseTable(text).numbers, (Table{{2, 1}}), 0);
        for (const char* text : {"(2)", "(1,234)", "(1,234.50)", "(1 234,50)", "sep=;\n(1,25)\n(0,5)"})
            QVERIFY2(!failureOf([&] { parseTable(text); }).isEmpty(), text);
    }

    void aLineBreakInACellIsNamed()
    {
        VERIFY_CONTAINS(errorOf([] { parseTable(",a,b\n\"first\nsecond\",1,2\nc,3,4"); }), "line 2: a quoted cell");
    }

    void filesGiveTheSameNumbers()
    {
        for (const char* name :
             {"f8.npy", "f4-batch.npy", "f2-by-columns.npy", "f8-big-endian.npy", "f4-version-2.npy", "savetxt.txt",
              "str.txt", "repr.txt", "labelled.csv", "semicolons.csv", "aligned.txt", "markdown.txt"})
            COMPARE_NEAR(loadTable(fixtures + name).numbers, sample, 0);
        COMPARE_NEAR(loadTable(fixtures + "other-i8-vector.npy").numbers, (Table{{3, -5, 2}}), 0);
        COMPARE_NEAR(loadTable(fixtures + "other-mask.npy").numbers, (Table{{1, 0}, {1, 1}}), 0);
        const Table wrapped = loadTable(fixtures + "other-wrapped.txt").numbers;
        COMPARE_NEAR(wrapped, Table::NullaryExpr(2, 30, [](Index row, Index col) { return ((row * 30) + col) / 8.0; }),
                     0);
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);
        COMPARE_NEAR(decoded(utf16(u"1.5\t−2\t0.25\r\n0\t30\t-0.125\r\n")).numbers, sample, 0);
    }

    void numbersAreNotTakenForLabels()
    {
        COMPARE_NEAR(parseTable("0,1,2\n1,0,1").numbers, (Table{{0, 1, 2}, {1, 0, 1}}), 0);
        COMPARE_NEAR(parseTable("A,0,1\nB,1,0").numbers, (Table{{0, 1}, {1, 0}}), 0);
        COMPARE_NEAR(parseTable("Matrix Q\n1 2 3\n2 4 5").numbers, (Table{{1, 2, 3}, {2, 4, 5}}), 0);
        COMPARE_NEAR(parseTable("0,5\n1,25", u'\t').numbers, (Table{{0.5}, {1.25}}), 0);
        COMPARE_NEAR(parseTable("1,234;2\n3;4").numbers, (Table{{1.234, 2}, {3, 4}}), 0);
        COMPARE_NEAR(parseTable("\"1,234.5\",2").numbers, (Table{{1234.5, 2}}), 0);
        COMPARE_NEAR(parseTable("1\u00A0234,5;2").numbers, (Table{{1234.5, 2}}), 0);
        COMPARE_NEAR(parseTable("the,1\nsmall,2\ntotal,7").numbers, (Table{{1}, {2}, {7}}), 0);
        QVERIFY(parseTable("Attention scores\n1 2\n3 4").colLabels.isEmpty());
    }

    void exportedLabelsComeBack()
    {
        const QStringList tokens{"cat", "=1+1", ",", "cat", "7", "\"", "...", "[", ";"};
        const QStringList written{"cat (0)", "'=1+1", "\",\"", "cat (3)", "7", R"("""")", "...", "[", ";"};
        for (const QString corner : {"", "shares", "layer.2.head.7.shares"}) {
            QString text = corner + u',' + written.join(u',');
            for (const QString& label : written)
                text += u'\n' + label + ",0.5,0,0,0,0,0,0,0,0.5";
            const LabelledTable table = parseTable(text);
            QCOMPARE(table.rowLabels, tokens);
            QCOMPARE(table.colLabels, tokens);
            QCOMPARE(table.numbers.sum(), 9);
        }
        COMPARE_NEAR(parseTable("v,1st,2nd\n7,1,2\n9,3,4").numbers, (Table{{1, 2}, {3, 4}}), 0);
        COMPARE_NEAR(parseTable("wq,0,1\n0,1,2\n1,3,4").numbers, (Table{{1, 2}, {3, 4}}), 0);
        COMPARE_NEAR(parseTable("totals,\n7,2.5\ncat,4").numbers, (Table{{2.5}, {4}}), 0);
        QCOMPARE(loadTable(fixtures + "aligned.txt").rowLabels, (QStringList{"the", "the"}));
        QCOMPARE(loadTable(fixtures + "markdown.txt").colLabels, (QStringList{"A", "B", "C"}));
        COMPARE_NEAR(parseTable(",\nthe,2.5\ncat,4").numbers, (Table{{2.5}, {4}}), 0);
    }

    void badTablesSayWhereAndWhy_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const QList<std::pair<QString, QString>> cases{
            {"1,2\n3", "line 2: it has 1 cells"},
            {"1,2\n3,4,5", "line 2: it has 3 cells"},
            {"A,1\nB,1,2\nC,3,4", "line 2: it has 2 cells"},
            {"1,x\n2,3", "line 1: “x” is not a number"},
            {"1,2\nx,3", "line 2: “x” is not a number"},
            {"A,1,2\nB,x,y", "line 2: “x” is not a number"},
            {"v,1st,2nd\nA,?,?\nB,1,2", "line 2: “?” is not a number"},
            {"1.2.3,4,5", "line 1: “1.2.3” is not a number"},
            {"nan,nan\n1,0", "line 1: “nan” is not a number"},
            {"1,2,3\n\n4,,6", "line 3: a cell is empty"},
            {"1,,3\n4,,6", "line 1: a cell is empty"},
            {",5,6\n7,8,9", "line 1: a cell is empty"},
            {"[[0., inf],\n [1., 2.]]", "line 1: “inf”"},
            {"1,234\t2\n3\t4", "line 1: “1,234” could mean two numbers"},
            {"1.234;0,5", "line 1: “1.234” could mean two numbers"},
            {"0,05\n0,95", "line 1: “05” looks like the end of a number"},
            {"0,1,2\n0.5,0.25,1\n0.1,2,3", "line 1: 0, 1, 2 could be a header"},
            {"[[1 2 ... 8 9]\n [1 2 ... 8 9]]", "line 1: “...” stands for"},
            {"tensor([[1, 2],\n ...,\n [3, 4]])", "line 2: “...” stands for"},
            {"1 2\n3 4\n⋮", "line 3: “...” stands for"},
            {"[[1, 2],\n [3, 4", "line 2: a bracket is never closed"},
            {"[[[1, 2]],\n [[3, 4]]]", "line 2: a second matrix"},
            {"Q = [1, 2]\nK = [3, 4]", "line 2: a second matrix"},
            {"Q\n1 2\nK\n3 4", "line 3: “K” is not a number"},
            {"tensor([[1., 2.]])\ntensor([[3., 4.]])", "line 2: a second matrix"},
            {"1,2\n3,4\n\n5,6\n7,8", "line 4: a blank line comes before it"},
            {"1., 2.],\n [3., 4.]])", "the start of the table is missing"},
            {"abc 1 2\n3 4 5", "line 1: “abc” is not a number"},
            {"1,2e7", "past the limit"},
            {"Only words", "no numbers"},
            {"", "no numbers"}};
        for (const auto& [text, message] : cases)
            QTest::newRow(qUtf8Printable(QString(text).replace(u'\n', u'/'))) << text << message;
    }

    void badTablesSayWhereAndWhy()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorOf([&] { parseTable(text); }), message);
    }

    void badFilesSayWhy()
    {
        const QByteArray good = readFile(fixtures + "f8.npy", 1000);
        const auto errorWith = [&](const char* before, const char* after) {
            return errorOf([&] { decoded(QByteArray(good).replace(before, after)); });
        };
        VERIFY_CONTAINS(errorWith("'<f8'", "'|O' "), "not plain numbers");
        VERIFY_CONTAINS(errorWith("(2, 3), ", "(2,1,3),"), "several matrices");
        VERIFY_CONTAINS(errorWith("(2, 3), }    ", "(9999, 9999)}"), "4 million");
        VERIFY_CONTAINS(errorOf([&] { decoded(good.chopped(1)); }), "takes 48 bytes");
        VERIFY_CONTAINS(errorOf([&] { decoded(good.left(40)); }), "cut short");
        VERIFY_CONTAINS(errorOf([&] { decoded(good.chopped(2) + "\xF8\x7F"); }), "row 1, column 2 is NaN");
        VERIFY_CONTAINS(errorOf([] { decoded("PK\x03\x04....[Content_Types].xml"); }), "this is a workbook");
        VERIFY_CONTAINS(errorOf([] { decoded("PK\x03\x04....q/data.pkl"); }), "torch.save");
        const QString weights = SOURCE_DIR "/tests/fixtures/models/gpt2/model.safetensors";
        VERIFY_CONTAINS(errorOf([&] { loadTable(weights); }), "a safetensors file of 40 tensors");
        VERIFY_CONTAINS(errorOf([&] { loadScene(weights); }), "this is a safetensors file");
        VERIFY_CONTAINS(errorOf([&] { loadLabels(fixtures + "f8.npy"); }), "this is a NumPy array");
        VERIFY_CONTAINS(errorOf([] { parseTable(QString("1,").repeated(4'200'000)); }), "4 million");
    }

    void givenNumbersFollowAWholeTable()
    {
        const Change wider = placed(threePositions(), "rescaled", ",w,x,y,z\nme,1,1,1,1");
        QCOMPARE(wider.plan->scene.colLabels, (QStringList{"w", "x", "y", "z"}));
        QCOMPARE(wider.plan->scene.rowLabels, QStringList{"me"});
        COMPARE_NEAR(numbers(wider.plan->scene, "output"), (Table{{0.75, 0.75}}), 1e-6);
        VERIFY_CONTAINS(wider.notices.join(u' '), "zeros to 4×2");

        const Change smaller
            = placed(threePositions("{'at': 'v', 'row': 0, 'col': 0, 'set': 9}"), "v", "4\n2", 0, 0, Placement::Whole);
        COMPARE_NEAR(numbers(smaller.plan->scene, "v"), (Table{{4}, {2}}), 0);
        VERIFY_CONTAINS(smaller.notices.join(u' '), "cut to 1×2");

        const Scene labelled = placed(homework(), "k", "a,1,0\nb,0,1").plan->scene;
        VERIFY_CONTAINS(placed(labelled, "v", "b,0,2\na,4,0").notices.join(u' '), "another order");
        VERIFY_CONTAINS(errorOf([] { placed(homework(), "q", QString("1\n").repeated(1025)); }), "1,024 a side");
        VERIFY_CONTAINS(errorOf([] { placed(homework(), "dots", "1 2 3"); }), "The table is 1×3, but");
    }

    void otherTablesBecomeEdits()
    {
        const Scene block = placed(threePositions(), "v", "7\n8", 1, 1).plan->scene;
        COMPARE_NEAR(numbers(block, "v"), (Table{{2, 0}, {0, 7}, {1, 8}}), 0);
        QCOMPARE(block.edits.size(), 1);
        VERIFY_CONTAINS(errorOf([] { placed(threePositions(), "v", "7\n8", 2, 0); }), "doesn’t fit");
        VERIFY_CONTAINS(errorOf([] { placed({}, "wq", QString("1 2 3\n").repeated(6)); }), "may be swapped");
        VERIFY_CONTAINS(errorOf([] { placed(threePositions(), "mask", "1 2 0"); }), "a mask cell is 1");

        const Scene tenfold = threePositions("{'at': 'scale', 'set': 10}");
        COMPARE_NEAR(numbers(placed(tenfold, "rescaled", "5 10 20").plan->scene, "scores"), (Table{{0.5, 1, 2}}), 0);
        COMPARE_NEAR(numbers(placed(tenfold, "shares", "0.25 0 0.75").plan->scene, "shares"), (Table{{0.25, 0, 0.75}}),
                     1e-6);
        VERIFY_CONTAINS(errorOf([&] { placed(tenfold, "shares", "0.5 0.5"); }), "whole rows");

        const Scene large = sceneOf("'settings': {'embedding_size': 40, 'head_size': 40}");
        const Scene supplied = placed(large, "wq", (QString("2 ").repeated(40) + u'\n').repeated(40)).plan->scene;
        QCOMPARE(supplied.edits.size(), 1);
        COMPARE_NEAR(numbers(supplied, "wq"), Table::Constant(40, 40, 2), 0);
    }

    void homeworkIsJudgedAtItsDecimals()
    {
        for (const char* right : {"0.67 0.33\n0.5 1/2", "0,670;0,330\n0,5;0,5", "67% 33%\n50% 50%",
                                  "[[0.66976155 0.33023845]\n [0.5 0.5]]"})
            QVERIFY2(!checked(homework(), "shares", right).difference, right);
        // On paper at three decimals 4 × 0.670 is 2.680, where the exact output is 2.679.
        QVERIFY(!checked(homework(), "output", "2.680 0.660\n2 1").difference);
        QVERIFY(!checked(homework(), "output", "2.679 0.660\n2 1").difference);
        QVERIFY(!checked(homework(), "totals", "3.028 8.227").difference);

        const ResultCheck slip = checked(homework(), "output", "2.679 0.660\n2.01 1.2");
        QCOMPARE(slip.difference, (Cell{parseName("output"), 1, 0}));
        VERIFY_CONTAINS(slip.message, "where you have 2.01");
        QVERIFY(checked(homework(), "shares", "0.66986155 0.33023845\n0.5 0.5").difference);
        VERIFY_CONTAINS(checked(homework(), "shares", "0.731 0.269\n0.5 0.5").message, "Divide each by √d first");
        QVERIFY(!checked(threePositions(), "output", "(1.421, 0.579)").difference);
        VERIFY_CONTAINS(checked(homework(), "dots", "1 2\n0 2").message, "swapped");
        VERIFY_CONTAINS(checked(homework(), "shares", "0.7 0.3\n0.5 0.5").message, "two decimals");
        VERIFY_CONTAINS(errorOf([] { checked(homework(), "shares", "1 0"); }), "The table is 1×2");
    }

    void signsAndFractionsAroundAMatrixAreNeverPassedOver()
    {
        for (const QString text :
             {"1 2\n½ ¼", "½ ½\n1 0", R"(\frac12\begin{pmatrix}1&2\\3&4\end{pmatrix})", "[1 2;3 4]'", "[[1,2],[3,4]]ᵀ",
              "tensor([[1,2],[3,4]]).mT", "np.transpose([[1,2],[3,4]])", "np.tril([[1,2],[3,4]])", "−[[1,2],[3,4]]",
              R"(-\begin{pmatrix}1&2\\3&4\end{pmatrix})"}) {
            QStringList said;
            const QString refusal = failureOf([&] { said = parseTable(text).notices; });
            QVERIFY2(!refusal.isEmpty() || !said.isEmpty(), qUtf8Printable(text));
        }
    }
};

TEST_SUITE(TableTest)
#include "table_test.moc"
