// Copy and Export in the window's menus, and in the context menu of every matrix, plot and page.
#pragma once

class QMenu;
class QWidget;

namespace lab {

class Document;
class MatrixView;

/// Appends entries to the File and Edit menus, and gives the window's cards, plots and pages their context menu.
void addExportMenus(QWidget& window, Document& document, QMenu& file, QMenu& edit);

/// The entries for one matrix, as that view shows it.
void addExportActions(QMenu& menu, Document& document, MatrixView& view);

} // namespace lab
