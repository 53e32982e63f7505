// A white card with a heading, which holds one view.
#pragma once

#include "ui/widgets/demand.h"

#include <QWidget>

namespace lab {

class Card : public QWidget {
    Q_OBJECT

public:
    Card(QWidget* body, QWidget* parent);

    /// `number` is the step in a sequence, or 0 for none. The hint is left out where it doesn't fit.
    void setHeading(int number, const QString& title, const QString& hint = {});
    /// A control at the right of the heading, after the hint.
    void setControl(QWidget* control);
    /// An empty rectangle hides the card.
    void place(const QRect& rect);

    /// What the card adds to its body's demands.
    static Demand aroundWidth();
    Demand aroundHeight() const;
    static int bodyWidth(int cardWidth) { return cardWidth - qRound(aroundWidth().pixels); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int headingHeight() const;

    QWidget* m_body;
    QWidget* m_control = nullptr;
    int m_number = 0;
    QString m_title;
    QString m_hint;
};

} // namespace lab
