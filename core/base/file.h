// Reading a whole file, and replacing one so that a failure leaves the old file whole.
#pragma once

#include <QByteArray>
#include <QString>
#include <functional>

namespace lab {

/// Both throw an Error with the cause; the caller names the file.
QByteArray readFile(const QString& path, qint64 mostBytes);
void writeFile(const QString& path, const QByteArray& bytes);
/// The same a piece at a time, for what is too large to be held whole.
using WritePiece = std::function<void(const QByteArray&)>;
void writeInPieces(const QString& path, const std::function<void(const WritePiece&)>& writeAll);
/// As `writeFile`, but its error names the file.
void saveFile(const QString& path, const QByteArray& bytes);

/// UTF-8, or what a byte-order mark says. Throws an Error for anything else.
QString decodeText(const QByteArray& bytes);

} // namespace lab
