// Remakes the manual's pictures from the real window.
#include "tests/support/driver.h"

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
    return app.window().grab().save(SOURCE_DIR "/docs/images/overview.png") ? 0 : 1;
}
