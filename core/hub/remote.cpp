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

std::optional<qint64> sizeIn(const QString& header)
{
    bool ok = false;
    const qint64 size = header.toLongLong(&ok);
    return ok && size >= 0 && size <= (1LL << 44) ? std::optional(size) : std::nullopt;
}

QString originOf(const QUrl& url)
{
    return url.scheme() + "://" + url.host() + u':' + num(url.port(url.scheme() == "https" ? 443 : 80));
}

RemoteFile describedBy(const Exchange& reply, const QString& name)
{
    // A redirect's own ETag and length are those of its little page, not the file's.
    const auto linked = [&](const char* header, const char* plain) {
        return reply.header(header).isEmpty() && !reply.isRedirect() ? reply.header(plain) : reply.header(header);
    };
    QString etag = linked("X-Linked-Etag", "ETag");
    if (etag.startsWith("W/"))
        etag.remove(0, 2);
    etag.remove(u'"');
    const QString size = linked("X-Linked-Size", "Content-Length");
    const QString commit = reply.header("X-Repo-Commit");

    if (!isCommit(commit) || !isEtag(etag) || (!size.isEmpty() && !sizeIn(size))) {
        throw Error(
            lab::tr("the reply for %1 has no valid commit, checksum or size; check HF_ENDPOINT, and whether the "
                    "network wants you to sign in")
                .arg(name));
    }
    return {name, commit, etag, sizeIn(size)};
}

} // namespace

Remote::Remote(QString name, QString revision, Timeouts timeouts, Progress report)
    : m_name(std::move(name))
    , m_revision(std::move(revision))
    , m_timeouts(timeouts)
    , m_report(std::move(report))
    , m_endpoint(endpoint())
    , m_hubs{originOf(m_endpoint)}
    , m_token(accessToken())
{
}

Async<Lookup> Remote::find(QString file)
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

Async<> Remote::fetch(RemoteFile& file, Sink& sink)
{
    // Only passing the furthest point is progress, or a server that ignores ranges and then fails would never end.
    qint64 furthest = sink.size();
    int failures = 0;
    while (sink.size() != file.size) {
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

Async<Lookup> Remote::findOnce(QString file)
{
    const Exchange reply = co_await request(Method::Head, file, 0);
    const QString code = reply.header("X-Error-Code");
    if (code == "EntryNotFound")
        co_return Lookup{.absentFrom = reply.header("X-Repo-Commit")};
    if (code.isEmpty() && reply.status() == 404)
        co_return Lookup();
    if (reply.status() != 200 && !reply.isRedirect())
        refuse(reply);

    const RemoteFile found = describedBy(reply, file);
    if (isCommit(m_revision) && found.commit != m_revision)
        throw Error(
            lab::tr("the server offered %1 from another commit than %2; check HF_ENDPOINT").arg(file, m_revision));
    m_revision = found.commit;
    co_return Lookup{found};
}

Async<> Remote::fetchOnce(RemoteFile& file, Sink& sink)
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

    if (!file.size)
        file.size = sizeIn(reply.status() == 200 ? reply.header("Content-Length")
                                                 : reply.header("Content-Range").section(u'/', 1));
    while (sink.size() != file.size) {
        const QByteArray bytes = co_await reply.read();
        if (bytes.isEmpty() && !file.size)
            file.size = sink.size();
        else if (bytes.isEmpty())
            throw Setback(lab::tr("%1 ended early; try again to go on from where it stopped").arg(file.name));
        if (file.size && sink.size() + bytes.size() > *file.size) {
            sink.clear();
            throw Error(lab::tr("%1 is longer than the server said; try again later").arg(file.name));
        }
        sink.append(bytes);
    }
}

/// The hub refuses a stale token even for a public model, which needs none.
Async<Exchange> Remote::request(Method method, QString file, qint64 from)
{
    Exchange reply = co_await followRedirects(method, file, from);
    if (reply.status() != 401 || m_token.isEmpty())
        co_return reply;
    m_token.clear();
    m_tokenRefused = true;
    co_return co_await followRedirects(method, file, from);
}

/// Each attempt starts from the hub's own address, because the signed ones that it redirects to expire.
Async<Exchange> Remote::followRedirects(Method method, QString file, qint64 from)
{
    QUrl url = QUrl::fromEncoded(m_endpoint.toEncoded() + '/' + m_name.toUtf8() + "/resolve/"
                                 + QUrl::toPercentEncoding(m_revision) + '/' + QUrl::toPercentEncoding(file, "/"));
    for (int hop = 0; hop <= mostRedirects; ++hop) {
        QNetworkRequest request(url);
        if (!m_token.isEmpty() && isHub(url))
            request.setRawHeader("Authorization", "Bearer " + m_token);
        if (from > 0)
            request.setRawHeader("Range", "bytes=" + QByteArray::number(from) + '-');
        if (url.scheme() == "https")
            request.setSslConfiguration(m_ssl ? *m_ssl : m_ssl.emplace(sslSettings()));
        Exchange reply(m_network, method, request, m_timeouts.silence);
        co_await reply.waitForHeaders();
        m_answered = true;
        if (!reply.isRedirect())
            co_return reply;

        const QUrl next = url.resolved(QUrl(reply.header("Location")));
        if (method == Method::Head && !isHub(next) && !reply.header("X-Linked-Etag").isEmpty())
            co_return reply; // the storage server knows neither the commit nor this etag
        if (next.scheme() != "https" && next.scheme() != url.scheme())
            throw Error(lab::tr("%1 redirected to an address that isn’t secure; try another network").arg(url.host()));
        // A mirror may send a question on to the hub, or to another of its own ports.
        const QStringList trusted{m_endpoint.host(), "huggingface.co", "hf.co", "hub-ci.huggingface.co"};
        const bool secure = next.scheme() == "https" || next.host() == m_endpoint.host();
        if (method == Method::Head && isHub(url) && !isHub(next) && trusted.contains(next.host()) && secure)
            m_hubs << originOf(next);
        url = next;
    }
    throw Error(lab::tr("%1 redirects without end; check HF_ENDPOINT and the proxy").arg(m_endpoint.host()));
}

bool Remote::isHub(const QUrl& url) const
{
    return m_hubs.contains(originOf(url));
}

QString Remote::noticeOnToken() const
{
    if (!m_tokenRefused)
        return {};
    return lab::tr("%1 didn’t accept the access token, so the model was fetched without it. Set HF_TOKEN to a new one, "
                   "or log out.")
        .arg(m_endpoint.host());
}

void Remote::refuse(const Exchange& reply) const
{
    const int status = reply.status();
    const QString code = reply.header("X-Error-Code");
    const QString host = m_endpoint.host();

    if (reply.header("X-Error-Message").startsWith("Invalid credentials")
        || (m_tokenRefused && (status == 401 || status == 403)))
        throw Error(lab::tr("%1 didn’t accept the access token, and offers no such model without one; check the name, "
                            "and set HF_TOKEN to a new token")
                        .arg(host));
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
