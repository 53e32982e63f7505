// Drives the real window with simulated mouse and keys.
#pragma once

#include "tests/support/scenes.h"
#include "ui/matrix/matrix_view.h"
#include "ui/window/main_window.h"

#include <QMessageBox>

namespace lab::test {

/// Presses a button of the next message box.
void answerNext(QMessageBox::StandardButton button);

class Driver {
public:
    explicit Driver(const Scene& scene = {}, QSize size = {1440, 900});

    MainWindow& window() { return *m_window; }
    Document& document() { return m_window->document(); }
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
    void trigger(const QString& action);
    /// Replaces what a field holds, and presses Enter.
    void fill(const QString& field, const QString& text);
    void showPage(Page page);
    /// Sends a key to whatever has the focus.
    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {});

    void press(QWidget& widget, QPoint point);
    void moveTo(QWidget& widget, QPoint point);
    void release(QWidget& widget, QPoint point);

private:
    std::unique_ptr<MainWindow> m_window;
};

} // namespace lab::test
