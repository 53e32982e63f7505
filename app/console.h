// What differs between systems for the command line: its console, and whether there is a display.
#pragma once

namespace lab {

/// On Windows: UTF-8, and lines that end as they are written. The console is left as it was found.
void prepareConsole();
/// False for the program of Windows that has no console, unless its errors are sent to a file.
bool hasStandardError();

bool hasDisplay();
/// Lets a command paint where there is none. Call it before the application is made.
void doWithoutDisplay();

} // namespace lab
