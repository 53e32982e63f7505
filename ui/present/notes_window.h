// What the teacher sees on a second screen while presenting: the step's notes, and the next step.
#pragma once

#include "ui/teaching/lesson_player.h"

#include <QWidget>

class QLabel;

namespace lab {

/// Of these screens, of which the first is the primary one: the teacher's and the projector. Nothing unless two show
/// different pictures. `inUse` is the one that the window is on.
std::optional<std::pair<int, int>> teacherAndProjector(const QList<QRect>& screens, int inUse, bool swapped);

class NotesWindow : public QWidget {
    Q_OBJECT

public:
    NotesWindow(const LessonPlayer& player, QWidget& presenter);

    /// If the lesson has notes and there is a second screen, moves the presenter to the projector and shows itself.
    void begin();
    /// Moves the presenter back.
    void end();

private:
    void refresh();

    const LessonPlayer& m_player;
    QWidget& m_presenter;
    QByteArray m_placeBefore;
    QLabel* m_step;
    QLabel* m_notes;
    QLabel* m_nextTitle;
    QLabel* m_next;
};

} // namespace lab
