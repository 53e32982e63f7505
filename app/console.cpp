#include "app/console.h"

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

} // namespace lab
