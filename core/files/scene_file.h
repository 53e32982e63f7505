// Scene files (.attn): JSON, format 1.
#pragma once

#include "core/files/scene_reader.h"
#include "core/files/scene_writer.h"

namespace lab {

Scene parseScene(const QByteArray& bytes);
/// From a file or a link.
Scene loadScene(const QString& path);

/// A scene that was read from the file at `path`, with its models' folders counted from there.
Scene foundFrom(Scene scene, const QString& path);
/// The reverse: a folder near the file becomes a relative path, so that the two can be handed on together.
Scene keptIn(Scene scene, const QString& path);
/// A model's folder as an absolute path, counted from `base`. Any other model stays as it is.
QString resolvedModel(const QString& model, const QString& base);

/// Atomic: a failure leaves the old file as it was.
void saveScene(const Scene& scene, const QString& path);

} // namespace lab
