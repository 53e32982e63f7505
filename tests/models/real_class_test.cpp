// The class and the lesson on GPT-2 with the real checkpoints, of which their texts make claims.
#include "core/teaching/lesson_file.h"
#include "core/teaching/lesson_rules.h"
#include "tests/support/downloads.h"
#include "tests/support/scenes.h"
#include "tests/support/student.h"

#include <QTest>

using namespace lab;
using namespace lab::test;

class RealClassTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase()
    {
        for (const Scene& scene : missingModels(loadLesson(classPath)))
            folderFrom(Download(scene.model, {}));
    }

    void theClassPlaysToItsEnd()
    {
        Student app;
        app.open(classPath);
        QCOMPARE(failureOf([&] { app.playToTheEnd(); }), "");
    }

    void gpt2DoesWhatItsLessonSays()
    {
        Student app;
        app.open(gpt2Lesson, 1);
        app.choose("find", "Find: previous token");
        QTRY_COMPARE(app.label("verdict"), "Done");
        app.click("lessonNext");
        VERIFY_CONTAINS(app.label("stepText"), "“light” has 17.2");
        app.clickCell("layer.4.head.11.shares", 7, 6);
        QTest::keyClick(&app.view("layer.4.head.11.shares"), Qt::Key_Space);
        app.settle();
        VERIFY_CONTAINS(app.label("reason"), "“light” has 15.7");
        for (const char* after : {"“light” has 14.6", "“light” has 17.3"}) { // a head that matters, and one that rests
            app.click("lessonNext");
            app.click("headOff");
            VERIFY_CONTAINS(app.label("reason"), after);
        }
    }
};

TEST_SUITE(RealClassTest)
#include "real_class_test.moc"
