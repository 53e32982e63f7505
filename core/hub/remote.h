// A repository on the hub: asking about its files and reading them, through redirects and setbacks.
#pragma once

#include "core/hub/environment.h"
#include "core/hub/exchange.h"

#include <functional>
#include <optional>

namespace lab::hub {

/// The commit and the checksum are hex, so they are safe in paths.
struct RemoteFile {
    QString name;
    QString commit;
    QString checksum;
    qint64 size = 0;
};

/// Hears what is happening, and what fraction of the current file has come.
using Progress = std::function<void(const QString& what, double fraction)>;

/// Where a file's bytes go.
class Sink {
public:
    virtual ~Sink() = default;

    virtual qint64 size() const = 0;
    virtual void append(const QByteArray& bytes) = 0;
    virtual void clear() = 0;
};

class Remote {
public:
    /// Waits are reported with a fraction of 0.
    Remote(QString name, QString revision, Timeouts timeouts, Progress report);

    /// Nothing if there is no such file. The first answer fixes the commit, in case the branch moves meanwhile.
    Async<std::optional<RemoteFile>> find(QString file);
    /// Appends what the sink lacks of the file.
    Async<> fetch(RemoteFile file, Sink& sink);

private:
    Async<std::optional<RemoteFile>> findOnce(QString file);
    Async<> fetchOnce(RemoteFile file, Sink& sink);
    Async<Exchange> request(Method method, QString file, qint64 from);
    bool isHub(const QUrl& url) const;
    [[noreturn]] void refuse(const Exchange& reply) const;
    /// Says how long to wait before trying again, or throws if there have been too many failures.
    std::chrono::milliseconds backOff(const Setback& setback, int failures) const;

    QString m_name;
    QString m_revision;
    Timeouts m_timeouts;
    Progress m_report;
    QUrl m_endpoint;
    QByteArray m_token;
    QNetworkAccessManager m_network;
    bool m_answered = false;
};

} // namespace lab::hub
