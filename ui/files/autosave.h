// Keeps a copy of unsaved work, so that the next start can offer it back after a crash.
#pragma once

#include "ui/document/document.h"

#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

#include <functional>
#include <memory>
#include <mutex>

namespace lab {

/// A copy whose window has gone without removing it. While this lives, no other start offers it.
struct Orphan {
    QString copy;
    FileVersion origin; ///< the file that the work came from, if any
    std::shared_ptr<QLockFile> lock;

    void discard() const;
};

/// The newest first.
QList<Orphan> findOrphans();

/// Each has a file of its own, which it holds locked.
class Autosave : public QObject {
    Q_OBJECT

public:
    struct Work {
        FileVersion origin;
        std::function<void(const QString& path)> write; ///< runs on another thread; empty if nothing is unsaved
    };

    /// `suffix` is that of the kind of file that `current` writes.
    Autosave(const QString& suffix, std::function<Work()> current, QObject* parent);
    Q_DISABLE_COPY_MOVE(Autosave)
    /// The copy stays, unless it was discarded: whatever ends a window without asking must not take its work too.
    ~Autosave() override;

    /// The copy follows within half a second.
    void schedule();
    /// Makes the copy now, and calls `then` once it is on disk.
    void keepThen(const std::function<void()>& then);
    /// Makes the copy before it returns, and gives its path; an empty one if nothing is unsaved.
    QString keepNow();
    /// For work that the user has let go: the copy goes with the window.
    void discard();

Q_SIGNALS:
    /// Once, until a copy succeeds again.
    void failed(const QString& cause);

private:
    /// Returns the cause of its failure, if any. Copies are numbered, and none replaces a later one.
    QString write(const Work& work, int number);
    void report(const QString& cause, const std::function<void()>& then);

    std::function<Work()> m_current;
    Orphan m_own;
    QTimer m_timer;
    bool m_failing = false;
    bool m_discarded = false;
    int m_begun = 0;
    std::mutex m_writing;
    int m_written = 0;
    QThreadPool m_thread;
};

} // namespace lab
