// The column at the left of the window, which holds a lesson or the lesson editor.
#pragma once

#include "ui/teaching/lesson_player.h"
#include "ui/teaching/progress.h"

#include <QWidget>

namespace lab {

class LessonEditor;
class SceneFiles;
class LessonPanel;
class Spotlight;

/// Throws an Error if the file can't be read as a lesson, or names a page that there isn't.
Lesson loadLesson(const QString& path, Pages pages);

class Teaching : public QWidget {
    Q_OBJECT

public:
    /// `area` is the widget in which things are spotlit.
    Teaching(Workspace& workspace, ModelLoader& loader, SceneFiles& files, QWidget* area);

    LessonPlayer& player() const { return *m_player; }
    LessonEditor& editor() const { return *m_editor; }
    LessonPanel& panel() const { return *m_panel; }

    /// Whether the editor is open, and no other lesson is being played over it.
    bool isDraftInView() const;
    /// The lesson that is being written or played, unless the user has left it for another scene.
    std::optional<Lesson> lessonInView() const;

    /// A file that fails to open leaves everything as it was.
    void open(const QString& path, std::optional<int> step = std::nullopt, const std::function<void()>& then = {});
    /// A strip that offers the tour. It shows itself until it has been answered once.
    QWidget* makeTourOffer();

    /// While presenting, a lesson needs the column only for a question or a task.
    void setPresenting(bool presenting);
    bool isInUse() const;
    /// Whether the column holds the editor.
    bool isEditing() const;

Q_SIGNALS:
    /// The column may have to come or go.
    void rearranged();
    void presentWanted();

private:
    void refresh();

    Workspace& m_workspace;
    LessonPlayer* m_player;
    LessonPanel* m_panel;
    LessonEditor* m_editor;
    Spotlight* m_spotlight;
    bool m_presenting = false;
};

} // namespace lab
