// What the plots share: painting from the document's snapshot, and axes.
#pragma once

#include "ui/document/document.h"

#include <QWidget>

namespace lab {

class Plot : public QWidget {
    Q_OBJECT

public:
    /// While a matrix of one of the stages that it `tells` is hidden, a plot shows only a note.
    Plot(Document& document, const QString& spokenName, QList<Stage> tells = {});

protected:
    /// Called only when the head in view has its shares, and they aren't empty.
    virtual void paint(QPainter& painter, const Snapshot& snapshot) = 0;
    void paintEvent(QPaintEvent* event) final;

    Document& document() const { return m_document; }
    /// The snapshot, if there is something to plot.
    const Snapshot* ready() const;
    /// The row in focus, within a snapshot that may lag behind the scene.
    int readerIn(const Snapshot& snapshot) const;

private:
    bool isVeiled() const;

    Document& m_document;
    QList<Stage> m_tells;
};

/// Maps a rectangle of numbers, with y growing upwards, onto a rectangle of pixels.
struct Axes {
    QRectF numbers;
    QRectF pixels;

    QPointF toPixels(QPointF point) const;
    QPointF toNumbers(QPointF point) const;
    /// Draws grid lines and their numbers, at least `leastStepX` apart across.
    void paintGrid(QPainter& painter, double leastStepX = 0) const;
};

} // namespace lab
