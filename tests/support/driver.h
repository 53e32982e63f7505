// Drives the real window with simulated mouse and keys.
#pragma once

#include "tests/support/scenes.h"
#include "ui/matrix/matrix_view.h"
#include "ui/widgets/text_box.h"
#include "ui/window/main_window.h"

#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>

namespace lab::test {

class Driver {
public:
    explicit Driver(const Scene& scene = {}, QSize size = {1440, 900});
    Q_DISABLE_COPY_MOVE(Driver)
    ~Driver();

    MainWindow& window() { return *m_window; }
    Workspace& workspace() { return m_window->workspace(); }
    SceneDocument& document() { return workspace().document; }
    ViewState& viewState() { return workspace().view; }
    Results& results() { return workspace().results; }
    Messages& messages() { return workspace().messages; }
    /// Those that the user can choose.
    QList<const Page*> pages() { return listedFor(viewState().pages(), document().plan()); }
    const Scene& scene() { return document().plan().scene; }

    /// Waits until the numbers on screen are those of the scene.
    void settle();

    /// A visible widget, by object name if one is given. Throws an Error if there is none.
    template <class Widget>
    Widget& find(const QString& name = {})
    {
        for (Widget* widget : m_window->findChildren<Widget*>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->objectName() == name))
                return *widget;
        }
        throw Error("no visible widget " + name);
    }

    /// The visible view of a whole matrix, or else of a part of it.
    MatrixView& view(const QString& name);
    /// What that view shows.
    Table shown(const QString& name) { return view(name).figure().grid.table(); }
    QString textOf(const QString& name, int row, int col) { return view(name).figure().textAt(row, col); }
    QPoint centreOf(const QString& name, int row, int col);
    QString label(const QString& name);
    /// What is clipped by its parent, or lies over a sibling.
    QString layoutFault();

    void clickCell(const QString& name, int row, int col);
    void typeInCell(const QString& name, int row, int col, const QString& text);
    void click(const QString& button);
    void choose(const QString& combo, const QString& item);
    /// Opens a button's menu, and clicks an entry.
    void pickFrom(const QString& button, const QString& action);
    void trigger(const QString& action);
    /// Replaces what a field holds, and presses Enter.
    void fill(const QString& field, const QString& text);
    /// By its tab, or under More.
    void showPage(const QString& name);
    /// Types a path into the file dialog that is open, and accepts it.
    void chooseFile(const QString& path);
    /// Presses a button of the message box that is open, and returns what the box said.
    QString reply(QMessageBox::StandardButton button);
    /// Sends a key to whatever has the focus.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});

    void press(QWidget& widget, QPoint point);
    void moveTo(QWidget& widget, QPoint point);
    void release(QWidget& widget, QPoint point);

private:
    std::unique_ptr<MainWindow> m_window;
};

} // namespace lab::test
