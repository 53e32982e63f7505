// A word alone, the word here, and the words that pulled it, on a map of two named coordinates.
#pragma once

#include "ui/plots/plot.h"
#include "ui/widgets/glide.h"

namespace lab {

class MeaningPlot : public Plot {
    Q_OBJECT

public:
    MeaningPlot(const Results& results, ViewState& view);

    /// Such as "Here “bank” means" and "the side of a river". Empty while that can't be told.
    std::pair<QString, QString> verdict() const;

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    /// Returns the room that it takes.
    QRectF paintVerdict(QPainter& painter) const;

    ViewState& m_view;
    QList<std::pair<QPointF, Cell>> m_points; ///< as last painted, each with the cell that a click opens
    Glide m_glide{*this};                     ///< the word alone, and here
};

} // namespace lab
