// Back, Next and Play, for a page that goes a step at a time. The step is the view's.
#pragma once

#include "ui/document/view_state.h"

#include <QFrame>
#include <QTimer>

class QPushButton;

namespace lab {

class Stepper : public QFrame {
    Q_OBJECT

public:
    /// `others` stand to the right of the buttons, and the first of them takes the spare room.
    Stepper(ViewState& view, const QString& next, std::initializer_list<QWidget*> others);

    /// Returns the step in view, from 1 to `total`. If the steps `grow`, Next at the end asks for one more.
    int follow(const View& view, int total, bool grow);
    bool canStep(int by) const { return m_step + by >= 1 && m_step + by <= m_total; }
    void step(int by);
    /// As high as its buttons, however long a note beside them is.
    QSize sizeHint() const override;

Q_SIGNALS:
    void growthWanted();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void goTo(int step);
    void setPlaying(bool playing);

    ViewState& m_view;
    QPushButton* m_back;
    QPushButton* m_next;
    QPushButton* m_play;
    QTimer m_timer;
    int m_step = 1;
    int m_total = 1;
    bool m_grows = false;
};

} // namespace lab
