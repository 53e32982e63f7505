// Remakes the manual's pictures from the real window. It needs distilgpt2 in the cache.
#include "tests/support/student.h"

#include <QApplication>

using namespace lab;
using namespace lab::test;

int main(int argc, char* argv[])
{
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    Driver app;
    app.clickCell("mask", 1, 3);
    app.clickCell("shares", 1, 2);
    bool saved = app.window().grab().save(SOURCE_DIR "/docs/images/overview.png");

    Student student;
    student.open(bundledLessons().first(), 10);
    student.answer({"1.330", "0.490"});
    saved = saved && student.window().grab().save(SOURCE_DIR "/docs/images/lesson.png");

    Driver real({.model = "distilbert/distilgpt2", .text = "The keys to the cabinet are on the"});
    real.showPage(Page::Heads);
    real.choose("find", "Find: previous token");
    const QString shares = fullName(real.document().view().head[Stage::Shares]);
    real.clickCell(shares, 7, 6);
    QTest::keyClick(&real.view(shares), Qt::Key_Space);
    real.settle();
    return saved && real.window().grab().save(SOURCE_DIR "/docs/images/heads.png") ? 0 : 1;
}
