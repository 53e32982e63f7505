// New, Open and Save, with the prompt for unsaved work.
#pragma once

#include "ui/files/model_loader.h"

class QMenu;

namespace lab {

class SceneFiles : public QObject {
    Q_OBJECT

public:
    SceneFiles(Document& document, ModelLoader& loader, QWidget* window);

    void newClassroom();
    void newGiven();
    void askAndOpen();
    /// A file that fails to open leaves the current scene alone.
    void open(const QString& path);
    bool save();
    bool saveAs();
    /// Asks about unsaved work, and returns whether the scene may go.
    bool mayDiscard();

    /// A change of model is one undo step, and keeps the file.
    void switchToGiven();

    void fillExamples(QMenu& menu);

Q_SIGNALS:
    /// The file that was to be opened is a lesson.
    void lessonWanted(const QString& path);

private:
    bool saveTo(const QString& path);
    void askForGiven(const std::function<void(const PlanPtr&)>& use);
    void complain(const QString& what, const QString& cause);

    Document& m_document;
    ModelLoader& m_loader;
    QWidget* m_window;
};

} // namespace lab
