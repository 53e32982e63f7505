// Pasting, dropping and checking homework in the real window.
#include "core/base/file.h"
#include "tests/support/driver.h"
#include "tests/support/program.h"
#include "ui/files/given_dialog.h"
#include "ui/files/scene_files.h"
#include "ui/matrix/hide_actions.h"
#include "ui/pages/page_stack.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

void paste(Driver& app, const QString& text)
{
    QApplication::clipboard()->setText(text);
    app.key(Qt::Key_V, Qt::ControlModifier);
}

void chooseFor(Driver& app, const QString& name, const QString& text)
{
    MatrixView& view = app.view(name);
    const QPoint point = app.centreOf(name, 0, 0);
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, view.mapToGlobal(point));
    QCoreApplication::sendEvent(&view, &event);
    auto& menu = app.find<QMenu>();
    for (QAction* action : menu.actions()) {
        if (action->text() == text)
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
    }
    app.settle();
}

void drop(Driver& app, const QString& name, const QString& path)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(path)});
    const QPoint point = app.centreOf(name, 0, 0);
    QDragEnterEvent enter(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&app.view(name), &enter);
    QDropEvent dropped(point, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&app.view(name), &dropped);
    app.settle();
}

} // namespace

class PasteTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPasteIsOneUndoStep()
    {
        Driver app(threePositions());
        app.clickCell("v", 1, 0);
        paste(app, "5\t6\n7\t8\n");
        COMPARE_NEAR(app.shown("v"), (Table{{2, 0}, {5, 6}, {7, 8}}), 0);
        paste(app, "w,1,2\nx,3,4\ny,5,6\nz,7,8");
        QCOMPARE(app.view("v").figure().rowLabels, (QStringList{"w", "x", "y", "z"}));
        COMPARE_NEAR(app.shown("scores"), (Table{{2, 1, 0, 0}}), 0);
        paste(app, "1 2\n3");
        VERIFY_CONTAINS(app.messages().refusal(), "line 2");
        QApplication::clipboard()->setText("[[1], [2]]");
        chooseFor(app, "v", "Paste as the whole matrix");
        COMPARE_NEAR(app.shown("v"), (Table{{1}, {2}}), 0);

        QCOMPARE(app.document().history().count(), 3);
        app.document().history().setIndex(0);
        app.settle();
        COMPARE_NEAR(app.shown("v"), (Table{{2, 0}, {0, 2}, {1, 1}}), 0);
    }

    void aPasteIsOneEditAndSaysWhatItLeftOut()
    {
        Driver app(threePositions());
        app.clickCell("v", 0, 0);
        paste(app, "step 7 tensor([[1., 2.],\n [3., 4.],\n [5., 6.]])");
        COMPARE_NEAR(app.shown("v"), (Table{{1, 2}, {3, 4}, {5, 6}}), 0);
        QCOMPARE(app.scene().edits.size(), 1);
        VERIFY_CONTAINS(app.label("notices"), "“step 7 tensor”");
    }

    void aMaskOfTrueAndFalseIsInvertedInOneClick()
    {
        Driver app(threePositions());
        app.viewState().select({parseName("mask")});
        app.view("mask").setFocus();
        paste(app, "tensor([ True,  True, False])");
        COMPARE_NEAR(app.shown("shares"), (Table{{0.731, 0.269, 0}}), 5e-4);
        VERIFY_CONTAINS(app.label("notices"), "taken to allow");
        app.click("remedy");
        COMPARE_NEAR(app.shown("shares"), (Table{{0, 0, 1}}), 0);
        VERIFY_CONTAINS(app.label("notices"), "True now blocks");
        QCOMPARE(app.scene().edits.size(), 1);
        QVERIFY(!app.messages().remedy().action);
    }

    void weightsThatFitWhenTransposedAreOfferedSo()
    {
        Driver app;
        app.showPage("qkv");
        app.clickCell("wq", 0, 0);
        paste(app, QString("1 2 3\n").repeated(6));
        VERIFY_CONTAINS(app.label("refusal"), "fits when transposed");
        QVERIFY(app.scene().edits.isEmpty());
        app.click("remedy");
        COMPARE_NEAR(app.shown("wq"), (Table{{1}, {2}, {3}}).replicate(1, 6), 0);

        app.trigger("toGiven");
        app.choose("start", "X and the weights");
        for (const auto& [name, text] : {std::pair{"input", "1 2 3\n4 5 6"}, {"wq", "1 0 0\n0 1 0"}}) {
            QApplication::clipboard()->setText(text);
            app.click(QString("paste_") + name);
            QTest::qWait(1);
        }
        app.click("transpose");
        app.find<GivenDialog>().accept();
        COMPARE_NEAR(numbers(app.scene(), "q"), (Table{{1, 2}, {4, 5}}), 0);
    }

    void savedAttentionOpensOnTheHeadsPageAndTakesItsTokens()
    {
        Driver app;
        app.window().files().open(SOURCE_DIR "/tests/fixtures/given/attention.npy");
        QTRY_VERIFY(app.scene().isGiven());
        app.settle();
        QCOMPARE(app.viewState()->page, "heads");
        QVERIFY(app.document().file().path.isEmpty());
        app.click("remedy");
        app.chooseFile(SOURCE_DIR "/tests/fixtures/given/tokens.txt");
        app.settle();
        QCOMPARE(app.view("shares").figure().colLabels.first(), "The");
        for (const Scene& scene : {app.scene(), loadScene(SOURCE_DIR "/tests/fixtures/given/modules.attn")}) {
            app.document().open({prepare(scene)});
            for (const Page* page : app.pages()) {
                app.showPage(page->name);
                QCOMPARE(app.layoutFault() + app.messages().refusal(), "");
            }
        }
    }

    void theCommandLineTransposesAndTakesAttention()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("w.csv"), QByteArray("1,2,3\n").repeated(6));
        VERIFY_CONTAINS(runProgram({"compute", "--matrix", "wq=w.csv"}, folder.path()).errors, "wq.T=");
        const Run turned = runProgram({"compute", "--matrix", "wq.T=w.csv", "--show", "wq", "--json"}, folder.path());
        COMPARE_NEAR(turned.json()["matrices"]["wq"].toTable(), (Table{{1}, {2}, {3}}).replicate(1, 6), 0);

        const Run run = runProgram({"compute", "--model", "given", "--matrix", "shares=attention.npy", "--labels",
                                    "tokens.txt", "--show", "layer.*.head.*.shares", "--json"},
                                   SOURCE_DIR "/tests/fixtures/given");
        QCOMPARE(run.json()["matrices"].keys().size(), 9);
        QCOMPARE(run.json()["labels"]["rows"].toStrings().last(), "mat");
    }

    void oneCopiedCellIsAsIfTyped()
    {
        Driver app(threePositions());
        app.clickCell("shares", 0, 1);
        auto* cell = new QMimeData;
        cell->setText("0,5\n");
        cell->setHtml("<table><tr><td>0,5</td></tr></table>");
        QApplication::clipboard()->setMimeData(cell);
        app.key(Qt::Key_V, Qt::ControlModifier);
        QVERIFY(std::abs(app.shown("shares")(0, 1) - 0.5) < 1e-6);

        hideMatrix(app.workspace(), parseName("shares"));
        paste(app, "0.2 0.3 0.5");
        VERIFY_CONTAINS(app.messages().refusal(), "hidden");
    }

    void aDroppedFileIsTheWholeMatrix()
    {
        Driver app(threePositions());
        drop(app, "v", SOURCE_DIR "/tests/fixtures/tables/other-i8-vector.npy");
        COMPARE_NEAR(app.shown("v"), (Table{{3, -5, 2}}), 0);
        drop(app, "v", SOURCE_DIR "/tests/fixtures/tables/f4-batch.npy");
        COMPARE_NEAR(app.shown("v"), (Table{{1.5, -2, 0.25}, {0, 30, -0.125}}), 0);
    }

    void aDroppedSceneIsLeftToTheWindow()
    {
        Driver app(threePositions());
        drop(app, "v", SOURCE_DIR "/resources/examples/two-positions.attn");
        QTRY_COMPARE(app.scene().colLabels, (QStringList{"A", "B"}));
    }

    void homeworkFromStartToFinish()
    {
        Driver app;
        app.trigger("toGiven");
        auto& dialog = app.find<GivenDialog>();
        app.choose("start", "Q, K and V");
        for (const auto& [name, text] :
             {std::pair{"q", "tensor([[1., 0.],\n [2., 2.]])"}, {"k", "cat;1;0\nsat;0;1"}, {"v", "4 0 1\n0 2 1"}}) {
            QApplication::clipboard()->setText(text);
            app.click(QString("paste_") + name);
            QTRY_COMPARE(app.find<QTableView>(name).model()->rowCount(), 2);
            QCoreApplication::processEvents();
        }
        dialog.accept();
        app.settle();
        QCOMPARE(app.scene().colLabels, (QStringList{"cat", "sat"}));
        COMPARE_NEAR(numbers(app.scene(), "output"), (Table{{2.679, 0.660, 1}, {2, 1, 1}}), 5e-4);

        const Scene before = app.scene();
        chooseFor(app, "output", "Check my result…");
        const auto& check = app.find<QPushButton>("checkOwnResult");
        QVERIFY(check.isDefault());
        const QWidget& pages = app.find<PageStack>();
        QCOMPARE_GE(check.window()->geometry().left(), pages.mapToGlobal(pages.rect().topRight()).x());
        app.find<QPlainTextEdit>("ownResult").setPlainText("2.68 0.66 1\n2 1.5 1");
        app.click("checkOwnResult");
        QCOMPARE(app.viewState()->selection, (Cell{parseName("output"), 1, 1}));
        VERIFY_CONTAINS(app.label("resultVerdict"), "where you have 1.5");
        app.find<QPlainTextEdit>("ownResult").setPlainText("2.68 0.66 1\n2 1 1");
        app.click("checkOwnResult");
        VERIFY_CONTAINS(app.label("resultVerdict"), "every number agrees");
        QVERIFY(app.scene() == before);

        app.results().setLocked({parseName("output")});
        app.click("checkOwnResult");
        VERIFY_CONTAINS(app.label("resultVerdict"), "open question");
    }

    void labelsComeAlongOnTheCommandLine()
    {
        const QTemporaryDir folder;
        writeFile(folder.filePath("s.csv"), "Scores\r\n;cat;sat\r\nme;0,5;0,5\r\n");
        const Run run = runProgram({"compute", "--model", "given", "--matrix", "scores=s.csv"}, folder.path());
        VERIFY_CONTAINS(run.out.simplified(), "cat sat me 0.500000 0.500000");
    }
};

TEST_SUITE(PasteTest)
#include "paste_test.moc"
