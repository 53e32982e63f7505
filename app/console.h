// Makes the command line print the same bytes on every system.
#pragma once

namespace lab {

/// On Windows: UTF-8, and lines that end as they are written. The console is left as it was found.
void prepareConsole();
/// False for the program of Windows that has no console, unless its errors are sent to a file.
bool hasStandardError();

} // namespace lab
