// What the fuzzing harnesses share. A reader may refuse its input with an Error; any other failure is a find.
#pragma once

#include "core/base/error.h"

#include <QFile>
#include <QTemporaryDir>

namespace lab::test {

/// Runs `read`, and returns whether it accepted the input.
template <class Read>
bool accepts(const Read& read)
{
    try {
        read();
        return true;
    } catch (const Error&) {
        return false;
    }
}

inline QByteArray bytesOf(const std::uint8_t* data, std::size_t size)
{
    return {reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)};
}

inline void require(bool holds, const char* promise)
{
    if (!holds)
        qFatal("Broken: %s", promise);
}

/// For the readers that take a path.
inline QString savedAs(const QTemporaryDir& folder, const QString& name, const QByteArray& bytes)
{
    QFile file(folder.filePath(name));
    require(file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size(), "the input can be saved");
    return file.fileName();
}

} // namespace lab::test
