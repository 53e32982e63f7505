// Keeps a copy of unsaved work, so that the next start can offer it back after a crash.
#pragma once

#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

#include <functional>
#include <memory>

namespace lab {

/// A copy whose window has gone without removing it. While this lives, no other start offers it.
struct Orphan {
    QString copy;
    QString origin; ///< the file that the work came from, if any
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
        QString origin;
        std::function<void(const QString& path)> write; ///< runs on another thread; empty if nothing is unsaved
    };

    /// `suffix` is that of the kind of file that `current` writes.
    Autosave(const QString& suffix, std::function<Work()> current, QObject* parent);
    Q_DISABLE_COPY_MOVE(Autosave)
    /// A window that closes in good order has asked about its work, so the copy goes.
    ~Autosave() override;

    /// The copy follows within half a second.
    void schedule();
    /// Returns once the copy is on disk, or has failed.
    bool flush();

Q_SIGNALS:
    /// Once, until a copy succeeds again.
    void failed(const QString& cause);

private:
    void save();

    std::function<Work()> m_current;
    Orphan m_own;
    QTimer m_timer;
    std::atomic<bool> m_failing = false;
    QThreadPool m_thread;
};

} // namespace lab
