// Copy and Export in the real window.
#include "core/base/file.h"
#include "core/teaching/lesson_rules.h"
#include "tests/support/driver.h"
#include "tests/support/svg.h"
#include "tests/support/window_text.h"
#include "ui/export/export_dialog.h"
#include "ui/matrix/figure_pane.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/head_grid.h"
#include "ui/plots/read_lines.h"
#include "ui/theme/theme.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

class ExportMenuTest : public QObject {
    Q_OBJECT

    QTemporaryDir m_folder;

    static void pick(Driver& app, QWidget& widget, const QString& entry, QPoint point = {12, 12})
    {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget.mapToGlobal(point));
        QApplication::sendEvent(&widget, &event);
        app.settle();
        auto& menu = app.find<QMenu>();
        auto* action = menu.findChild<QAction*>(entry);
        if (!action)
            throw Error("no entry " + entry);
        QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
        app.settle();
    }

    QByteArray saved(Driver& app, const QString& file)
    {
        app.find<ExportDialog>().saveTo(m_folder.filePath(file));
        app.settle();
        return readFile(m_folder.filePath(file), 1 << 26);
    }

    static QClipboard& clipboard() { return *QGuiApplication::clipboard(); }

private Q_SLOTS:
    void init() { clipboard().clear(); }

    void controlCCopiesTheSelectedMatrixButLeavesTextFieldsAlone()
    {
        Driver app(threePositions());
        app.clickCell("v", 0, 0);
        app.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(clipboard().text(), "layer.0.head.0.v\t1st\t2nd\nA\t2\t0\nB\t0\t2\nC\t1\t1\n");
        QCOMPARE(clipboard().image().width(), 1920);

        app.document().open({prepare({})});
        app.settle();
        app.find<TextBox>("sentence").setFocus();
        app.key(Qt::Key_A, Qt::ControlModifier);
        app.key(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(clipboard().text(), "Watch the man code");
    }

    void everyCardOfEveryPageExports()
    {
        Driver app(sceneOf("'text': '<b> R&D man', 'settings': {'heads': 2, 'block': true}"), {1280, 720});
        for (const char* page :
             {"overview", "tokens", "embedding", "qkv", "attention", "output", "heads", "block", "train", "spread"}) {
            app.viewState().showPage(page);
            app.settle();
            for (Card* card : app.window().findChildren<Card*>()) {
                if (!card->isVisible())
                    continue;
                const QByteArray svg
                    = svgOf(exportableWidget(*app.results().snapshot(), *card, app.viewState().page()).picture);
                VERIFY_CONTAINS(textsInSvg(svg).join(' ').simplified(),
                                QString(page) == "spread" ? "from no model" : "classroom · layer 0, head 0");
            }
            clipboard().clear();
            pick(app, app.find<Card>(), "copy");
            QVERIFY(!clipboard().image().isNull());
            QCOMPARE(app.layoutFault(), "");
        }
    }

    void theHeadGridExportsWholeAndSaysWhatIsHidden()
    {
        Driver app(sceneOf("'settings': {'heads': 48}, 'view': {'page': 'heads', 'hide_first': true}"), {1280, 720});
        auto& grid = app.find<HeadGrid>();
        grid.horizontalScrollBar()->setValue(50);
        const QSize size = grid.size();
        pick(app, *grid.viewport(), "export");
        const QStringList texts = textsInSvg(saved(app, "heads.svg"));
        VERIFY_CONTAINS(texts.join(' ').simplified(), "the 1st column is hidden");
        QCOMPARE(readFile(m_folder.filePath("heads.svg"), 1 << 26).count("<image"), 48);
        QCOMPARE(grid.size(), size);
        QCOMPARE(grid.horizontalScrollBar()->value(), 50);
        QVERIFY(grid.horizontalScrollBar()->isVisible());
    }

    void whatTheEdgeLeavesOutIsExported()
    {
        Driver app(sceneOf("'edits': [{'at': 'v', 'col': 5, 'set': 7}], 'view': {'page': 'blocks'}"), {1280, 720});
        auto& grid = app.find<LayerGrid>();
        QVERIFY(!paintedText(grid).contains("sum, 5"));
        pick(app, *grid.viewport(), "export");
        const QStringList texts = textsInSvg(saved(app, "blocks.svg"));
        QVERIFY(texts.contains("sum, 5") && texts.contains("all at once"));
        QCOMPARE(texts.count("7.000"), 3); // after the first block, and the output both ways
    }

    void figuresAreTheSameInTheDark()
    {
        Driver app;
        app.showPage("attention");
        const auto copies = [&] {
            pick(app, app.find<ReadLines>(), "copy");
            const QImage lines = clipboard().image();
            pick(app, app.view("shares"), "copyPicture", app.centreOf("shares", 1, 2));
            const QImage matrix = clipboard().image();
            pick(app, app.find<ReadLines>(), "copyPage");
            return QList{lines, matrix, clipboard().image()};
        };
        const QList<QImage> light = copies();
        app.trigger("dark");
        QVERIFY(copies() == light);
        QVERIFY(isDark());
        QCOMPARE(app.view("shares").figure().titleColour, theme().accentText);
    }

    void theDialogSavesAtTheChosenWidthOrSaysWhyNot()
    {
        Driver app;
        pick(app, app.view("q"), "export", app.centreOf("q", 1, 1));
        app.find<QSpinBox>("exportWidth").setValue(900);
        app.find<ExportDialog>().saveTo(m_folder.filePath("missing/q.png"));
        VERIFY_CONTAINS(app.label("exportNote"), "can’t be saved");
        app.choose("exportFormat", "CSV table");
        QVERIFY_THROWS_EXCEPTION(Error, app.find<QSpinBox>("exportWidth"));
        app.choose("exportFormat", "PNG picture");
        QCOMPARE(QImage::fromData(saved(app, "q.png")).width(), 900);
        VERIFY_CONTAINS(app.label("notices"), "Exported to " + m_folder.filePath("q.png"));
        QVERIFY(!app.window().findChild<ExportDialog*>());
    }

    void aViewThatWaitsIsNotExported()
    {
        Driver app(sceneOf("'settings': {'heads': 2}, 'view': {'page': 'heads'}"));
        app.pickFrom("showShares", "mean1");
        auto& mean = app.find<MatrixView>();
        mean.setFocus();
        app.viewState().change([](View& view) { view.hiddenColumns = {0}; });
        QVERIFY(mean.isWaiting() && app.results().isCurrent());
        app.trigger("copySelected");
        QCOMPARE(clipboard().text(), "");
        VERIFY_CONTAINS(app.messages().refusal(), "still being worked out");
        app.trigger("copySelected");
        VERIFY_CONTAINS(clipboard().text(), "Mean share");
    }

    void aPageIsExportedWithoutItsControls()
    {
        Driver app(sceneOf("'settings': {'heads': 2}, 'view': {'page': 'heads'}"));
        app.trigger("exportShownPage");
        const QString page = textsInSvg(saved(app, "controls.svg")).join(' ');
        VERIFY_CONTAINS(page, "All heads");
        QVERIFY(!page.contains(app.find<QAbstractButton>("headOff").text()));
        QVERIFY(!page.contains(app.find<QComboBox>("find").currentText()));
    }

    void aMeanOfHeadsIsNotCaptionedAsOneOfThem()
    {
        Driver app(sceneOf("'settings': {'heads': 2}, 'view': {'page': 'sentence', 'arcs': 'head'}"));
        for (const auto& [arcs, namesHead] : {std::pair{"Only head 0", true}, {"Mean of all heads", false}}) {
            app.choose("arcHeads", arcs);
            app.trigger("exportShownPage");
            const QStringList caption = textsInSvg(saved(app, num(namesHead) + ".svg")).filter("classroom ·");
            QCOMPARE(caption.size(), 1);
            QCOMPARE(caption.first().contains("head "), namesHead);
        }
    }

    void aComparisonExportsItsOwnNumbers()
    {
        Driver app(threePositions());
        app.clickCell("v", 0, 0);
        app.showPage("side-by-side");
        app.click("pin");
        app.workspace().setCell({parseName("v"), 0, 0}, 5.0);
        app.settle();
        pick(app, app.find<FigurePane>("pinnedPane"), "copy");
        VERIFY_CONTAINS(clipboard().text(), "\nA\t2\t0\n");
        pick(app, app.find<FigurePane>("differencePane"), "copyLatex");
        VERIFY_CONTAINS(clipboard().text(), "A & $3.000$ & $0.000$");
        VERIFY_CONTAINS(clipboard().text(), "set to 5");
    }

    void anOpenQuestionGivesNothingAway()
    {
        Driver app(threePositions());
        app.trigger("copyNumpy");
        VERIFY_CONTAINS(clipboard().text(), "import numpy");
        clipboard().clear();
        app.results().setLocked(matricesThatTell(app.document().plan(), parseName("shares")));
        app.settle();
        app.trigger("copyNumpy");
        QCOMPARE(clipboard().text(), "");
        VERIFY_CONTAINS(app.messages().refusal(), "answer away");
        app.trigger("copySelected");
        VERIFY_CONTAINS(clipboard().text(), "query\t?\t?\t?\n");
        app.trigger("exportShownPage");
        const QString page = textsInSvg(saved(app, "page.svg")).join(' ');
        QVERIFY2(page.contains('?') && !page.contains("0.665") && !page.contains("1.42"), qUtf8Printable(page));
    }

    void tooltipsShowMarkupAsText()
    {
        Scene scene = threePositions();
        scene.colLabels = {"<b>", "R&D", "שלום"};
        Driver app(scene);
        for (int col = 0; col < 3; ++col) {
            const QPoint point = app.centreOf("v", col, 0);
            QHelpEvent event(QEvent::ToolTip, point, app.view("v").mapToGlobal(point));
            QApplication::sendEvent(&app.view("v"), &event);
            VERIFY_CONTAINS(QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText(), scene.colLabels[col]);
        }
    }

    void noColumnLabelIsCutAtTheRightEdge()
    {
        Figure figure{.grid = Grid(Table(Table::Zero(1, 1536))), .rowLabels = {QString()}};
        for (int col = 0; col < figure.cols(); ++col)
            figure.colLabels << num(col);
        for (int width = 200; width < 900; width += 37) {
            QImage image(width + 40, 60, QImage::Format_RGB32);
            image.fill(Qt::white);
            const QImage blank = image.copy(width, 0, 40, 60);
            QPainter painter(&image);
            HeatImage heat;
            paintFigure(painter, figure, {QSizeF(width, 60), {.colLabels = 17}, 1, figure.cols()}, heat);
            QCOMPARE(image.copy(width, 0, 40, 60), blank);
        }
    }
};

TEST_SUITE(ExportMenuTest)
#include "export_menu_test.moc"
