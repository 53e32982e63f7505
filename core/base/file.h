// Reading a whole file, and replacing one so that a failure leaves the old file whole.
#pragma once

#include <QByteArray>
#include <QString>

namespace lab {

/// Both throw an Error with the cause; the caller names the file.
QByteArray readFile(const QString& path, qint64 mostBytes);
void writeFile(const QString& path, const QByteArray& bytes);

/// UTF-8, or what a byte-order mark says. Throws an Error for anything else.
QString decodeText(const QByteArray& bytes);

} // namespace lab
