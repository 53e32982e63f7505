// "Why?" on the real checkpoints: the name-copying sentence, and what the examples and the lesson say.
#include "core/analysis/head_survey.h"
#include "core/analysis/prediction.h"
#include "core/analysis/why.h"
#include "tests/support/downloads.h"
#include "tests/support/student.h"

using namespace lab;
using namespace lab::test;

namespace {

Trace traceOfExample(const QString& name, bool startToken = false)
{
    Scene scene = loadScene(":/examples/pretrained/" + name + ".attn");
    scene.startToken = startToken;
    folderFrom(Download(scene.model, {}));
    return Trace::evaluate(prepare(scene));
}

} // namespace

class RealWhyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gpt2CopiesTheName()
    {
        const Trace trace = traceOfExample("name-copying");
        const Why why = answerWhy(trace);
        const Why started = answerWhy(traceOfExample("name-copying", true));
        COMPARE_NEAR(
            (Table{{why.difference, why.compared.value_or(0), started.difference, started.compared.value_or(0)}}),
            (Table{{2.0064, -1.7889, 3.3615, -2.4787}}), 1e-3);
        const Table heads = why.heads / why.gap();
        COMPARE_NEAR((Table{{heads(8, 10), heads(10, 7), heads(7, 3), heads(7, 9), heads(5, 5), heads(8, 6)}}),
                     (Table{{0.3054, -0.2131, 0.2035, 0.1850, 0.1518, 0.1472}}), 1e-3);
        const Attribution all = why.attribution.value_or(Attribution());
        const Table& parts = all.parts;
        COMPARE_NEAR(
            (Table{{parts(9, 6), parts(10, 7), parts(10, 0), parts.leftCols(12).sum(), parts.col(12).sum(), all.rest}}),
            (Table{{1.1620, -1.0277, 0.7229, 3.2269, 0.1216, -1.3421}}), 1e-3);

        // The lesson says that this head works through later layers.
        const double there = attribute(traceOfCompared(trace), why.contrast).parts(5, 5);
        QVERIFY(std::abs(there) < 0.15 && std::abs(parts(5, 5) - there) < why.heads(5, 5) / 10);
    }

    void anInductionHeadGoesOnWithTheList()
    {
        const Trace trace = traceOfExample("induction");
        QCOMPARE(trace.plan().first[9].text, " spoon");
        QCOMPARE(Distribution(trace.matrix({Stage::Logits}).cast<double>(), {}).top(1).front().id,
                 trace.plan().first[9].id);
        QVERIFY(trace.matrix(parseName("layer.5.head.5.shares"))(20, 9) > 0.5);
        QVERIFY((HeadSurvey::of(trace, {}).ranking(HeadTrait::Induction).front().first == HeadId{Stack::Main, 5, 5}));
    }

    void oneWordDecidesTheReview()
    {
        const Why why = answerWhy(traceOfExample("sentiment"));
        QCOMPARE(why.plan->model->outcomeText(why.contrast.token), "NEGATIVE");
        QCOMPARE((why.words.array() < -why.difference).count(), 1);
        int word = 0;
        why.words.row(0).minCoeff(&word);
        QCOMPARE(why.plan->first[word].text, "dull");
    }

    void theLessonPlaysToItsEnd()
    {
        Student app;
        app.open(":/lessons/why-this-word.lesson");
        QCOMPARE(failureOf([&] { app.playToTheEnd(); }), "");
        app.open(":/lessons/why-this-word.lesson", 4);
        app.click("apply"); // the strongest patch is chosen already
        VERIFY_CONTAINS(app.label("reason"), "to −0.63");
    }
};

TEST_SUITE(RealWhyTest)
#include "real_why_test.moc"
