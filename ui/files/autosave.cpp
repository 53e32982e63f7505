#include "ui/files/autosave.h"

#include "core/base/file.h"
#include "core/base/job.h"
#include "ui/platform/platform.h"

#include <QDir>
#include <QUuid>

namespace lab {
namespace {

QDir folder()
{
    return {platform::keptFolder().filePath("unsaved")};
}

/// It holds the path and, after a zero byte, the digest of that file.
QString originFile(const QString& copy)
{
    return copy + ".origin";
}

std::shared_ptr<QLockFile> lockFor(const QString& copy)
{
    auto lock = std::make_shared<QLockFile>(copy + ".lock");
    lock->setStaleLockTime(0); // a lock is stale when its process has gone, however old it is
    return lock;
}

} // namespace

void Orphan::discard() const
{
    QFile::remove(copy);
    QFile::remove(originFile(copy));
    lock->unlock();
}

QList<Orphan> findOrphans()
{
    QList<Orphan> orphans;
    for (const QFileInfo& file : folder().entryInfoList({"*.attn", "*.lesson"}, QDir::Files, QDir::Time)) {
        Orphan orphan{file.filePath(), {}, lockFor(file.filePath())};
        if (!orphan.lock->tryLock())
            continue;
        failureOf([&] {
            const QByteArrayList parts = readFile(originFile(orphan.copy), 1 << 20).split('\0');
            orphan.origin = {QString::fromUtf8(parts.first()), parts.value(1)};
        });
        orphans << orphan;
    }
    return orphans;
}

Autosave::Autosave(const QString& suffix, std::function<Work()> current, QObject* parent)
    : QObject(parent)
    , m_current(std::move(current))
{
    m_own.copy = folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + u'.' + suffix);
    m_own.lock = lockFor(m_own.copy);
    m_thread.setMaxThreadCount(1);
    m_timer.setSingleShot(true);
    m_timer.setInterval(500);
    connect(&m_timer, &QTimer::timeout, this, [this] { keepThen({}); });
}

Autosave::~Autosave()
{
    if (m_discarded)
        m_thread.clear();
    m_thread.waitForDone();
    if (m_discarded)
        m_own.discard();
}

void Autosave::discard()
{
    m_discarded = true;
}

void Autosave::schedule()
{
    if (!m_timer.isActive()) // so a long drag is copied too
        m_timer.start();
}

void Autosave::keepThen(const std::function<void()>& then)
{
    if (m_thread.activeThreadCount() > 0 && !then) { // the disk is behind, and copies would pile up
        schedule();
        return;
    }
    m_thread.start([this, then, work = m_current(), number = ++m_begun] {
        const auto finish = [this, then, cause = write(work, number)] {
            if (cause.isEmpty())
                platform::keep(this, [this, then](const QString& failure) { report(failure, then); });
            else
                report(cause, then);
        };
        QMetaObject::invokeMethod(this, finish, Qt::QueuedConnection);
    });
}

QString Autosave::keepNow()
{
    // It mustn't wait for the thread: in a browser, one that has yet to start needs this one to be idle.
    const Work work = m_current();
    return write(work, ++m_begun).isEmpty() && work.write ? m_own.copy : QString();
}

QString Autosave::write(const Work& work, int number)
{
    const std::scoped_lock alone(m_writing);
    if (number < m_written)
        return {};
    m_written = number;
    return failureOf([&] {
        if (!work.write) {
            m_own.discard();
            return;
        }
        folder().mkpath(".");
        if (!m_own.lock->isLocked())
            m_own.lock->tryLock();
        writeFile(originFile(m_own.copy), work.origin.path.toUtf8() + '\0' + work.origin.digest);
        work.write(m_own.copy);
    });
}

void Autosave::report(const QString& cause, const std::function<void()>& then)
{
    if (!std::exchange(m_failing, !cause.isEmpty()) && !cause.isEmpty())
        Q_EMIT failed(cause);
    if (cause.isEmpty() && then)
        then();
}

} // namespace lab
