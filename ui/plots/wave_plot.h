// The position vectors as curves: one a coordinate, with a dot at each token.
#pragma once

#include "ui/plots/plot.h"

namespace lab {

class WavePlot : public Plot {
    Q_OBJECT

public:
    explicit WavePlot(const Results& results) : Plot(results, tr("The position waves"), {Stage::Position}) {}

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
};

} // namespace lab
