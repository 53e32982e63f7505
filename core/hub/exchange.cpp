#include "core/hub/exchange.h"

#include "core/hub/environment.h"

#include <QDeadlineTimer>
#include <QDir>
#include <QHostAddress>
#include <QNetworkProxy>

namespace lab::hub {
namespace {

bool skipsProxy(const QUrl& url)
{
    const QString host = url.host();
    return std::ranges::any_of(setting({"no_proxy", "NO_PROXY"}).toLower().split(u','), [&](QString entry) {
        entry = entry.trimmed();
        if (entry == "*")
            return true;
        if (entry.contains(u'/'))
            return QHostAddress(host).isInSubnet(QHostAddress::parseSubnet(entry));
        while (entry.startsWith(u'.') || entry.startsWith(u'*'))
            entry.remove(0, 1);
        return entry == host || entry == host + u':' + num(url.port()) || host.endsWith(u'.' + entry);
    });
}

/// Qt reads the proxy variables on some systems only, so they are read here; without them, the system decides.
QNetworkProxy proxyFor(const QUrl& url)
{
    const QString text = url.scheme() == "https" ? setting({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"})
                                                 : setting({"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"});
    if (text.isEmpty())
        return {QNetworkProxy::DefaultProxy};
    if (skipsProxy(url))
        return {QNetworkProxy::NoProxy};

    const QUrl proxy(text.contains("://") ? text : "http://" + text);
    const bool socks = proxy.scheme().startsWith("socks5");
    if (proxy.host().isEmpty() || (!socks && proxy.scheme() != "http"))
        throw Error(lab::tr("the proxy setting can’t be used; HTTPS_PROXY should look like http://HOST:PORT"));
    return {socks ? QNetworkProxy::Socks5Proxy : QNetworkProxy::HttpProxy, proxy.host(),
            static_cast<quint16>(proxy.port(socks ? 1080 : 80)), proxy.userName(), proxy.password()};
}

} // namespace

QSslConfiguration sslSettings()
{
    QSslConfiguration settings = QSslConfiguration::defaultConfiguration();
    const bool oneFile = !setting({"SSL_CERT_FILE"}).isEmpty();
    const char* variable = oneFile ? "SSL_CERT_FILE" : "SSL_CERT_DIR";
    const QString place = setting({variable});
    if (place.isEmpty())
        return settings;

    QFileInfoList files{QFileInfo(place)};
    for (const QString& folder : oneFile ? QStringList() : place.split(QDir::listSeparator(), Qt::SkipEmptyParts))
        files += QDir(folder).entryInfoList(QDir::Files);
    QList<QSslCertificate> roots;
    for (const QFileInfo& info : files) {
        if (QFile file(info.filePath()); info.isFile() && file.open(QIODevice::ReadOnly))
            roots += QSslCertificate::fromDevice(&file);
    }
    if (roots.isEmpty())
        throw Error(lab::tr("%1 names %2, where there are no PEM certificates; correct it, or unset it")
                        .arg(variable, inQuotes(place)));
    settings.setCaCertificates(roots);
    return settings;
}

Exchange::Exchange(QNetworkAccessManager& network, Method method, QNetworkRequest request,
                   std::chrono::milliseconds silence)
    : m_silence(silence)
{
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false); // one file at a time gains nothing from it
    request.setRawHeader("Accept-Encoding", "identity");                 // sizes and ranges are of the file itself
    request.setRawHeader("User-Agent", "attention-lab");
    network.setProxy(proxyFor(request.url()));
    m_reply.reset(method == Method::Head ? network.head(request) : network.get(request));
    m_reply->setReadBufferSize(4 << 20);
}

Async<> Exchange::waitForHeaders()
{
    co_await waitUntil([](const Exchange& self) { return self.status() != 0; });
    if (status() == 0 || m_reply->error() == QNetworkReply::ProxyAuthenticationRequiredError)
        fail();
}

Async<QByteArray> Exchange::read()
{
    co_await waitUntil([](const Exchange& self) { return self.m_reply->bytesAvailable() > 0; });
    if (m_reply->bytesAvailable() == 0 && m_reply->error() != QNetworkReply::NoError)
        fail();
    co_return m_reply->readAll();
}

Async<> Exchange::waitUntil(bool (*ready)(const Exchange&))
{
    const QDeadlineTimer deadline(m_silence);
    while (!ready(*this) && !m_reply->isFinished()) {
        if (deadline.hasExpired())
            throw Setback(lab::tr("%1 isn’t answering; check the connection and try again").arg(m_reply->url().host()));
        Pause pause(std::chrono::milliseconds(deadline.remainingTime()));
        pause.endOn(m_reply.get(), &QNetworkReply::metaDataChanged);
        pause.endOn(m_reply.get(), &QNetworkReply::readyRead);
        pause.endOn(m_reply.get(), &QNetworkReply::finished);
        co_await pause;
    }
}

void Exchange::fail() const
{
    // Qt's own texts can hold the whole address, whose query may be a signature.
    const QString host = m_reply->url().host();
    switch (m_reply->error()) {
    case QNetworkReply::HostNotFoundError:
    case QNetworkReply::ConnectionRefusedError:
        if (m_reply->manager()->proxy().hostName().isEmpty() || m_reply->url().scheme() == "https")
            throw Unreachable(lab::tr("can’t reach %1; check the connection, or open a model from a folder").arg(host));
        [[fallthrough]]; // plain HTTP connects to the proxy as if it were the server
    case QNetworkReply::ProxyNotFoundError:
    case QNetworkReply::ProxyConnectionRefusedError:
        throw Unreachable(lab::tr("can’t reach the proxy; check HTTPS_PROXY or the system’s proxy settings"));
    case QNetworkReply::ProxyAuthenticationRequiredError:
        throw Error(lab::tr("the proxy wants a password; set HTTPS_PROXY to http://USER:PASSWORD@HOST:PORT"));
    case QNetworkReply::SslHandshakeFailedError:
        throw Error(lab::tr("no secure connection to %1 could be made; check the computer’s clock and its "
                            "certificates, or set SSL_CERT_FILE to those of your network")
                        .arg(host));
    default:
        throw Setback(lab::tr("the connection to %1 was lost; try again to go on from where it stopped").arg(host));
    }
}

} // namespace lab::hub
