// One HTTP request and its reply, as calls to await.
#pragma once

#include "core/base/error.h"
#include "core/hub/async.h"

#include <QNetworkAccessManager>
#include <QNetworkReply>

#include <QSslConfiguration>
#include <chrono>
#include <cstdint>
#include <memory>

namespace lab::hub {

/// A failure that may pass, so that the request is worth making again.
struct Setback : Error {
    explicit Setback(const QString& message, qint64 seconds = 0) : Error(message), seconds(seconds) {}

    qint64 seconds; ///< the wait that the server asked for, or 0
};

/// No connection could be made at all.
struct Unreachable : Setback {
    using Setback::Setback;
};

/// SSL_CERT_FILE, or else SSL_CERT_DIR, takes the place of the system's certificates. Throws an Error if it holds none.
QSslConfiguration sslSettings();

enum class Method : std::uint8_t { Head, Get };

class Exchange {
public:
    /// Sends the request. Doesn't follow redirects.
    Exchange(QNetworkAccessManager& network, Method method, QNetworkRequest request, std::chrono::milliseconds silence);

    /// Ends when the reply's headers have come, whatever its status.
    Async<> waitForHeaders();
    int status() const { return m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(); }
    QString header(const char* name) const { return QString::fromUtf8(m_reply->rawHeader(name)); }
    bool isRedirect() const { return status() / 100 == 3 && m_reply->hasRawHeader("Location"); }

    /// The next piece of the body; empty at its end.
    Async<QByteArray> read();

private:
    Async<> waitUntil(bool (*ready)(const Exchange&));
    [[noreturn]] void fail() const;

    std::unique_ptr<QNetworkReply> m_reply;
    std::chrono::milliseconds m_silence;
};

} // namespace lab::hub
