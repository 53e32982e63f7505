// A repository on the hub: asking about its files and reading them, through redirects and setbacks.
#pragma once

#include "core/hub/environment.h"
#include "core/hub/exchange.h"
#include "core/hub/source.h"

namespace lab::hub {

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

    Async<Lookup> find(QString file);
    /// Appends what the sink lacks of the file, whose size is known by the end.
    Async<> fetch(RemoteFile& file, Sink& sink);
    /// Empty unless the access token was refused, and the files came without it.
    QString noticeOnToken() const;

private:
    Async<Lookup> findOnce(QString file);
    Async<> fetchOnce(RemoteFile& file, Sink& sink);
    Async<Exchange> request(Method method, QString file, qint64 from);
    Async<Exchange> followRedirects(Method method, QString file, qint64 from);
    bool isHub(const QUrl& url) const;
    [[noreturn]] void refuse(const Exchange& reply) const;
    /// Says how long to wait before trying again, or throws if there have been too many failures.
    std::chrono::milliseconds backOff(const Setback& setback, int failures) const;

    QString m_name;
    QString m_revision;
    Timeouts m_timeouts;
    Progress m_report;
    QUrl m_endpoint;
    QStringList m_hubs; ///< the origins that get the token
    QByteArray m_token;
    bool m_tokenRefused = false;
    std::optional<QSslConfiguration> m_ssl; ///< read when it is first needed
    QNetworkAccessManager m_network;
    bool m_answered = false;
};

} // namespace lab::hub
