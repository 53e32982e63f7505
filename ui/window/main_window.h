// The window: menus, the two bars, the page and the side panel, around one workspace.
#pragma once

#include "ui/document/workspace.h"

#include <QMainWindow>

namespace lab {

class DocumentSaver;
class MessageView;
class ModelLoader;
class PageStack;
class NotesWindow;
class PresentBar;
class SceneFiles;
class SidePanel;
class Teaching;
class TopBar;
class UndoActions;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    Q_DISABLE_COPY_MOVE(MainWindow)
    ~MainWindow() override;

    Workspace& workspace() { return m_workspace; }
    SceneFiles& files() { return *m_files; }
    ModelLoader& loader() { return *m_loader; }
    Teaching& teaching() { return *m_teaching; }

    UndoActions& history() { return *m_history; }
    /// What Save acts on: the lesson while the editor is open, and else the scene.
    DocumentSaver& saver();

    /// Shows another window on the opening scene. It deletes itself when it is closed.
    static MainWindow& openAnother();
    /// The look is that of all windows.
    static void setLook(bool dark, double zoom);
    /// It follows the platform, for as long as the user hasn't chosen otherwise.
    static bool prefersDark();
    static void chooseDark(bool dark);
    /// Shows it at the size and place that the last window had when it was closed, as far as they fit.
    void showAsLastTime();
    /// Shows the offer of a tour, if it has never been answered.
    void offerTour();
    void setPresenting(bool presenting);
    bool isPresenting() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    /// Decides which of the two columns stand beside the page.
    void arrangeColumns();
    void followDocuments();
    void fillTab();

    Workspace m_workspace;
    UndoActions* m_history;
    ModelLoader* m_loader;
    SceneFiles* m_files;
    TopBar* m_top = nullptr;
    PageStack* m_pages;
    MessageView* m_messages; ///< under the page, while no column beside it has them
    SidePanel* m_side;
    QWidget* m_bottom;
    Teaching* m_teaching = nullptr;
    NotesWindow* m_notes = nullptr;
    PresentBar* m_presentBar = nullptr;
    bool m_mayClose = false;        ///< the user has been asked about unsaved work
    Qt::WindowStates m_stateBefore; ///< presenting
};

} // namespace lab
