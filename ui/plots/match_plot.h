// Which coordinates make a score: one bar for each product of the query's coordinate with the key's.
#pragma once

#include "ui/plots/plot.h"

namespace lab {

class MatchPlot : public Plot {
    Q_OBJECT

public:
    MatchPlot(const Results& results, ViewState& view)
        : Plot(results, tr("The products that make the score"),
               {Stage::Q, Stage::K, Stage::QNormed, Stage::KNormed, Stage::QRotated, Stage::KRotated, Stage::Dots})
        , m_view(view)
    {
    }

    /// q × k for the pair in focus, 1 × head size; empty if the numbers aren't ready.
    Table products() const;

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    ViewState& m_view;
};

} // namespace lab
