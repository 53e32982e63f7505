// The lesson beside the live views: the step's text, its task or question, and what the answer earned.
#pragma once

#include "ui/teaching/lesson_player.h"

#include "ui/inspector/message_view.h"
#include <QFrame>

class QLabel;
class QPushButton;
class QScrollArea;

namespace lab {

class LessonPanel : public QFrame {
    Q_OBJECT

public:
    LessonPanel(Workspace& workspace, LessonPlayer& player, ModelLoader& loader);

    /// A small window has no room for the inspector as well, unless the step or the student asks for it.
    bool wantsInspector() const { return m_inspecting; }
    /// Tells the panel whether the inspector is there anyway, and whether it is on screen.
    void setInspector(bool always, bool visible);
    /// The teacher's notes are then out of reach.
    void setPresenting(bool presenting);

Q_SIGNALS:
    void inspectorToggled();

private:
    QWidget* makeBody();
    void refresh();
    void refreshScene();
    void refreshNotes();
    void toggleInspector();

    Workspace& m_workspace;
    LessonPlayer& m_player;
    PlanPtr m_opened;
    bool m_inspecting = false;
    bool m_inspectorVisible = false;
    bool m_presenting = false;
    bool m_showsNotes = false;
    QLabel* m_lesson;
    QLabel* m_count;
    QScrollArea* m_scroll;
    QLabel* m_title;
    QLabel* m_text;
    QLabel* m_prompt;
    QFrame* m_feedback;
    QLabel* m_verdict;
    QLabel* m_reason;
    QLabel* m_notes;
    QPushButton* m_toggleNotes;
    MessageView* m_messages;
    QPushButton* m_download;
    QPushButton* m_restore;
    QPushButton* m_inspect;
    QPushButton* m_back;
    QPushButton* m_showMe;
    QPushButton* m_handIn;
    QPushButton* m_next;
};

} // namespace lab
