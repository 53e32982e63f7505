// Numbers into a matrix on screen: from the clipboard, a drop or a file.
#pragma once

#include "core/tables/table_file.h"
#include "ui/document/workspace.h"
#include "ui/matrix/source.h"

class QMenu;
class QMimeData;

namespace lab {

/// Whether it holds text, or one file that may be a table. Scenes, lessons and folders are left to the window.
bool offersTable(const QMimeData* data);
/// Throws an Error if it holds no table.
LabelledTable tableIn(const QMimeData* data);
/// Calls `take` with the path, unless the user cancels.
void askForTable(QWidget* parent, const std::function<void(const QString&)>& take);

/// One undo step, or a refusal that says why. A file is a whole matrix; text may be a block that begins at `corner`.
void pasteTable(Workspace& workspace, const Source& source, const Cell& corner, const QMimeData* data);

/// Names the tokens of given numbers from a file.
void askForTokens(QWidget* window, Workspace& workspace);
/// Opens "Check my result" for a matrix.
void checkResult(QWidget* window, Workspace& workspace, const Source& source);
/// "Paste", "Load from a file…" and "Check my result…". Their dialogs belong to `window`.
void addPasteActions(QMenu& menu, QWidget* window, Workspace& workspace, const Source& source, const Cell& cell);

} // namespace lab
