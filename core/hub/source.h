// Where a model's files come from, and how they get into the cache.
#pragma once

#include "core/hub/async.h"
#include "core/hub/layout.h"

#include <functional>
#include <memory>

namespace lab::hub {

/// The commit and the etag are safe in paths.
struct RemoteFile {
    QString name;
    QString commit;
    QString etag;               ///< on the hub itself, a checksum
    std::optional<qint64> size; ///< a mirror may not say it before the file is fetched, or at all
};

struct Lookup {
    std::optional<RemoteFile> file;
    QString absentFrom; ///< the commit, if the hub itself said that it has no such file; proxies send a bare 404 too
};

/// Hears what is happening, and what fraction of the current file has come.
using Progress = std::function<void(const QString& what, double fraction)>;

/// One repository. Each function throws an Error that says what to do.
class Source {
public:
    virtual ~Source() = default;

    /// The first answer fixes the commit, in case the branch moves meanwhile.
    virtual Async<Lookup> find(QString file) = 0;
    /// Before the large files come: refuses a model whose files, or whose weights in memory, are too large.
    virtual Async<> checkRoom(qint64 fileBytes, qint64 weightBytes) = 0;
    /// Fetches the file unless the cache has it, and returns its path in the snapshot. Only whole files appear there.
    virtual Async<QString> store(RemoteFile file) = 0;
    /// Writes one of the cache's small records, such as a ref.
    virtual Async<> record(QString path, QByteArray bytes) = 0;
    /// What the user should hear although all went well.
    virtual QString notice() const { return {}; }
};

struct Repository {
    QString name;
    QString revision;
    Layout layout;
    Progress report;
};

using Connect = std::function<std::unique_ptr<Source>(const Repository&)>;

/// Whole megabytes, as a text.
QString megabytes(qint64 bytes);
/// "model.safetensors: 12 of 353 MB"
QString progressText(const RemoteFile& file, qint64 done);

} // namespace lab::hub
