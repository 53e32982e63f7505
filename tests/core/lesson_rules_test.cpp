// What a lesson file may say, what an open question locks away, and when a task is done.
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "tests/support/checkpoints.h"

using namespace lab;
using namespace lab::test;

namespace {

/// A step from its JSON members, with ' for ".
Step stepOf(QByteArray members)
{
    return parseLesson(R"({"format": 1, "steps": [{)" + members.replace('\'', '"') + "}]}").steps.front();
}

} // namespace

class LessonRulesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void badStepsSayWhatAndWhere()
    {
        const QList<std::pair<QByteArray, QString>> cases{
            {"'scene': {'format': 9}", "steps[0].scene: this scene is in format 9"},
            {"'text': null", "steps[0].text: null"},
            {"'spotlight': ['scaleSlider']", "“scaleSlider”"},
            {"'do': {'prompt': 'a', 'until': {'at': 'shares'}}", "until: it needs “at_least” or “at_most”"},
            {"'do': {'prompt': 'a', 'until': {'at': 'shares', 'at_least': 0.6, 'at_most': 0.5}}", "never be done"}};
        for (const auto& one : cases)
            VERIFY_CONTAINS(errorOf([&] { stepOf(one.first); }), one.second);
    }

    void everyBundledLessonIsRead()
    {
        const QFileInfoList files = QDir(":/lessons").entryInfoList();
        QVERIFY(files.size() >= 11);
        for (const QFileInfo& file : files)
            QCOMPARE(failureOf([&] { loadLesson(file.filePath()); }), "");
    }

    void aTaskForEveryHeadNeedsEveryHead()
    {
        const Step step = stepOf("'scene': {'settings': {'heads': 2}}, 'do': {'prompt': 'a', 'change': "
                                 "{'edits': [{'at': 'layer.0.head.*.mask', 'set': 'causal'}]}}");
        Scene scene = step.scene;
        scene.edits << Edit{.at = parseName("mask"), .pattern = Pattern::Causal};
        QVERIFY(!isDone(step.task.value(), sheetOf(scene), scene));
        scene.edits << Edit{.at = parseName("layer.0.head.1.mask"), .pattern = Pattern::Causal};
        QVERIFY(isDone(step.task.value(), sheetOf(scene), scene));
    }

    void aTaskIsNotDoneOnASceneThatCantTakeItsChange()
    {
        const Step step
            = stepOf("'from': 'three-positions', 'do': {'prompt': 'a', 'change': {'labels': {'rows': ['me']}}}");
        QVERIFY(!isDone(step.task.value(), sheetOf({}), {}));
    }

    void aQuestionLocksAllThatFollowsInADecoder()
    {
        const TinyModel t5("t5");
        const PlanPtr plan = prepare(t5.scene());
        const auto locks = [&](const char* asked, const char* name) {
            return matricesThatTell(*plan, parseName(asked)).contains(parseName(name));
        };
        QVERIFY(locks("cross.0.head.0.shares", "decoder.0.feed_forward_input"));
        QVERIFY(locks("cross.0.head.0.shares", "logits"));
        QVERIFY(locks("layer.0.head.0.shares", "cross.0.head.0.k"));
        QVERIFY(!locks("cross.0.head.0.shares", "decoder.0.head.0.shares"));
    }
};

TEST_SUITE(LessonRulesTest)
#include "lesson_rules_test.moc"
