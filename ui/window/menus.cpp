#include "ui/window/menus.h"

#include "core/base/text.h"
#include "ui/export/export_actions.h"
#include "ui/export/worksheet_dialog.h"
#include "ui/files/recent_files.h"
#include "ui/files/scene_files.h"
#include "ui/inspector/inspector.h"
#include "ui/matrix/cell_menu.h"
#include "ui/matrix/paste_actions.h"
#include "ui/matrix/veil_actions.h"
#include "ui/pages/page_stack.h"
#include "ui/plots/row_play.h"
#include "ui/theme/theme.h"
#include "ui/window/glossary.h"
#include "ui/window/main_window.h"
#include "ui/window/top_bar.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>

namespace lab {
namespace {

/// An entry with a tick, which `isOn` decides each time that the document changes.
QAction* addSwitch(QMenu& menu, Document& document, const QString& text, const std::function<bool()>& isOn,
                   const std::function<void(bool)>& set)
{
    QAction* action = menu.addAction(text, &menu, set);
    action->setCheckable(true);
    QObject::connect(&document, &Document::changed, action, [=] { action->setChecked(isOn()); });
    return action;
}

/// An entry that acts on the selected cell, and is off while there is none.
QAction* addForSelection(QMenu& menu, Document& document, const QString& text, const std::function<void(Cell)>& act)
{
    QAction* action = menu.addAction(text, &menu, [&document, act] {
        if (const std::optional<Cell> cell = document.view().selection)
            act(*cell);
    });
    QObject::connect(&document, &Document::changed, action,
                     [action, &document] { action->setEnabled(document.view().selection.has_value()); });
    return action;
}

void fillFileMenu(QMenu& file, MainWindow& window, QMenu& examples)
{
    SceneFiles* files = &window.files();
    QMenu* fresh = file.addMenu(tr("&New"));
    fresh->addAction(tr("&Sentence"), QKeySequence::New, files, &SceneFiles::newClassroom);
    fresh->addAction(tr("&Given numbers…"), tr("Ctrl+Shift+N"), files, &SceneFiles::newGiven)
        ->setObjectName("newGiven");
    fresh->addAction(tr("&Window"), &window, [] { MainWindow::openAnother(); });
    file.addAction(tr("&Open…"), QKeySequence::Open, files, &SceneFiles::askAndOpen);
    listRecentFiles(*file.addMenu(tr("Open &recent")), [files](const QString& path) { files->open(path); });
    file.addMenu(&examples);
    file.addSeparator();
    file.addAction(tr("&Save"), QKeySequence::Save, files, &SceneFiles::save);
    file.addAction(tr("Save &as…"), tr("Ctrl+Shift+S"), files, &SceneFiles::saveAs);
    file.addAction(tr("&Worksheet…"), QKeySequence::Print, &window,
                   [&window] { WorksheetDialog(window.document(), &window).exec(); });
}

void fillEditMenu(QMenu& edit, MainWindow& window, TopBar& top)
{
    Document& document = window.document();
    QAction* undo = document.history().createUndoAction(&window, tr("&Undo"));
    QAction* redo = document.history().createRedoAction(&window, tr("&Redo"));
    undo->setShortcuts(QKeySequence::Undo);
    redo->setShortcuts(QKeySequence::Redo);
    edit.addActions({undo, redo});
    edit.addAction(tr("Switch the &head off or on"), &window, [&document] { toggleHead(document); });
    edit.addAction(tr("Reset &all edits"), &window,
                   [&document] { document.apply(tr("Reset all edits"), withoutEdits); });
    addForSelection(edit, document, tr("Chec&k my result for the selected matrix…"),
                    [&window](const Cell& cell) { checkResult(&window, window.document(), {cell.matrix}); });
    edit.addSeparator();
    edit.addAction(tr("&Text"), tr("Ctrl+L"), &top, &TopBar::focusText);
    edit.addAction(&top.settingsAction());
}

void addPageEntries(QMenu& menu, Document& document)
{
    for (int index = 0; index < 10; ++index) {
        QAction* action = menu.addAction(QString(), tr("Ctrl+%1").arg((index + 1) % 10), &menu, [&document, index] {
            showPage(document, tabsFor(document.plan())[index].page);
        });
        QObject::connect(&document, &Document::changed, action, [&document, action, index] {
            const QString title = tabsFor(document.plan()).value(index).title;
            action->setText(title);
            action->setVisible(!title.isEmpty());
        });
    }
    menu.addAction(tr("The &spread of scores as d grows"), &menu, [&document] { showPage(document, Page::Spread); });
}

void fillViewMenu(QMenu& menu, MainWindow& window, Inspector& inspector)
{
    Document& document = window.document();
    addPageEntries(menu, document);
    menu.addSeparator();
    addForSelection(menu, document, tr("&Enlarge the selected matrix, or go back"), [&document](const Cell&) {
        toggleEnlarged(document);
    })->setShortcut(tr("Ctrl+E"));
    QAction* hide
        = addForSelection(menu, document, tr("H&ide the selected matrix, or reveal it"), [&document](const Cell& cell) {
              if (document.view().veil.hides(cell.matrix))
                  reveal(document, cell, Reveal::Whole);
              else
                  hideMatrix(document, cell.matrix);
          });
    hide->setShortcut(tr("Ctrl+Shift+H"));
    hide->setObjectName("hideOrReveal");
    menu.addAction(tr("&Back to the previous number"), QKeySequence::Back, &inspector, &Inspector::goBack);
    addSwitch(
        menu, document, tr("&Hide the first column of shares"), [&document] { return document.view().hideFirst; },
        [&document](bool on) { document.changeView([on](View& view) { view.hideFirst = on; }); });

    menu.addSeparator();
    QAction* dark = addSwitch(menu, document, tr("&Dark"), isDark, [](bool on) {
        MainWindow::setLook(on, themeZoom());
        saveTheme();
    });
    dark->setObjectName("dark");
    dark->setShortcut(tr("Ctrl+D"));
    menu.addAction(tr("&Full screen"), tr("F11"), &window,
                   [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
    menu.addAction(tr("&Present"), tr("F5"), &window, [&window] { window.setPresenting(!window.isPresenting()); });
    QAction* animated = menu.addAction(tr("&Animation"), &window, setAnimated);
    animated->setObjectName("animation");
    animated->setCheckable(true);
    animated->setChecked(isAnimated());
}

void fillHelpMenu(QMenu& help, QWidget& window)
{
    help.addAction(tr("&Terms"), QKeySequence::HelpContents, &window,
                   [glossary = new Glossary(&window)] { glossary->lookUp(); });
    help.addAction(tr("&Mouse and keys"), &window, [&window] {
        QMessageBox::about(
            &window, tr("Mouse and keys"),
            tr("<p><b>Select</b> a number with a click or the arrow keys. Tab goes to the next matrix.</p>"
               "<p><b>Change</b> it by dragging it, by typing, or with Shift+↑ and Shift+↓. Esc cancels, "
               "and Delete releases a number that you set.</p>"
               "<p><b>Exclude</b> with a click or a drag in the Mask, with Space, or by right-clicking "
               "the label of a row or column.</p>"
               "<p><b>Zoom</b> with Ctrl+wheel, or Ctrl and + or −. Ctrl+E gives a matrix the whole page.</p>"
               "<p><b>Trace</b> a number by clicking its operands on the right. Alt+← goes back.</p>"));
    });
    QAction* about = help.addAction(tr("&About Attention Lab"), &window, [&window] {
        QMessageBox::about(&window, tr("Attention Lab"),
                           tr("Attention Lab %1\n\nSee and touch transformer attention, the method of Vaswani et al., "
                              "“Attention Is All You Need” (2017).")
                               .arg(QApplication::applicationVersion()));
    });
    about->setMenuRole(QAction::AboutRole);
}

} // namespace

void addMenus(MainWindow& window, TopBar& top, Inspector& inspector, QMenu& examples)
{
    QMenuBar& bar = *window.menuBar();
    QMenu& file = *bar.addMenu(tr("&File"));
    QMenu& edit = *bar.addMenu(tr("&Edit"));
    fillFileMenu(file, window, examples);
    fillEditMenu(edit, window, top);
    addExportMenus(window, window.document(), file, edit);
    file.addSeparator();
    file.addAction(tr("&Quit"), tr("Ctrl+Q"), &window, QApplication::closeAllWindows)->setMenuRole(QAction::QuitRole);
    fillViewMenu(*bar.addMenu(tr("&View")), window, inspector);
    fillHelpMenu(*bar.addMenu(tr("&Help")), window);

    for (const QMenu* menu : bar.findChildren<QMenu*>()) // their keys work while the menu bar is away
        window.addActions(menu->actions());
}

} // namespace lab
