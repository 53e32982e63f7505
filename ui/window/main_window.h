// The window: menus, the two bars, the page and the side panel, around one document.
#pragma once

#include "ui/document/document.h"

#include <QMainWindow>

namespace lab {

class ModelLoader;
class PageStack;
class PresentBar;
class Recovery;
class SceneFiles;
class SidePanel;
class Teaching;
class TopBar;

class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    MainWindow();
    Q_DISABLE_COPY_MOVE(MainWindow)
    ~MainWindow() override;

    Document& document() { return m_document; }
    SceneFiles& files() { return *m_files; }
    ModelLoader& loader() { return *m_loader; }
    Teaching& teaching() { return *m_teaching; }

    Recovery& recovery() { return *m_recovery; }

    /// Shows another window on the opening scene. It deletes itself when it is closed.
    static MainWindow& openAnother();
    /// The look is that of all windows.
    static void setLook(bool dark, double zoom);
    /// Takes the size and place that the last window had when it was closed.
    void restoreLayout();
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

    Document m_document;
    ModelLoader* m_loader;
    SceneFiles* m_files;
    TopBar* m_top = nullptr;
    PageStack* m_pages;
    SidePanel* m_side;
    QWidget* m_bottom;
    Teaching* m_teaching = nullptr;
    PresentBar* m_presentBar = nullptr;
    Recovery* m_recovery = nullptr;
    Qt::WindowStates m_stateBefore; ///< presenting
};

} // namespace lab
