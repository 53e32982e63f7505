#include "ui/matrix/coordinates_in_use.h"

namespace lab {
namespace {

std::set<int> coordinatesInUse(const Snapshot& snapshot)
{
    std::set<int> used;
    for (const Stage stage : {Stage::Input, Stage::Q, Stage::K, Stage::V, Stage::Output}) {
        const Table numbers = snapshot.isReady(snapshot[stage]) ? snapshot.grid(snapshot[stage]).roughTable() : Table();
        for (int col = 0; col < numbers.cols(); ++col) {
            if (!numbers.col(col).isZero(0))
                used.insert(col);
        }
    }
    for (int col = 0; used.size() < 2; ++col)
        used.insert(col);
    if (const std::optional<Cell>& cell = snapshot.view.selection) {
        const Entry entry = snapshot.plan().catalog.at(cell->matrix);
        for (const auto& [axis, index] : {std::pair{entry.rows, cell->row}, {entry.cols, cell->col}}) {
            if (axis.kind == Axis::Coordinates)
                used.insert(index);
        }
    }
    return used;
}

} // namespace

void narrowToCoordinatesInUse(std::vector<MatrixGroup::Item>& items, const Snapshot& snapshot)
{
    const std::set<int> used = coordinatesInUse(snapshot);
    for (MatrixGroup::Item& item : items) {
        if (!item.source)
            continue;
        Source& source = *item.source;
        const auto narrow = [&](Axis axis, QList<int>& picked, Show labels) {
            if (axis.kind != Axis::Coordinates)
                return;
            item.show |= labels;
            if (source.id.stage == Stage::EmbeddingTable) // whose other words use them all
                return;
            picked = {used.begin(), used.lower_bound(axis.size)};
            source.narrowed = source.narrowed || picked.size() < axis.size;
        };
        const Entry entry = snapshot.plan().catalog.at(source.id);
        narrow(entry.rows, source.rows, source.transposed ? ColLabels : RowLabels);
        narrow(entry.cols, source.cols, source.transposed ? RowLabels : ColLabels);
    }
}

} // namespace lab
