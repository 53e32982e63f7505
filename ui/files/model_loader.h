// Gets a pretrained model ready without freezing the window: asks before any download, and shows progress.
#pragma once

#include "ui/document/side_job.h"

#include <QPointer>

class QMenu;

namespace lab {

class ModelLoader : public QObject {
    Q_OBJECT

public:
    ModelLoader(Document& document, QWidget* window);

    /// Prepares a scene off the GUI thread, after downloading its model if that is missing and the user says yes.
    /// It takes the place of any earlier request.
    void prepareThen(const Scene& scene, const QString& place, const std::function<void(const PlanPtr&)>& use);
    /// Asks once for the models of all these scenes.
    void downloadThen(const QList<Scene>& scenes, const std::function<void()>& next);
    /// One undo step.
    void switchTo(const QString& model);
    /// Appends the pretrained models. Any entry whose data is the name of the scene's model is ticked.
    void fillMenu(QMenu& menu);
    /// Forgets the scene that is being prepared. A download goes on, but nothing is opened when it ends.
    void cancel();

private:
    Document& m_document;
    QWidget* m_window;
    SideJob* m_opening;
    SideJob* m_download;
    QPointer<QWidget> m_progress;
    int m_request = 0; ///< the number of the one that is still wanted
};

} // namespace lab
