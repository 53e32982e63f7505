#include "core/base/file.h"

#include "core/base/error.h"

#include <QDir>
#include <QFile>
#include <QSaveFile>
#include <QStringDecoder>

namespace lab {

QByteArray readFile(const QString& path, qint64 mostBytes)
{
    const auto tooLarge = [&] { return Error(tr("the file is past the limit of %1 MB").arg(mostBytes >> 20)); };
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(tr("can’t be read: %1").arg(file.errorString()));
    if (file.size() > mostBytes)
        throw tooLarge();
    QByteArray bytes = file.size() > 0 ? file.readAll() : file.read(mostBytes + 1); // a pipe has no size
    if (bytes.size() > mostBytes)
        throw tooLarge();
    return bytes;
}

void writeFile(const QString& path, const QByteArray& bytes)
{
    writeInPieces(path, [&](const WritePiece& write) { write(bytes); });
}

void writeInPieces(const QString& path, const std::function<void(const WritePiece&)>& writeAll)
{
    QSaveFile file(path);
    const auto require = [&](bool good) {
        if (!good)
            throw Error(tr("can’t be saved: %1").arg(file.errorString()));
    };
    // Unbuffered, since Qt 6.4's commit overlooks a failure of its last write. On a full disk a write falls short, and
    // the next one says why.
    require(file.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
    writeAll([&](const QByteArray& bytes) {
        for (qint64 done = 0, count = 0; done < bytes.size(); done += count) {
            count = file.write(bytes.constData() + done, bytes.size() - done);
            require(count > 0);
        }
    });
    require(file.commit());
}

void saveFile(const QString& path, const QByteArray& bytes)
{
    within(QDir::toNativeSeparators(path), [&] { writeFile(path, bytes); });
}

QString decodeText(const QByteArray& bytes)
{
    QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8));
    QString text = decode(bytes);
    if (decode.hasError())
        throw Error(tr("the text is not in UTF-8; save it again as UTF-8"));
    return text;
}

} // namespace lab
