// Offers back the work that a crash left behind.
#pragma once

namespace lab {

class MainWindow;

/// Each piece of work that the user wants back gets a window: this one first, if it is `free`.
void offerRecovery(MainWindow& window, bool free);

} // namespace lab
