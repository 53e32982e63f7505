#include "tests/support/hub_server.h"

#include <QCryptographicHash>
#include <QNetworkProxy>
#include <QSslServer>
#include <QTcpSocket>

namespace lab::test {

QByteArray HubRequest::file() const
{
    const QByteArrayList parts = target.split('/');
    return parts.mid(parts.indexOf("resolve") + 2).join('/');
}

HubServer::HubServer(const QSslConfiguration& identity) : m_server(std::make_unique<QTcpServer>())
{
    if (!identity.localCertificate().isNull()) {
        auto secure = std::make_unique<QSslServer>();
        secure->setSslConfiguration(identity);
        m_server = std::move(secure);
    }
    m_server->setProxy(QNetworkProxy::NoProxy);
    if (!m_server->listen(QHostAddress::LocalHost))
        qFatal("can't listen on loopback");
    QObject::connect(m_server.get(), &QTcpServer::pendingConnectionAvailable, m_server.get(), [this] {
        while (QTcpSocket* socket = m_server->nextPendingConnection()) {
            QObject::connect(socket, &QTcpSocket::readyRead, socket, [this, socket] { serve(*socket); });
            QObject::connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        }
    });
}

QByteArray HubServer::address() const
{
    return (qobject_cast<QSslServer*>(m_server.get()) ? "https://127.0.0.1:" : "http://127.0.0.1:")
        + QByteArray::number(m_server->serverPort());
}

QByteArray HubServer::etag(const QByteArray& file) const
{
    const QByteArray bytes = files[file];
    if (file.endsWith(".safetensors"))
        return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex();
    const QByteArray blob = "blob " + QByteArray::number(bytes.size()) + '\0' + bytes;
    return QCryptographicHash::hash(blob, QCryptographicHash::Sha1).toHex();
}

QByteArrayList HubServer::ranges(const QByteArray& file) const
{
    QByteArrayList all;
    for (const HubRequest& request : requests) {
        if (request.gets(file))
            all << request.headers["range"];
    }
    return all;
}

HubReply HubServer::answer(const HubRequest& request) const
{
    if (!files.contains(request.file()))
        return {404, {{"X-Error-Code", "EntryNotFound"}, {"X-Repo-Commit", commit}}};

    HubReply reply{200, {{"X-Repo-Commit", commit}, {"ETag", '"' + etag(request.file()) + '"'}}, files[request.file()]};
    if (const QByteArray range = request.headers["range"]; !range.isEmpty()) {
        const qsizetype size = reply.body.size();
        const QByteArray from = range.mid(6).chopped(1); // of "bytes=N-"
        if (from.toLongLong() >= size)
            return {416};
        reply.status = 206;
        reply.headers["Content-Range"]
            = "bytes " + from + '-' + QByteArray::number(size - 1) + '/' + QByteArray::number(size);
        reply.body = reply.body.mid(from.toLongLong());
    }
    return reply;
}

void HubServer::serve(QTcpSocket& socket)
{
    if (!socket.peek(socket.bytesAvailable()).contains("\r\n\r\n"))
        return;
    const QByteArrayList lines = socket.readAll().trimmed().split('\n');
    HubRequest request{lines[0].split(' ').value(0), lines[0].split(' ').value(1)};
    for (const QByteArray& line : lines.mid(1))
        request.headers[line.left(line.indexOf(':')).toLower()] = line.mid(line.indexOf(':') + 1).trimmed();
    requests << request;

    HubReply reply = answer(request);
    if (tamper)
        tamper(request, reply);
    if (reply.hangs && reply.cutAfter < 0)
        return;

    if (reply.hasLength)
        reply.headers["Content-Length"] = QByteArray::number(reply.body.size());
    reply.headers["Connection"] = "close";
    socket.write("HTTP/1.1 " + QByteArray::number(reply.status) + " Status\r\n");
    for (const auto& [name, value] : reply.headers.asKeyValueRange())
        socket.write(name + ": " + value + "\r\n");
    socket.write("\r\n");
    if (request.method != "HEAD")
        socket.write(reply.cutAfter < 0 ? reply.body : reply.body.left(reply.cutAfter));
    if (!reply.hangs)
        socket.disconnectFromHost();
}

} // namespace lab::test
