// A small mark that is painted once and then copied. Stroking thousands of them one by one takes several frames.
#pragma once

#include <QImage>

#include <functional>

class QPainter;

namespace lab {

class CachedMark {
public:
    using Draw = std::function<void(QPainter& painter, QPointF centre)>;

    /// `count` is how many marks the picture has; a few are drawn each in its exact place, as all are in a document.
    /// The mark ends within `reach` pixels of its centre.
    CachedMark(QPainter& painter, int count, double reach, Draw draw);

    void put(QPointF centre);

private:
    QPainter& m_painter;
    Draw m_draw;
    bool m_copies;
    int m_reach;
    QImage m_image;
};

} // namespace lab
