// Shows an explanation's steps. Its operands are links, for the mouse and for the arrow keys and Enter.
#pragma once

#include "ui/inspector/steps_layout.h"

#include <QAbstractScrollArea>

namespace lab {

class StepsView : public QAbstractScrollArea {
    Q_OBJECT

public:
    StepsView();

    /// Another cell's explanation starts at its top.
    void present(const Explanation& explanation, bool sameCell);
    const StepsLayout& steps() const { return m_layout; }
    QRectF rectOf(const StepsLayout::Word& word) const;

Q_SIGNALS:
    void followed(const lab::Cell& cell);
    void moreWanted();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void arrange();
    /// A word that the edge would cut is left out until it has been scrolled to.
    bool isShown(const StepsLayout::Word& word) const;
    int linkAt(QPointF point) const;
    void activate(int index);

    Explanation m_explanation;
    StepsLayout m_layout;
    bool m_unfolded = false;
    int m_current = -1; ///< the link that Enter follows
};

} // namespace lab
