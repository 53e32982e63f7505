// New, Open and the examples.
#pragma once

#include "ui/document/workspace.h"
#include "ui/files/document_saver.h"
#include "ui/files/model_loader.h"

class QMenu;

namespace lab {

class SceneFiles : public QObject {
    Q_OBJECT

public:
    SceneFiles(Workspace& workspace, ModelLoader& loader, QWidget* window);

    void newClassroom();
    void askAndOpen();
    void askForLink();
    /// A file or a link that fails to open leaves the current scene alone.
    void open(const QString& path);
    DocumentSaver& saver() { return m_saver; }

    /// A change of model is one undo step, and keeps the file.
    void switchToGiven();

    void fillExamples(QMenu& menu);

Q_SIGNALS:
    /// The file that was to be opened is a lesson.
    void lessonWanted(const QString& path);

private:
    void openAttention(const QString& path);

    Workspace& m_workspace;
    ModelLoader& m_loader;
    QWidget* m_window;
    DocumentSaver m_saver;
};

} // namespace lab
