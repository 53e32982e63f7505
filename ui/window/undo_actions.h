// Undo and Redo across the documents of a window, in the order in which their steps were made.
#pragma once

#include "ui/document/document.h"

#include <QAction>

namespace lab {

class UndoActions : public QObject {
    Q_OBJECT

public:
    explicit UndoActions(QObject* parent);

    void setDocuments(const QList<Document*>& documents);

    QAction& undo() { return m_undo; }
    QAction& redo() { return m_redo; }

private:
    /// The history with the latest step that is done, or with the earliest that is undone. It may be null.
    QUndoStack* next(bool undoing) const;
    void refresh();

    QList<Document*> m_documents;
    QAction m_undo;
    QAction m_redo;
};

} // namespace lab
