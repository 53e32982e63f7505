// The kinds of file that people who work with models take for a table, a scene or a list of tokens.
#pragma once

#include <QString>

namespace lab {

enum class FileKind : std::uint8_t { Other, Npy, Npz, Safetensors, Pickle, Gguf, Workbook, Archive };

/// By the bytes that it starts with.
FileKind kindOfFile(QByteArrayView bytes);

/// Throws an Error that names the file's kind, and says that it isn't `wanted`, unless that kind is Other.
void checkIsText(QByteArrayView bytes, const QString& wanted);

} // namespace lab
