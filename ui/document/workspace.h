// The three owners of a window's state. A view that needs only some of them is handed only those.
#pragma once

#include "core/editing/cells.h"
#include "ui/document/results.h"

class QMenu;

namespace lab {

class Workspace : public QObject {
    Q_OBJECT

public:
    explicit Workspace(Pages pages);

    Messages messages;
    SceneDocument document{messages};
    ViewState view;
    Results results{document, view};

    /// The work with its view, as a file would hold it.
    Scene sceneAsShown() const { return document.sceneWith(*view); }

    /// Each is one undo step, in as many heads as the view's reach covers. If it is refused, the user is told why.
    bool edit(QList<Edit> edits);
    bool setCell(const Cell& cell, double value);
    bool setCell(const Cell& cell, const QString& typed);
    /// The edit that gives a cell this value. Throws an Error that says why, where there is none.
    Edit editFor(const Cell& cell, double value) const;

Q_SIGNALS:
    /// A view asks the window to offer a download, and hears when one is done.
    void downloadWanted(const QString& model);
    void downloaded();
    /// The menu of a cell, whose parent is the cell's view, is being filled. The window may add to it.
    void cellMenuOpening(QMenu* menu);
};

} // namespace lab
