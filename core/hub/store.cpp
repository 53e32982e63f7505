#include "core/hub/store.h"

#include "core/base/file.h"
#include "core/base/memory.h"
#include "core/hub/remote.h"

#include <QCryptographicHash>
#include <QDir>
#include <QFileInfo>
#include <QLockFile>
#include <QStorageInfo>

#include <filesystem>

namespace lab::hub {
namespace {

namespace fs = std::filesystem;

Error cantWrite(const QString& path, const QString& cause)
{
    return Error(lab::tr("can’t write to %1 (%2); free some disk space, or set HF_HOME to another folder")
                     .arg(QDir::toNativeSeparators(QFileInfo(path).path()), cause));
}

fs::path nativePath(const QString& path)
{
    return QFileInfo(path).filesystemFilePath();
}

void makeFolderFor(const QString& path)
{
    std::error_code problem;
    fs::create_directories(nativePath(path).parent_path(), problem);
    if (problem)
        throw cantWrite(path, QString::fromLocal8Bit(problem.message().c_str()));
}

/// Replaces in one step, which QFile::rename can't.
void moveFile(const QString& from, const QString& to)
{
    std::error_code problem;
    fs::rename(nativePath(from), nativePath(to), problem);
    if (problem)
        throw cantWrite(to, QString::fromLocal8Bit(problem.message().c_str()));
}

/// As far as its size and its etag can tell. Reads a few milliseconds' worth at a time, and lets events through in
/// between.
Async<bool> isWhole(QString path, const RemoteFile& file, const Progress& report)
{
    QFile data(path);
    if (!data.open(QIODevice::ReadOnly) || data.size() != file.size.value_or(data.size()))
        co_return false;
    if (!isChecksum(file.etag))
        co_return true;
    const bool git = file.etag.size() == 40;
    QCryptographicHash hash(git ? QCryptographicHash::Sha1 : QCryptographicHash::Sha256);
    if (git)
        hash.addData(QByteArray("blob " + QByteArray::number(data.size()) + '\0'));
    report(lab::tr("%1: checking").arg(file.name), 0);
    for (QByteArray piece; !(piece = data.read(1 << 19)).isEmpty();) {
        hash.addData(piece);
        co_await Pause(std::chrono::milliseconds(0));
    }
    co_return hash.result().toHex() == file.etag.toLatin1();
}

/// A file on its way, which outlives a failed or cancelled download.
class Partial final : public Sink {
public:
    Partial(const QString& path, const RemoteFile& file, Progress report)
        : m_data(path)
        , m_file(file)
        , m_report(std::move(report))
    {
        makeFolderFor(path);
        require(m_data.open(QIODevice::ReadWrite | QIODevice::Unbuffered));
        if (size() > m_file.size.value_or(0))
            clear();
        const QStorageInfo disk(path);
        if (const qint64 needed = m_file.size.value_or(0) - size();
            disk.bytesTotal() > 0 && disk.bytesAvailable() < needed)
            throw cantWrite(path, lab::tr("%1 needs %2 MB").arg(m_file.name, megabytes(needed)));
    }

    qint64 size() const override { return m_data.size(); }
    void clear() override { require(m_data.resize(0)); }

    void append(const QByteArray& bytes) override
    {
        require(m_data.seek(size()));
        for (qint64 done = 0; done < bytes.size();) { // after a short write, it is the next one that gives the cause
            const qint64 written = m_data.write(bytes.constData() + done, bytes.size() - done);
            require(written > 0);
            done += written;
        }
        const qint64 whole = std::max<qint64>(m_file.size.value_or(size()), 1);
        const QString what = progressText(m_file, size());
        if (std::exchange(m_said, what) != what)
            m_report(what, static_cast<double>(size()) / static_cast<double>(whole));
    }

    void discard() { m_data.remove(); }

