#include "ui/window/undo_actions.h"

#include <optional>

namespace lab {

UndoActions::UndoActions(QObject* parent) : QObject(parent)
{
    m_undo.setShortcuts(QKeySequence::Undo);
    m_redo.setShortcuts(QKeySequence::Redo);
    connect(&m_undo, &QAction::triggered, this, [this] { next(true)->undo(); });
    connect(&m_redo, &QAction::triggered, this, [this] { next(false)->redo(); });
}

void UndoActions::setDocuments(const QList<Document*>& documents)
{
    m_documents = documents;
    for (const Document* document : documents)
        connect(document, &Document::changed, this, &UndoActions::refresh, Qt::UniqueConnection);
    refresh();
}

QUndoStack* UndoActions::next(bool undoing) const
{
    QUndoStack* found = nullptr;
    std::optional<qint64> best;
    for (Document* document : m_documents) {
        QUndoStack& history = document->history();
        if (undoing ? !history.canUndo() : !history.canRedo())
            continue;
        const qint64 rank
            = undoing ? document->orderOfStep(history.index() - 1) : -document->orderOfStep(history.index());
        if (rank > best) {
            best = rank;
            found = &history;
        }
    }
    return found;
}

void UndoActions::refresh()
{
    const QUndoStack* done = next(true);
    const QUndoStack* undone = next(false);
    m_undo.setEnabled(done);
    m_redo.setEnabled(undone);
    m_undo.setText(done ? tr("&Undo %1").arg(done->undoText()) : tr("&Undo"));
    m_redo.setText(undone ? tr("&Redo %1").arg(undone->redoText()) : tr("&Redo"));
}

} // namespace lab
