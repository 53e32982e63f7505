// Geometry and colour as pure functions, and that no page clips or overlaps.
#include "tests/support/checkpoints.h"
#include "tests/support/driver.h"
#include "tests/support/window_text.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/layer_grid.h"
#include "ui/plots/read_lines.h"
#include "ui/plots/token_chips.h"
#include "ui/theme/theme.h"

#include <QAction>
#include <QtWidgets>

using namespace lab;
using namespace lab::test;

namespace {

/// The first two texts that are less than `gap` apart on one line, or overlap.
QString crowdedText(QWidget& widget, double gap)
{
    const QList<PlacedText> all = placedText(widget);
    for (qsizetype one = 0; one < all.size(); ++one) {
        for (const PlacedText& other : all.first(one)) {
            if (other.ink.adjusted(-gap, 0, gap, 0).intersects(all[one].ink))
                return other.text + " and " + all[one].text;
        }
    }
    return {};
}

} // namespace

class LookTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cellsAreFoundWhereTheyArePainted()
    {
        const Frame frame{20, 16, 50, 18};
        for (const double zoom : {1.0, 3.0, 100.0}) {
            const MatrixGeometry geometry({400, 300}, frame, 37, 91, zoom, {1e9, 55});
            const Span rows = geometry.visibleRows();
            const Span cols = geometry.visibleCols();
            QCOMPARE(cols.end(), 91);
            QCOMPARE(geometry.cellAt(geometry.cellRect(rows.first + 1, 90).center()), QPoint(90, rows.first + 1));
            QCOMPARE(geometry.rowLabelAt({10, geometry.rowRect(rows.first + 2).center().y()}), rows.first + 2);
            QCOMPARE(geometry.colLabelAt({geometry.colRect(89).center().x(), 28}), 89);
            QVERIFY(!geometry.cellAt({10, 10}));
            const MatrixGeometry moved({400, 300}, frame, 37, 91, zoom, geometry.scrollToShow({3, 36}));
            QVERIFY(moved.area.adjusted(-0.01, -0.01, 0.01, 0.01).contains(moved.cellRect(36, 3)));
        }
    }

    void roomIsSharedByDemand()
    {
        QCOMPARE(split({0, 0, 10, 150}, Qt::Vertical, {{20, 1}, {}, {30, 2}}, 10),
                 (QList<QRect>{{0, 0, 10, 50}, {0, 60, 10, 0}, {0, 60, 10, 90}}));
    }

    void textHasEnoughContrast()
    {
        QCOMPARE(contrast(Qt::black, Qt::white), 21.0);
        for (const bool dark : {true, false}) {
            applyTheme(dark);
            const Theme& t = theme();
            for (int step = -100; step <= 100; ++step) {
                for (const QColor& shade : {shadeOf(Shading::Signed, step, 100), shadeOf(Shading::Shares, step, 100)})
                    QVERIFY(contrast(textOn(shade), shade) >= 4.5);
            }
            for (const QColor& text : {t.text, t.muted, t.accentText, t.query, t.key, t.value, t.output}) {
                for (const QColor& ground : {t.card, t.window, t.highlight})
                    QVERIFY2(contrast(text, ground) >= 4.5, qPrintable(text.name() + ground.name()));
            }
            QVERIFY(contrast(Qt::white, t.accent) >= 4.5 && contrast(t.error, t.errorSoft) >= 4.5);
        }
    }

    void figuresAreEquallyWide()
    {
        const QFontMetricsF metrics(fontOf(13));
        QCOMPARE(QFontInfo(fontOf(13)).family(), "Inter Tabular");
        QCOMPARE(metrics.horizontalAdvance("1111"), metrics.horizontalAdvance("0000"));
    }

    void aLetterThatNoFontHasIsNotBlank() // a browser has only the bundled font
    {
        for (const QFont::Weight weight : {QFont::Normal, QFont::Medium, QFont::DemiBold, QFont::Bold})
            QVERIFY(!QRawFont::fromFont(fontOf(13, weight)).pathForGlyph(0).isEmpty());
    }

    void aLoneLargeShareSurvivesShrinking()
    {
        Table shares = Table::Zero(90, 90);
        shares(40, 71) = 1;
        HeatImage heat;
        const QImage image = heat.of({.grid = Grid(shares), .shading = Shading::Shares}, {9, 9});
        QCOMPARE(image.pixelColor(7, 4), theme().fullShare);
        QCOMPARE(image.pixelColor(6, 4), theme().zero);
    }

    void shrinkingDoesNotMakeSignedNumbersLookLarge()
    {
        Table scores = Table::Zero(90, 90);
        for (int row = 4; row < 90; row += 9)
            scores.row(row).setConstant(-1);
        scores(40, 71) = 2;
        HeatImage heat;
        const QImage image = heat.of({.grid = Grid(scores), .range = 2}, {9, 9});
        QCOMPARE(image.pixelColor(7, 4), theme().positive);
        QCOMPARE(image.pixelColor(6, 4), theme().zero);
    }

    void thinSharesGetAShorterScale()
    {
        QCOMPARE(shareRange(Grid(Table(Table::Constant(400, 400, 1.0 / 400)))), 0.005);
        QCOMPARE(shareRange(Grid(Table(Table::Identity(400, 400)))), 1.0);
        QCOMPARE(shareRange(Grid(Table(Table::Constant(16, 16, 1.0 / 16)))), 1.0);
    }

    void hugeExponentialsAreStillWritten()
    {
        for (const bool paper : {false, true}) {
            Scene scene = threePositions("{'at': 'scale', 'set': 10}");
            scene.view.paper = paper;
            Driver app(scene, {1280, 720});
            const QImage image = app.view("exponentials").grab().toImage();
            for (int col = 0; col < 3; ++col) {
                const QRect cell = app.view("exponentials").cells().cellRect(0, col).toRect().adjusted(4, 4, -4, -4);
                int darkest = 255;
                for (int x = cell.left(); x < cell.right(); ++x)
                    darkest = std::min(darkest, qGray(image.pixel(x, cell.center().y())));
                QVERIFY(darkest < 128);
            }
        }
    }

    void darkReachesEveryWindow()
    {
        Driver other;
        Driver app;
        const QColor light = other.view("q").figure().titleColour;
        app.trigger("dark");
        QVERIFY(other.view("q").figure().titleColour != light);
        QVERIFY(other.window().findChild<QAction*>("dark")->isChecked());
        app.trigger("dark");
    }

    void aHiddenMaskIsNotToldByTheSentence()
    {
        Driver app(threePositions("{'at': 'mask', 'col': 2, 'set': 0}"));
        app.showPage("attention");
        QVERIFY(app.find<TokenChips>().chips().last().excluded);
        app.viewState().select({parseName("mask")});
        app.trigger("hideOrReveal");
        QVERIFY(!app.find<TokenChips>().chips().last().excluded);
    }

    void excludedZeroAndTinyLookDifferent()
    {
        Driver app(sceneOf("'model': 'given', 'matrices': {'scores': [[-9, 0, 2, 5]]}, 'edits': [{'at': 'mask', 'col': "
                           "3, 'set': 0}]"));
        QCOMPARE(app.textOf("shares", 0, 0), "<.001");
        QCOMPARE(app.textOf("shares", 0, 3), "excluded");
        const QImage image = app.view("shares").grab().toImage();
        const auto greysAlongTheBottom = [&](int col) {
            const QRect cell = app.view("shares").cells().cellRect(0, col).toRect().adjusted(5, 0, -5, -5);
            QSet<int> greys;
            for (int x = cell.left(); x < cell.right(); ++x)
                greys << qGray(image.pixel(x, cell.bottom()));
            return greys.size();
        };
        QCOMPARE(greysAlongTheBottom(0), 1);
        QVERIFY(greysAlongTheBottom(3) > 1);
    }

    void noPageClipsOrOverlaps()
    {
        Random random(11, "pages");
        const QList<Scene> scenes{
            {},
            threePositions("{'at': 'scale', 'set': 10}"),
            {.text = "one"},
            {.model = meaningsModel, .text = "The zebra saw a bat and a mouse by the bank"},
            {.text = randomText(random, 20), .settings = {48, 16, 2, Positions::Rotary}},
            {.text = QString(200, u'w') + " <b> שלום 猫"},
            {.text = randomText(random, 9), .secondText = "a dog"},
            {.text = randomText(random, 300), .settings = {40, 24, 3, Positions::Rotary}},
            sceneOf("'model': 'given', 'matrices': {'q': [[1, 2], [0, 1]], 'k': [[1, 0], [0, 1], [1, 1]]}"),
            sceneOf("'model': 'given', 'matrices': {'input': [[1, 2], [0, 1]], 'wq': [[1], [0]], 'wk': [[0], [1]], "
                    "'wv': [[1], [2]]}")};
        Driver app;
        for (const QSize size : {QSize(1280, 720), QSize(1440, 900), QSize(3840, 2160)}) {
            app.window().resize(size);
            for (const Scene& scene : scenes) {
                app.document().open({prepare(scene)});
                app.settle();
                for (const Page* page : app.pages()) {
                    app.showPage(page->name);
                    QCOMPARE(app.window().size(), size);
                    const QString fault = app.layoutFault() + textUnder13Pixels(app.window()).join(u' ');
                    QVERIFY2(fault.isEmpty(),
                             qUtf8Printable(fault + " on " + page->name + " at " + num(size.width()) + ": "
                                            + scene.text.left(30)));
                }
            }
        }
    }

    void noPlotCutsItsNumbers()
    {
        const TinyModel gpt2("gpt2");
        Scene smallPositions = gpt2.scene("the cat sat");
        smallPositions.edits = sceneOf("'edits': [{'at': 'position', 'set': -0.002}]").edits;
        const QByteArray given = "'model': 'given', 'matrices': {'scores': [[1, 0]], 'v': ";
        Driver app({}, {1280, 720});
        for (const Scene& scene :
             {smallPositions, sceneOf(given + "[[-0.002, 0.001], [0.003, -0.004]]}"),
              sceneOf(given + "[[-9000, 1000], [3000, -9000]]}"), sceneOf("'edits': [{'at': 'wq', 'set': -900}]")}) {
            app.document().open({prepare(scene)});
            app.settle();
            for (const Page* page : app.pages()) {
                app.showPage(page->name);
                for (Plot* plot : app.window().findChildren<Plot*>()) {
                    for (const auto& [text, ink] : plot->isVisible() ? placedText(*plot) : QList<PlacedText>())
                        QVERIFY2(ink.left() > -1 && ink.right() < plot->width() + 1,
                                 qUtf8Printable(text + " on " + page->name));
                }
            }
        }
    }

    void nothingThatScrollsShowsHalfAText()
    {
        Random random(3, "scrolling");
        const TinyModel gpt2("gpt2");
        QSet<QString> scrolled;
        Driver app({}, {1280, 660});
        for (const Scene& scene : {Scene{.text = randomText(random, 120), .view = {.blockSize = 5}},
                                   gpt2.scene("the cat sat on the mat and the dog sat on the cat")}) {
            app.document().open({prepare(scene)});
            app.settle();
            for (const Page* page : app.pages()) {
                app.showPage(page->name);
                for (auto* view : app.window().findChildren<QAbstractScrollArea*>()) {
                    for (QScrollBar* bar : {view->horizontalScrollBar(), view->verticalScrollBar()}) {
                        for (int place = 0; bar->isVisible() && place < 40; place += 7) {
                            bar->setValue(place);
                            scrolled << view->metaObject()->className();
                            const QStringList cut = cutText(*view->viewport());
                            QVERIFY2(cut.isEmpty(), qUtf8Printable(cut.join(u' ') + " on " + page->name));
                            QVERIFY(!paintedText(*view->viewport()).isEmpty());
                        }
                    }
                }
            }
        }
        QVERIFY(scrolled.contains({"lab::StepsView", "lab::TokenChips", "lab::LayerGrid"}));
    }

    void aFewLongWordsAreAllSeenUnderTheSteps()
    {
        Driver app({.text = QString("extraordinarily ").repeated(9), .view = {.page = "attention"}}, {1280, 720});
        const auto& chips = app.find<TokenChips>();
        QVERIFY(chips.chipRect(8).top() > chips.chipRect(0).bottom());
        QVERIFY(chips.rect().contains(chips.chipRect(0) | chips.chipRect(8)));
    }

    void aMixtureTooWideForNumbersHasLegends()
    {
        Driver app(
            sceneOf("'settings': {'head_size': 64}, 'edits': [{'at': 'v', 'set': 7}], 'view': {'page': 'output'}"),
            {1280, 720});
        VERIFY_CONTAINS(paintedText(app.view("v")).join(u' '), "−7.0 7.0");
    }

    void aLongTextsLabelsKeepClearOfTheirHeadings()
    {
        Driver app({.text = QString("[all] ").repeated(130), .view = {.page = "attention"}}, {1280, 720});
        const QList<PlacedText> texts = placedText(app.find<ReadLines>());
        QCOMPARE(texts[0].text + ", " + texts[1].text, "reader, reads from");
        for (const PlacedText& label : texts.sliced(2))
            QVERIFY(label.ink.top() > texts[0].ink.bottom() + 3);
    }

    void sumsOfBlocksKeepApart()
    {
        for (const char* largest : {"-39", "-111", "1111"}) { // it decides the width of all columns
            Driver app(sceneOf("'edits': [{'at': 'v', 'set': -39}, {'at': 'v', 'col': 5, 'set': " + QByteArray(largest)
                               + "}], 'view': {'page': 'blocks'}"),
                       {1280, 720});
            QCOMPARE(crowdedText(app.find<LayerGrid>(), 6), "");
        }
    }

    void onPaperASmallScreenStillShowsEveryDigit()
    {
        Driver app({.view = {.paper = true}}, {1280, 660});
        for (const char* name : {"q", "scores", "output"})
            QVERIFY2(paintedText(app.view(name)).contains(app.textOf(name, 0, 1)), name);
        QCOMPARE(textUnder13Pixels(app.window()), QStringList());
    }

    void upTo24TokensEveryRowAndColumnKeepsItsLabel()
    {
        const QStringList words = QString("When Mary and John went to one store , he gave a drink of cold water back "
                                          "so that she could sit down .")
                                      .split(u' ');
        for (const auto& [count, width] : {std::pair{14, 3}, {14, 48}, {24, 3}, {24, 48}}) {
            Driver app({.text = words.first(count).join(u' '), .settings = {width, 6, 2}}, {1280, 720});
            for (const QString page : {"overview", "attention", "heads"}) {
                app.showPage(page);
                const MatrixGeometry cells = app.view("shares").cells();
                QVERIFY2(cells.visibleRows().count == count, qPrintable(page + num(count)));
                for (MatrixView* view : app.window().findChildren<MatrixView*>()) {
                    if (!view->isVisible() || !view->figure().colsAreWords)
                        continue;
                    const QStringList painted = paintedText(*view);
                    const Span cols = view->cells().visibleCols();
                    const bool labelsRows = view->cells().frame.rowLabels > 0;
                    for (int col = cols.first + 1; col + 1 < cols.end(); ++col)
                        QVERIFY2(painted.count(words[col]) == (labelsRows ? 2 : 1), qPrintable(page + words[col]));
                }
            }
        }
    }

    void aWideLabelIsWholeAmongLongerNarrowOnes()
    {
        for (const QString& narrow :
             {QString("still ").repeated(30), QString("lift fill till tilt flit list silt slit sift rill lilt jilt")}) {
            Driver app({.text = "wow " + narrow, .view = {.page = "embedding"}}, {1280, 720});
            app.clickCell("embedding", 0, 0);
            QVERIFY2(paintedText(app.view("embedding")).contains("wow"), qPrintable(narrow));
        }
    }

    void aWideModelLeadsWithWhatCanBeRead()
    {
        Driver app({.settings = {48, 64}}, {1280, 720});
        for (const QString page : {"overview", "qkv"}) {
            app.showPage(page);
            for (const MatrixView* view : app.window().findChildren<MatrixView*>())
                QVERIFY(!view->isVisible() || view->cells().cell.width() >= 30);
        }
        app.viewState().select({parseName("k"), 2, 41});
        app.settle();
        QCOMPARE(app.view("q").source().cols, (QList{40, 41, 42, 43}));
        app.click("wholeProducts");
        QCOMPARE(app.shown("wq").cols(), 64);
    }

    void aMeanOverRowsIsDarkestAtItsLargest()
    {
        Driver app({.text = "the old man and a small dog"});
        app.showPage("attention");
        for (const int row : {0, 2, 4, 6})
            app.viewState().toggleExtraReader(row);
        app.settle();
        const QList<TokenChips::Chip>& chips = app.find<TokenChips>().chips();
        const auto largest
            = std::ranges::max_element(chips, {}, [](const auto& chip) { return chip.captions.first().toDouble(); });
        QCOMPARE(largest->share, 1.0);
    }

    void theInspectorSpeaksOfTheWordOnTokensAndEmbedding()
    {
        Driver app;
        const QString share = app.label("inspectorTitle");
        for (const QString page : {"tokens", "embedding"}) {
            app.showPage(page);
            QCOMPARE(app.label("inspectorTitle"), "Embedding[the, 0]");
        }
        VERIFY_CONTAINS(paintedText(app.window()).join(u' ').simplified(), "nouns sit together");
        app.showPage("attention");
        QCOMPARE(app.label("inspectorTitle"), share);
    }

    void theOverviewFoldsItsWeightsOnASmallScreen()
    {
        Driver app;
        QCOMPARE(app.view("wv").figure().tag, "untrained");
        QVERIFY(app.view("wq").figure().learned && app.view("wq").figure().tag.isEmpty());
        app.window().resize(1280, 720);
        app.settle();
        QVERIFY_THROWS_EXCEPTION(Error, app.view("wq"));
        QVERIFY(app.view("q").cells().cell.height() >= 20);
    }

    void darkReachesTheHeatmaps()
    {
        Driver app;
        const auto corner = [&] {
            return app.view("position")
                .grab()
                .toImage()
                .pixelColor(app.view("position").cells().area.topLeft().toPoint() + QPoint(4, 4));
        };
        QVERIFY(corner().lightness() > 200);
        app.trigger("dark");
        QVERIFY(corner().lightness() < 60);
        app.trigger("dark");
    }

    void aMatrixWithoutLabelsStaysLevelWithTheOneThatHasThem()
    {
        Driver app(openingScene(), {1280, 720});
        app.fill("sentence", "the old man walked to the bank of the river and watched the boat");
        app.trigger("toMeanings");
        app.showPage("overview");
        QVERIFY(app.view("k").cells().scroll.y() > 0);
        QCOMPARE(app.view("v").cells().scroll.y(), app.view("k").cells().scroll.y());
    }

    void keysThatHeadsShareAreHiddenInAll()
    {
        Driver app(
            sceneOf("'settings': {'heads': 2, 'key_heads': 1}, 'view': {'head': 1, 'hide': ['layer.0.head.0.k']}"));
        QCOMPARE(app.textOf("layer.0.head.1.k", 0, 0), "hidden");
    }
};

TEST_SUITE(LookTest)
#include "look_test.moc"
