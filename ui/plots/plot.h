// What the plots share: painting from the document's snapshot, and axes.
#pragma once

#include "ui/document/results.h"

#include <QWidget>

namespace lab {

class Plot : public QWidget {
    Q_OBJECT

public:
    /// While a matrix of one of the stages that it `tells` is hidden, a plot shows only a note.
    Plot(const Results& results, const QString& spokenName, QList<Stage> tells = {});

protected:
    /// Called only when the head in view has its shares, and they aren't empty.
    virtual void paint(QPainter& painter, const Snapshot& snapshot) = 0;
    void paintEvent(QPaintEvent* event) final;

    const Results& results() const { return m_results; }
    /// The snapshot, if there is something to plot.
    const Snapshot* ready() const;

private:
    bool tellsHidden() const;

    const Results& m_results;
    QList<Stage> m_tells;
};

/// Maps a rectangle of numbers, with y growing upwards, onto a rectangle of pixels.
struct Axes {
    QRectF numbers;
    QRectF pixels;

    QPointF toPixels(QPointF point) const;
    QPointF toNumbers(QPointF point) const;
    /// Snapped to a few pixels, which gives numbers that are pleasant to work with by hand.
    QPointF toRoundNumbers(QPointF point) const;
    /// Draws grid lines and their numbers, at least `leastStepX` apart across.
    void paintGrid(QPainter& painter, double leastStepX = 0) const;
};

} // namespace lab
