#include "ui/window/menus.h"

#include "core/base/text.h"
#include "ui/export/export_actions.h"
#include "ui/export/worksheet_dialog.h"
#include "ui/files/recent_files.h"
#include "ui/files/scene_files.h"
#include "ui/inspector/inspector.h"
#include "ui/matrix/cell_menu.h"
#include "ui/matrix/hide_actions.h"
#include "ui/matrix/paste_actions.h"
#include "ui/platform/platform.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/glide.h"
#include "ui/window/glossary.h"
#include "ui/window/main_window.h"
#include "ui/window/sharing.h"
#include "ui/window/top_bar.h"

#include <QApplication>
#include <QMenuBar>

namespace lab {
namespace {

/// An entry with a tick, which `isOn` decides each time that the window repaints.
QAction* addSwitch(QMenu& menu, Workspace& workspace, const QString& text, const std::function<bool()>& isOn,
                   const std::function<void(bool)>& set)
{
    QAction* action = menu.addAction(text, &menu, set);
    action->setCheckable(true);
    QObject::connect(&workspace.results, &Results::changed, action, [=] { action->setChecked(isOn()); });
    return action;
}

/// An entry that acts on the selected cell, and is off while there is none.
QAction* addForSelection(QMenu& menu, Workspace& workspace, const QString& text, const std::function<void(Cell)>& act)
{
    QAction* action = menu.addAction(text, &menu, [&workspace, act] {
        if (const std::optional<Cell> cell = workspace.view->selection)
            act(*cell);
    });
    QObject::connect(&workspace.view, &ViewState::changed, action,
                     [action, &workspace] { action->setEnabled(workspace.view->selection.has_value()); });
    return action;
}

/// Each asks about its own unsaved work.
void closeEveryWindow()
{
    for (QWidget* widget : QApplication::topLevelWidgets()) {
        if (qobject_cast<MainWindow*>(widget))
            widget->close();
    }
}

void fillFileMenu(QMenu& file, MainWindow& window)
{
    SceneFiles* files = &window.files();
    file.addAction(tr("&New"), QKeySequence::New, files, &SceneFiles::newClassroom);
    const bool inTab = platform::facts().inTab;
    if (!inTab)
        file.addAction(tr("New win&dow"), &window, [] { MainWindow::openAnother(); });
    file.addAction(tr("&Open…"), QKeySequence::Open, files, &SceneFiles::askAndOpen);
    file.addAction(tr("Open a &link…"), files, &SceneFiles::askForLink)->setObjectName("openLink");
    if (!inTab)
        listRecentFiles(*file.addMenu(tr("Open &recent")), [files](const QString& path) { files->open(path); });
    file.addSeparator();
    file.addAction(tr("&Save"), QKeySequence::Save, &window, [&window] { window.saver().save(); });
    file.addAction(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), &window, [&window] { window.saver().saveAs(); });
    file.addAction(tr("The site &for links…"), &window, [&window] { askForSiteAddress(window); })
        ->setObjectName("site");
    file.addAction(tr("&Worksheet…"), QKeySequence::Print, &window,
                   [&window] { openDialog(new WorksheetDialog(window.workspace(), &window)); });
}

void fillEditMenu(QMenu& edit, MainWindow& window, TopBar& top)
{
    Workspace& workspace = window.workspace();
    edit.addActions({&window.history().undo(), &window.history().redo()});
    edit.addAction(tr("Switch the &head off or on"), &window, [&workspace] { toggleHead(workspace); });
    edit.addAction(tr("Reset &all edits"), &window,
                   [&workspace] { workspace.document.apply(tr("Reset all edits"), withoutEdits); });
    addForSelection(edit, workspace, tr("Chec&k my result for the selected matrix…"),
                    [&window](const Cell& cell) { checkResult(&window, window.workspace(), {cell.matrix}); });
    edit.addSeparator();
    edit.addAction(tr("&Text"), QKeySequence("Ctrl+L"), &top, &TopBar::focusText);
    edit.addAction(&top.settingsAction());
}

/// Ctrl+1 to Ctrl+0 go to the first ten pages.
void addPageKeys(QWidget& window, ViewState& view)
{
    for (int index = 0; index < 10; ++index) {
        window.addAction({}, QKeySequence(QString("Ctrl+%1").arg((index + 1) % 10)), &window, [&view, index] {
            if (const Page* page = listedFor(view.pages(), view.plan()).value(index))
                view.showPage(page->name);
        });
    }
}

void fillViewMenu(QMenu& menu, MainWindow& window, Inspector& inspector)
{
    Workspace& workspace = window.workspace();
    addForSelection(menu, workspace, tr("&Enlarge the selected matrix, or go back"), [&workspace](const Cell&) {
        workspace.view.toggleEnlarged();
    })->setShortcut(QKeySequence("Ctrl+E"));
    QAction* hide = addForSelection(menu, workspace, tr("H&ide the selected matrix, or reveal it"),
                                    [&workspace](const Cell& cell) {
                                        if (workspace.results.hidden().hides(cell.matrix))
                                            reveal(workspace, cell, Reveal::Whole);
                                        else
                                            hideMatrix(workspace, cell.matrix);
                                    });
    hide->setShortcut(QKeySequence("Ctrl+Shift+H"));
    hide->setObjectName("hideOrReveal");
    menu.addAction(tr("&Back to the previous number"), QKeySequence::Back, &inspector, &Inspector::goBack);

    menu.addSeparator();
    QAction* dark = addSwitch(menu, workspace, tr("&Dark"), isDark, MainWindow::chooseDark);
    dark->setObjectName("dark");
    dark->setShortcut(QKeySequence("Ctrl+D"));
    menu.addAction(tr("&Full screen"), QKeySequence("F11"), &window,
                   [&window] { window.setWindowState(window.windowState() ^ Qt::WindowFullScreen); });
    menu.addAction(tr("&Present"), QKeySequence("F5"), &window,
                   [&window] { window.setPresenting(!window.isPresenting()); });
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
        showNote(&window, tr("Mouse and keys"),
                 tr("Select a number with a click or the arrow keys. Tab goes to the next matrix.\n\n"
                    "Change it by dragging it, by typing, or with Shift+↑ and Shift+↓. Esc cancels, "
                    "and Delete releases a number that you set.\n\n"
                    "Exclude with a click or a drag in the Mask, with Space, or by right-clicking "
                    "the label of a row or column.\n\n"
                    "Zoom with Ctrl+wheel, or Ctrl and + or −. Ctrl+E gives a matrix the whole page.\n\n"
                    "Trace a number by clicking its operands on the right. Alt+← goes back.\n\n"
                    "Go to a page with Ctrl+1, Ctrl+2 and so on. Right-click any picture to copy or export it."));
    });
    QAction* about = help.addAction(tr("&About Attention Lab"), &window, [&window] {
        showNote(&window, tr("Attention Lab"),
                 tr("Attention Lab %1\n\nSee and touch transformer attention, the method of Vaswani et al., "
                    "“Attention Is All You Need” (2017).\n\nIt is free software, built on Qt, Eigen, Highway and zlib. "
                    "The licences and the source come with it; on a site or under Windows, see licences.txt.")
                     .arg(QApplication::applicationVersion()));
    });
    about->setMenuRole(QAction::AboutRole);
}

} // namespace

void addMenus(MainWindow& window, TopBar& top, Inspector& inspector)
{
    QMenuBar& bar = *window.menuBar();
    QMenu& file = *bar.addMenu(tr("&File"));
    QMenu& edit = *bar.addMenu(tr("&Edit"));
    fillFileMenu(file, window);
    fillEditMenu(edit, window, top);
    addExportMenus(window, window.workspace(), file, edit);
    if (!platform::facts().inTab) {
        file.addSeparator();
        file.addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), &window, closeEveryWindow)->setMenuRole(QAction::QuitRole);
    }
    fillViewMenu(*bar.addMenu(tr("&View")), window, inspector);
    fillHelpMenu(*bar.addMenu(tr("&Help")), window);
    addPageKeys(window, window.workspace().view);

    for (const QMenu* menu : bar.findChildren<QMenu*>()) // their keys work while the menu bar is away
        window.addActions(menu->actions());
}

} // namespace lab
