// Offers back the work that a crash left behind, and returns to where the user was before a tab was reloaded.
#pragma once

namespace lab {

class MainWindow;

/// Notes in the kept folder what is open.
void rememberPlace(MainWindow& window);

/// Returns to a remembered place without asking. Each other piece of work that the user wants back gets a window: this
/// one first, if it is `free`.
void offerRecovery(MainWindow& window, bool free);

} // namespace lab
