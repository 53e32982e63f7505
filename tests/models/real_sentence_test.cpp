// "bank" through the layers of the real MiniLM. The numbers are from tests/references/word_path_reference.py.
#include "core/checkpoints/known_models.h"
#include "tests/support/downloads.h"
#include "tests/support/driver.h"
#include "ui/sentence/arc_view.h"
#include "ui/sentence/layer_path.h"

using namespace lab;
using namespace lab::test;

class RealSentenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void bankMovesAsInTransformers()
    {
        folderFrom(Download(miniLmModel, {}));
        Driver app({.view = {.page = sentencePage}});
        app.click("suggestion0"); // See why it matters
        app.click("suggestion3"); // The same in a real model
        const auto positions = [&] { return Table(app.find<LayerPath>().positions().transpose()); };
        COMPARE_NEAR(
            positions(),
            Table({{0.0280, 0.0595, 0.0893, 0.0796, 0.0975, 0.1163, 0.1036, 0.0891, 0.0903, 0.0722, 0.0919, 0.0937}}),
            2e-4);

        auto& arcs = app.find<ArcView>();
        QCOMPARE(arcs.reading().items[arcs.reading().mainLink()].word.text, "river");
        QTest::mouseClick(&arcs, Qt::LeftButton, {}, arcs.peakOf(8).toPoint());
        app.settle();
        VERIFY_CONTAINS(app.find<LayerPath>().accessibleDescription(), "0.65");
        QCOMPARE(app.find<LayerPath>().verdict(), "“bank” ends nearer to a money bank");
        app.workspace().edit({{.at = parseName("mask"), .cols = Range::only(8)}}); // for every reader
        app.settle();
        COMPARE_NEAR(
            positions(),
            Table({{0.4042, 0.3702, 0.4143, 0.4912, 0.5728, 0.5875, 0.6199, 0.6480, 0.6978, 0.7837, 0.6832, 0.6458}}),
            2e-4);

        app.click("suggestion0");
        COMPARE_NEAR(
            positions(),
            Table({{0.5512, 0.6589, 0.7303, 0.7908, 0.8552, 0.8916, 0.8775, 0.8674, 0.8566, 0.8680, 0.7194, 0.6670}}),
            2e-4);
    }
};

TEST_SUITE(RealSentenceTest)
#include "real_sentence_test.moc"
