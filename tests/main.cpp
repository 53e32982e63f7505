// The start of both test executables: runs the suite that the first argument names.
#include "tests/support/suite.h"

#ifdef QT_WIDGETS_LIB
#include "ui/window/application.h"
using lab::Application;
#else
using Application = QCoreApplication;
#endif

#include <cstdio>

int main(int argc, char* argv[])
{
    const Application application(argc, argv);
    Application::setAttribute(Qt::AA_Use96Dpi);
    QStringList arguments = Application::arguments();
    const auto& entryPoints = lab::test::entryPoints();
    if (const auto found = entryPoints.find(arguments.value(1)); found != entryPoints.end()) {
        arguments.removeAt(1);
        return found->second(arguments);
    }
    std::fputs("The first argument is one of:\n", stderr);
    for (const auto& [name, run] : entryPoints)
        std::fprintf(stderr, "  %s\n", qPrintable(name));
    return 2;
}
