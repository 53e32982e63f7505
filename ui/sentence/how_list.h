// Attention in four plain sentences, with the reader's own numbers. Each is a link into the inspector.
#pragma once

#include "ui/document/results.h"

#include <QWidget>

namespace lab {

struct HowLine {
    QString sentence;
    QString number;
    Cell cell;
};

class HowList : public QWidget {
    Q_OBJECT

public:
    HowList(const Results& results, ViewState& view);

    void present(const Snapshot& snapshot);
    const QList<HowLine>& lines() const { return m_lines; }
    QRectF lineRect(int index) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    int fittingPixels() const;
    void open(int index);

    const Results& m_results;
    ViewState& m_view;
    QList<HowLine> m_lines;
    int m_current = 0;
};

} // namespace lab
