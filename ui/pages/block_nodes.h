// The boxes of the Block page in words: the map of the model, and the layer in view.
#pragma once

#include "core/analysis/block_map.h"
#include "core/engine/plan.h"
#include "ui/widgets/flow_chart.h"

namespace lab {

struct BlockChart {
    /// Where a click leads: to a head, and to a matrix unless the open step is to stay.
    struct Target {
        HeadId head;
        std::optional<MatrixId> matrix;
    };

    QList<FlowChart::Node> nodes;
    QList<Target> targets;
};

QString titleOf(const Box& box);

/// From tokens to prediction, with a row for each text. `open` is the matrix whose numbers are shown.
BlockChart modelChart(const Plan& plan, const HeadId& head, const MatrixId& open);
BlockChart layerChart(const Plan& plan, const HeadId& head, const MatrixId& open);

} // namespace lab
