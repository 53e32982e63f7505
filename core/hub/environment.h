// The environment variables that Hugging Face's own tools obey, read afresh at each call.
#pragma once

#include <QString>
#include <QUrl>

#include <chrono>
#include <initializer_list>

namespace lab::hub {

using Variables = std::initializer_list<const char*>;

/// The first of these variables that isn't empty.
QString setting(Variables names);
/// The same as an absolute path, with ~ and variables expanded.
QString folderSetting(Variables names, const QString& absent);

QString homeFolder();
bool isOffline();
/// Without a trailing slash. Throws an Error unless it is a web address.
QUrl endpoint();
/// Empty if there is none. Throws an Error if it can't go in a header.
QByteArray accessToken();

/// How long a download waits for a server, and how often it tries again.
struct Timeouts {
    int retries = 5;                          ///< in a row, without progress
    std::chrono::milliseconds silence{10000}; ///< after which a connection counts as lost
    std::chrono::milliseconds second{1000};   ///< how long a second of back-off lasts; tests shorten it

    /// A slow mirror may need longer than usual, which HF_HUB_ETAG_TIMEOUT and HF_HUB_DOWNLOAD_TIMEOUT allow.
    static Timeouts fromEnvironment();
};

} // namespace lab::hub