    void keepAs(const QString& path)
    {
        m_data.close();
        moveFile(m_data.fileName(), path);
    }

private:
    void require(bool success) const
    {
        if (!success)
            throw cantWrite(m_data.fileName(), m_data.errorString());
    }

    QFile m_data;
    const RemoteFile& m_file; ///< whose size may become known on the way
    Progress m_report;
    QString m_said;
};

Async<> fetchBlob(RemoteFile file, Remote& remote, const Layout& layout, const Progress& report)
{
    Partial partial(layout.partial(file.etag), file, report);
    for (bool inherited = partial.size() > 0;; inherited = false) {
        co_await remote.fetch(file, partial);
        const bool intact = co_await isWhole(layout.partial(file.etag), file, report);
        if (intact)
            break;
        if (!inherited) {
            partial.discard();
            throw Error(lab::tr("%1 arrived damaged (its checksum is wrong); try again").arg(file.name));
        }
        partial.clear(); // the damage may be in what an earlier download left
    }
    partial.keepAs(layout.blob(file.etag));
}

/// QLockFile takes over a dead program's lock, but never one that is still held, however old.
Async<> acquire(QLockFile& lock, const QString& path, const QString& file, const Progress& report)
{
    makeFolderFor(path);
    for (bool said = false; !lock.tryLock(0); said = true) {
        if (lock.error() != QLockFile::LockFailedError)
            throw cantWrite(path, lab::tr("no lock file can be made"));
        if (!said)
            report(lab::tr("%1: waiting for another download").arg(file), 0);
        co_await Pause(std::chrono::milliseconds(50));
    }
}

void link(const QString& blob, const QString& entry)
{
    makeFolderFor(entry);
    const fs::path place = nativePath(entry);
    std::error_code problem;
    fs::remove(place, problem);
    fs::create_symlink(nativePath(blob).lexically_relative(place.parent_path()), place, problem);
    if (problem && !QFileInfo::exists(entry))
        moveFile(blob, entry); // this disk or account has no symbolic links
}

Async<QString> storeWhole(RemoteFile file, Remote& remote, const Layout& layout, const Progress& report)
{
    QString entry = layout.snapshot(file.commit) + u'/' + file.name;
    bool whole = co_await isWhole(entry, file, report);
    if (whole)
        co_return entry;

    const QString lockPath = layout.lock(file.etag);
    QLockFile lock(lockPath);
    co_await acquire(lock, lockPath, file.name, report);
    whole = co_await isWhole(entry, file, report);
    if (whole) // the download that held the lock fetched it
        co_return entry;
    whole = co_await isWhole(layout.blob(file.etag), file, report);
    if (!whole)
        co_await fetchBlob(file, remote, layout, report);
    link(layout.blob(file.etag), entry);
    co_return entry;
}

class HubSource final : public Source {
public:
    HubSource(const Repository& repository, const Timeouts& timeouts)
        : m_repository(repository)
        , m_remote(repository.name, repository.revision, timeouts, repository.report)
    {
    }

    Async<Lookup> find(QString file) override { return m_remote.find(file); }
    Async<> checkRoom(qint64, qint64 weightBytes) override // the disk is checked as each file is stored
    {
        checkMemoryFor(weightBytes);
        co_return;
    }
    Async<QString> store(RemoteFile file) override
    {
        return storeWhole(file, m_remote, m_repository.layout, m_repository.report);
    }
    QString notice() const override { return m_remote.noticeOnToken(); }

    Async<> record(QString path, QByteArray bytes) override
    {
        if (QFile old(path); old.open(QIODevice::ReadOnly) && old.read(bytes.size() + 1) == bytes)
            co_return;
        makeFolderFor(path);
        saveFile(path, bytes);
    }

private:
    Repository m_repository;
    Remote m_remote;
};

} // namespace

Connect theHub(const Timeouts& timeouts)
{
    return [timeouts](const Repository& repository) { return std::make_unique<HubSource>(repository, timeouts); };
}

} // namespace lab::hub
