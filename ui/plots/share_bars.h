// One row's shares as a bar that is cut into pieces, above the same bar without edits.
#pragma once

#include "ui/plots/plot.h"

namespace lab {

class ShareBars : public Plot {
    Q_OBJECT

public:
    explicit ShareBars(const Results& results) : Plot(results, tr("Shares as a bar"), {Stage::Shares}) {}

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
};

} // namespace lab
