// Makes the command line print the same bytes on every system.
#pragma once

namespace lab {

/// On Windows: UTF-8, and lines that end as they are written. The console is left as it was found.
void prepareConsole();

} // namespace lab
