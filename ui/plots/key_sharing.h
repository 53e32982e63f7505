// Which query heads of a layer read which key head.
#pragma once

#include "ui/plots/plot.h"

namespace lab {

class KeySharing : public Plot {
    Q_OBJECT

public:
    KeySharing(const Results& results, ViewState& view);

    QRectF queryRect(int head) const;

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void showHead(int head);

    ViewState& m_view;
};

} // namespace lab
