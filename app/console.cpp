#include "app/console.h"

#include <QLoggingCategory>

#include <algorithm>
#include <array>

#ifdef _WIN32
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#endif

namespace lab {

void prepareConsole()
{
#ifdef _WIN32
    static const UINT before = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(before); });
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
#endif
}

bool hasStandardError()
{
#ifdef _WIN32
    return GetStdHandle(STD_ERROR_HANDLE) != nullptr;
#else
    return true;
#endif
}

bool hasDisplay()
{
#ifdef Q_OS_LINUX
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
#else
    return true;
#endif
}

void doWithoutDisplay()
{
#ifndef Q_OS_WIN // which needs no display, and would lose its own fonts
    qputenv("QT_QPA_PLATFORM", "offscreen");
    QLoggingCategory::setFilterRules("default.warning=false"); // Qt misses the desktop's runtime folder
#endif
}

} // namespace lab
