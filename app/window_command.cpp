#include "app/commands.h"
namespace lab { void runWindow(const QStringList&) {} }
