// Where coordinates have names, a page shows only those that its text uses, which leaves room to read them.
#pragma once

#include "ui/matrix/matrix_group.h"

namespace lab {

/// Leaves out the coordinates that are 0 for every token and aren't selected, and labels the others.
void narrowToCoordinatesInUse(std::vector<MatrixGroup::Item>& items, const Snapshot& snapshot);

} // namespace lab
