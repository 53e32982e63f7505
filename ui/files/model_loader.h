// Gets a pretrained model ready without freezing the window: asks before any download, and shows progress.
#pragma once

#include "ui/document/side_job.h"
#include "ui/document/workspace.h"

#include <QPointer>

class QDialog;
class QMenu;
class QProgressDialog;

namespace lab {

/// What it has been asked for arrives later, and so never while a dialog is open, nor in another scene than it was
/// asked for in.
class ModelLoader : public QObject {
    Q_OBJECT

public:
    ModelLoader(Workspace& workspace, QWidget* window);

    /// Prepares a scene off the GUI thread, after downloading its model if that is missing and the user says yes.
    /// It takes the place of any earlier request.
    void prepareThen(const Scene& scene, const QString& place, const std::function<void(const PlanPtr&)>& use);
    /// The same for a scene that needs no download, but is slow to read. `read` runs on another thread.
    void readThen(const std::function<Scene()>& read, const QString& place,
                  const std::function<void(const PlanPtr&)>& use);

    /// Asks once for the models of all these scenes. If the user has worked on by the time they are there, a notice
    /// takes the place of `next`.
    void downloadThen(const QList<Scene>& scenes, const std::function<void()>& next);

    /// One undo step. Without a `text`, the scene keeps its own.
    void switchTo(const QString& model, const std::optional<QString>& text = std::nullopt);

    /// Appends the pretrained models. Any entry whose data is the name of the scene's model is ticked.
    void fillMenu(QMenu& menu);

    /// Forgets the scene that is being prepared. A download goes on, but nothing is opened when it ends.
    void cancel();

private:
    /// Asks again if the first model turns out larger than the size that the user has been told.
    void download(const QList<Scene>& scenes, std::optional<qint64> agreedBytes, const std::function<void()>& done);
    void askForName();

    Workspace& m_workspace;
    QWidget* m_window;
    SideJob* m_opening;
    QPointer<QDialog> m_question;
    QPointer<QProgressDialog> m_progress; ///< it owns the download
    int m_request = 0;                    ///< the number of the one that is still wanted
    int m_changes = 0;                    ///< of the document, so far
};

} // namespace lab
