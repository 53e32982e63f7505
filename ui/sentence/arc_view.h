// A sentence in one line of large words, with arcs from the reader as thick as its shares.
#pragma once

#include "ui/sentence/reading.h"
#include "ui/widgets/glide.h"
#include "ui/widgets/lateness.h"

#include <QPainterPath>
#include <QWidget>

namespace lab {

class ArcView : public QWidget {
    Q_OBJECT

public:
    explicit ArcView(const Results& results);

    static bool fitsInOneLine(const Reading& reading, int width);
    /// `waiting`: it is the mean of an earlier edit.
    void present(const Reading& reading, bool waiting);
    const Reading& reading() const { return m_reading; }

    QRectF wordRect(int index) const { return layOut().words[index]; }
    /// The top of a word's arc, once it is at rest.
    QPointF peakOf(int index) const;
    bool isMoving() const { return m_glide.isMoving(); }

Q_SIGNALS:
    void wordPicked(int index);
    void arcPicked(int index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Line {
        int pixels = 0; ///< of the type
        QList<QRectF> words;
    };

    Line layOut() const;
    static QPainterPath arcTo(const Line& line, int index, double readerX, double strength = 0);
    double thicknessOf(double strength) const;
    /// The arc that carries a button: under the mouse, chosen by the keys, or else the main link.
    int chosen() const;
    QString buttonText(int index) const;
    QRectF buttonRect(int index, QPointF peak) const;
    int wordAt(QPointF point) const;
    int arcAt(QPointF point) const;
    void choose(int index);

    void paintArc(QPainter& painter, const QPainterPath& path, int index, double strength) const;
    void paintWord(QPainter& painter, const Line& line, int index, double strength) const;
    void paintButton(QPainter& painter, int index, QPointF peak) const;

    const Results& m_results;
    Reading m_reading;
    int m_chosen = -1;
    bool m_newText = false;
    Lateness m_lateness{*this};
    Glide m_glide{*this}; ///< each word's share as a part of the range, and then the reader's place
};

} // namespace lab
