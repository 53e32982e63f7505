// A repository on the hub: asking about its files and reading them, through redirects and setbacks.
#pragma once

#include "core/hub/exchange.h"
#include "core/hub/patience.h"

#include <optional>

namespace lab::hub {

/// The commit and the checksum are hex, so they are safe in paths.
struct RemoteFile {
    QString name;
    QString commit;
    QString checksum;
    qint64 size = 0;
};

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
    /// The job hears of waits with a fraction of 0.
    Remote(QString name, QString revision, Patience patience, Job job);

    /// Nothing if there is no such file. The first answer fixes the commit, in case the branch moves meanwhile.
    std::optional<RemoteFile> find(const QString& file);
    /// Appends what the sink lacks of the file.
    void fetch(const RemoteFile& file, Sink& sink);

private:
    std::optional<RemoteFile> findOnce(const QString& file);
    void fetchOnce(const RemoteFile& file, Sink& sink);
    Exchange request(Method method, const QString& file, qint64 from);
    bool isHub(const QUrl& url) const;
    [[noreturn]] void refuse(const Exchange& reply) const;
    /// Waits before trying again, or throws if there have been too many failures.
    void backOff(const Setback& setback, int failures) const;

    QString m_name;
    QString m_revision;
    Patience m_patience;
    Job m_job;
    QUrl m_endpoint;
    QByteArray m_token;
    QNetworkAccessManager m_network;
    bool m_answered = false;
};

/// Sleeps, but throws Cancelled soon after the job is stopped.
void sleepFor(std::chrono::milliseconds time, const Job& job);

} // namespace lab::hub
