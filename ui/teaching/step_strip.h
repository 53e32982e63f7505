// A lesson's steps as a row of segments that show progress, and lead to their step.
#pragma once

#include "ui/teaching/lesson_player.h"

#include <QWidget>

namespace lab {

class StepStrip : public QWidget {
    Q_OBJECT

public:
    explicit StepStrip(LessonPlayer& player);

    QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    int stepAt(int x) const;

    LessonPlayer& m_player;
};

} // namespace lab
