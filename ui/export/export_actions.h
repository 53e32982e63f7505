// Copy and Export in the window's menus, and in the context menu of every matrix, plot and page.
#pragma once

class QMenu;
class QWidget;

namespace lab {

class Workspace;

/// Appends entries to the File and Edit menus, and gives the window's cards, plots and pages their context menu.
/// The menus of cells get theirs as they open.
void addExportMenus(QWidget& window, Workspace& workspace, QMenu& file, QMenu& edit);

} // namespace lab
