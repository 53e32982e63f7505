#include "core/hub/remote.h"

#include "core/hub/layout.h"

#include <QDateTime>
#include <QRegularExpression>

namespace lab::hub {
namespace {

constexpr int mostRedirects = 20;
constexpr qint64 longestWait = 600; // seconds; the hub counts requests over five minutes

/// In seconds; 0 if the server doesn't say.
qint64 waitAskedBy(const Exchange& reply)
{
    static const QRegularExpression spent(R"(\br=0\s*;\s*t=(\d{1,9}))");
    if (const QRegularExpressionMatch match = spent.match(reply.header("RateLimit")); match.hasMatch())
        return match.captured(1).toLongLong() + 1;
    QString after = reply.header("Retry-After");
    const QDateTime date = QDateTime::fromString(after.replace("GMT", "+0000"), Qt::RFC2822Date);
    return date.isValid() ? QDateTime::currentDateTimeUtc().secsTo(date) : after.toInt();
}

RemoteFile describedBy(const Exchange& reply, const QString& name)
{
    // A redirect's own ETag and length are those of its little page, not the file's.
    const auto linked = [&](const char* header, const char* plain) {
        return reply.header(header).isEmpty() && !reply.isRedirect() ? reply.header(plain) : reply.header(header);
    };
    QString checksum = linked("X-Linked-Etag", "ETag");
    if (checksum.startsWith("W/"))
        checksum.remove(0, 2);
    checksum.remove(u'"');
    bool hasSize = false;
    const qint64 size = linked("X-Linked-Size", "Content-Length").toLongLong(&hasSize);
    const QString commit = reply.header("X-Repo-Commit");

    if (!isCommit(commit) || !isChecksum(checksum) || !hasSize || size < 0 || size > (1LL << 44)) {
        throw Error(
            lab::tr("the reply for %1 has no valid commit, checksum or size; check HF_ENDPOINT, and whether the "
                    "network wants you to sign in")
                .arg(name));
    }
    return {name, commit, checksum, size};
}

} // namespace

Remote::Remote(QString name, QString revision, Timeouts timeouts, Progress report)
    : m_name(std::move(name))
    , m_revision(std::move(revision))
    , m_timeouts(timeouts)
    , m_report(std::move(report))
    , m_endpoint(endpoint())
    , m_token(accessToken())
{
}

Async<std::optional<RemoteFile>> Remote::find(QString file)
{
    for (int failures = 1;; ++failures) {
        std::chrono::milliseconds wait{};
        try {
            co_return co_await findOnce(file);
        } catch (const Unreachable& setback) {
            if (!m_answered)
                throw; // someone who is offline should hear so at once
            wait = backOff(setback, failures);
        } catch (const Setback& setback) {
            wait = backOff(setback, failures);
        }
        co_await Pause(wait);
    }
}

Async<> Remote::fetch(RemoteFile file, Sink& sink)
{
    // Only passing the furthest point is progress, or a server that ignores ranges and then fails would never end.
    qint64 furthest = sink.size();
    int failures = 0;
    while (sink.size() < file.size) {
        std::chrono::milliseconds wait{};
        try {
            co_await fetchOnce(file, sink);
        } catch (const Setback& setback) {
            failures = sink.size() > furthest ? 1 : failures + 1;
            furthest = std::max(furthest, sink.size());
            wait = backOff(setback, failures);
        }
        co_await Pause(wait);
    }
}

Async<std::optional<RemoteFile>> Remote::findOnce(QString file)
{
    const Exchange reply = co_await request(Method::Head, file, 0);
    const QString code = reply.header("X-Error-Code");
    if (code == "EntryNotFound" || (code.isEmpty() && reply.status() == 404))
        co_return std::nullopt;
    if (reply.status() != 200 && !reply.isRedirect())
        refuse(reply);

    RemoteFile found = describedBy(reply, file);
    if (isCommit(m_revision) && found.commit != m_revision)
        throw Error(
            lab::tr("the server offered %1 from another commit than %2; check HF_ENDPOINT").arg(file, m_revision));
    m_revision = found.commit;
    co_return found;
}

Async<> Remote::fetchOnce(RemoteFile file, Sink& sink)
{
    Exchange reply = co_await request(Method::Get, file.name, sink.size());
    const bool misplaced
        = reply.status() == 206 && !reply.header("Content-Range").startsWith("bytes " + num(sink.size()) + u'-');
    if (misplaced || reply.status() == 416) {
        sink.clear();
        throw Setback(lab::tr("the server couldn’t resume %1; try again later").arg(file.name));
    }
    if (reply.status() == 200)
        sink.clear(); // the whole file, whatever range was asked for
    else if (reply.status() != 206)
        refuse(reply);

    while (sink.size() < file.size) {
        const QByteArray bytes = co_await reply.read();
        if (bytes.isEmpty())
            throw Setback(lab::tr("%1 ended early; try again to go on from where it stopped").arg(file.name));
        if (sink.size() + bytes.size() > file.size) {
            sink.clear();
            throw Error(lab::tr("%1 is longer than the server said; try again later").arg(file.name));
        }
        sink.append(bytes);
    }
}

/// Each attempt starts from the hub's own address, because the signed ones that it redirects to expire.
Async<Exchange> Remote::request(Method method, QString file, qint64 from)
{
    QUrl url = QUrl::fromEncoded(m_endpoint.toEncoded() + '/' + m_name.toUtf8() + "/resolve/"
                                 + QUrl::toPercentEncoding(m_revision) + '/' + QUrl::toPercentEncoding(file, "/"));
    for (int hop = 0; hop <= mostRedirects; ++hop) {
        QNetworkRequest request(url);
        if (!m_token.isEmpty() && isHub(url))
            request.setRawHeader("Authorization", "Bearer " + m_token);
        if (from > 0)
            request.setRawHeader("Range", "bytes=" + QByteArray::number(from) + '-');
        Exchange reply(m_network, method, request, m_timeouts.silence);
        co_await reply.waitForHeaders();
        m_answered = true;
        if (!reply.isRedirect())
            co_return reply;

        const QUrl next = url.resolved(QUrl(reply.header("Location")));
        if (method == Method::Head && !isHub(next) && !reply.header("X-Linked-Etag").isEmpty())
            co_return reply; // the storage server knows neither the commit nor this checksum
        if (next.scheme() != "https" && next.scheme() != url.scheme())
            throw Error(lab::tr("%1 redirected to an address that isn’t secure; try another network").arg(url.host()));
        url = next;
    }
    throw Error(lab::tr("%1 redirects without end; check HF_ENDPOINT and the proxy").arg(m_endpoint.host()));
}

bool Remote::isHub(const QUrl& url) const
{
    const int usual = url.scheme() == "https" ? 443 : 80;
    return url.scheme() == m_endpoint.scheme() && url.host() == m_endpoint.host()
        && url.port(usual) == m_endpoint.port(usual);
}

void Remote::refuse(const Exchange& reply) const
{
    const int status = reply.status();
    const QString code = reply.header("X-Error-Code");
    const QString host = m_endpoint.host();

    if (reply.header("X-Error-Message").startsWith("Invalid credentials"))
        throw Error(lab::tr("%1 didn’t accept the access token; set HF_TOKEN to a new one").arg(host));
    if (code == "GatedRepo") {
        throw Error(
            lab::tr("this model is gated; accept its terms on its page at %1, and set HF_TOKEN to that account’s "
                    "access token")
                .arg(host));
    }
    if (code == "RevisionNotFound")
        throw Error(lab::tr("there is no revision %1; check it, or leave it out").arg(inQuotes(m_revision)));
    if (code == "RepoNotFound" || status == 401)
        throw Error(lab::tr("%1 has no such model; check the name, or set HF_TOKEN if the model is private").arg(host));
    if (status == 403)
        throw Error(
            lab::tr("access was refused (HTTP 403); check HF_TOKEN, and whether the network blocks %1").arg(host));
    if (status == 429)
        throw Setback(lab::tr("%1 has had too many requests; try again later, or set HF_TOKEN").arg(host),
                      waitAskedBy(reply));

    const QString message = lab::tr("%1 answered with HTTP %2; try again later").arg(host, num(status));
    if (status == 408 || status == 500 || (status >= 502 && status <= 504))
        throw Setback(message, waitAskedBy(reply));
    throw Error(message);
}

std::chrono::milliseconds Remote::backOff(const Setback& setback, int failures) const
{
    if (failures > m_timeouts.retries || setback.seconds > longestWait)
        throw Error(setback.message());
    const qint64 seconds = setback.seconds > 0 ? setback.seconds : 1 << std::min(failures - 1, 3);
    m_report(lab::tr("Trying again in %1 s").arg(seconds), 0);
    return seconds * m_timeouts.second;
}

} // namespace lab::hub
