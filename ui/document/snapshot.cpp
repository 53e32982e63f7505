#include "ui/document/snapshot.h"

namespace lab {

bool Snapshot::serves(const View& other) const
{
    return other.head == view.head && fitted(plan(), other) == other
        && arithmeticOf(plan().scene, other) == now.arithmetic()
        && std::ranges::all_of(wantedFor(plan(), other), [&](const MatrixId& id) { return now.isReady(id); });
}

} // namespace lab
