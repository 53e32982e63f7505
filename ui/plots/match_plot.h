// Which coordinates make a score: one bar for each product of the query's coordinate with the key's.
#pragma once

#include "ui/plots/rotation_plots.h"

namespace lab {

class MatchPlot : public Plot {
    Q_OBJECT

public:
    /// `byPairs` adds up the two coordinates that rotary positions turn together, and a click chooses the view's pair.
    MatchPlot(const Results& results, ViewState& view, bool byPairs = false)
        : Plot(results, tr("The products that make the score"), queriesAndKeys)
        , m_view(view)
        , m_byPairs(byPairs)
    {
    }

    /// q × k for the tokens in focus, 1 × head size; empty if the numbers aren't ready.
    Table products() const;

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    ViewState& m_view;
    bool m_byPairs;
};

} // namespace lab
