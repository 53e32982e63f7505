// The environment variables that Hugging Face's own tools obey, read afresh at each call.
#pragma once

#include <QString>
#include <QUrl>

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

} // namespace lab::hub
