// A stand-in for the Hugging Face hub on loopback, which can be told to misbehave.
#pragma once

#include <QMap>
#include <QSslConfiguration>
#include <QTcpServer>

#include <functional>

namespace lab::test {

using Headers = QMap<QByteArray, QByteArray>;

struct HubRequest {
    QByteArray method;
    QByteArray target; ///< a path, or a whole address if the server is used as a proxy
    Headers headers;   ///< names in lower case

    /// What follows "/resolve/REVISION/".
    QByteArray file() const;
    bool gets(const QByteArray& name) const { return method == "GET" && file() == name; }
};

struct HubReply {
    int status = 200;
    Headers headers;
    QByteArray body;
    qsizetype cutAfter = -1; ///< bytes of the body after which the connection closes
    bool hangs = false;      ///< it stays open instead; without a cut, nothing at all is sent
    bool hasLength = true;
};

/// Serves one repository under any name. It runs on the events of the thread that made it.
class HubServer {
public:
    /// With a certificate it speaks HTTPS.
    explicit HubServer(const QSslConfiguration& identity = {});

    QByteArray address() const;
    /// The checksum that the hub gives: SHA-256 for weights, and git's SHA-1 for the rest.
    QByteArray etag(const QByteArray& file) const;
    /// The Range header of each GET of a file, empty where there was none.
    QByteArrayList ranges(const QByteArray& file) const;
    /// What the real hub would answer.
    HubReply answer(const HubRequest& request) const;
    void close() { m_server->close(); }

    QByteArray commit = QByteArray(40, 'a');
    QMap<QByteArray, QByteArray> files;
    /// Can change each reply before it is sent.
    std::function<void(const HubRequest&, HubReply&)> tamper;
    QList<HubRequest> requests;

private:
    void serve(QTcpSocket& socket);

    std::unique_ptr<QTcpServer> m_server;
};

} // namespace lab::test
