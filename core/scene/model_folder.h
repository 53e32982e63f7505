// Tells a model's folder from its name.
#pragma once

#include <QDir>

namespace lab {

/// A folder starts with "/", "./" or "../".
inline bool isFolder(const QString& model)
{
    return QDir::isAbsolutePath(model) || model.startsWith("./") || model.startsWith("../") || model == "."
        || model == "..";
}

} // namespace lab
