// A white card with a heading, which holds one view.
#pragma once

#include "core/files/table_writers.h"
#include "ui/widgets/demand.h"

#include <QWidget>

namespace lab {

class Card : public QWidget {
    Q_OBJECT

public:
    /// What goes out with its picture.
    struct Exported {
        std::function<OutgoingTable()> table; ///< its numbers, if it has a table of them; NaN where they are missing
        QStringList caption;                  ///< in place of that of the head in view
    };

    Card(QWidget* body, QWidget* parent);

    /// `number` is the step in a sequence, or 0 for none. The hint is about the picture, and `howTo` about the mouse
    /// and the keys. Their last clauses are left out where they don't fit.
    void setHeading(int number, const QString& title, const QString& hint = {}, const QString& howTo = {});
    void setNumber(int number) { setHeading(number, m_title, m_hint, m_howTo); }
    const QString& hint() const { return m_hint; }
    /// A control at the right of the heading, after the hint.
    void setControl(QWidget* control);
    void setExported(const Exported& exported) { m_exported = exported; }
    const Exported& exported() const { return m_exported; }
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
    QString wholeHint() const;

    QWidget* m_body;
    QWidget* m_control = nullptr;
    int m_number = 0;
    QString m_title;
    QString m_hint;
    QString m_howTo;
    Exported m_exported;
};

} // namespace lab
