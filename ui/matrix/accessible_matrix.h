// Makes each matrix view a table for screen readers, which Qt does only for its own table views.
#pragma once

namespace lab {

class MatrixView;

void installAccessibleMatrices();
/// Has a screen reader say the cell that was just selected.
void announceSelection(MatrixView& view);

} // namespace lab
