// The list of pages.
#pragma once

#include "ui/document/page.h"

namespace lab {

/// In the order of their tabs.
Pages allPages();

} // namespace lab
