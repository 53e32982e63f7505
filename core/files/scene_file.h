// Scene files (.attn): JSON, format 1.
#pragma once

#include "core/base/json.h"
#include "core/scene/scene.h"

namespace lab {

/// These check the file's form and throw an Error that says what is wrong and where. Whether the scene fits its model
/// is for `prepare` to say.
Scene parseScene(const QByteArray& bytes);
/// From a file or a link.
Scene loadScene(const QString& path);

/// A scene inside another file, where it needs no "format".
Scene readScene(const JsonValue& root);
/// Throws an Error that names any key, however deep, whose value is null: it would pass for one that was left out.
void refuseNulls(const JsonValue& value);

/// {"at": "shares", "row": 0, "col": 2}
Cell readCell(const JsonValue& value);
QJsonObject toJson(const Cell& cell);
/// These have the keys too that a file leaves out. What is unset is null.
QJsonObject toJson(const Settings& settings);
QJsonObject everyKeyOfView(const Scene& scene);

/// A scene that was read from the file at `path`, with its models' folders counted from there.
Scene foundFrom(Scene scene, const QString& path);
/// The reverse: a folder near the file becomes a relative path, so that the two can be handed on together.
Scene keptIn(Scene scene, const QString& path);
/// A model's folder as an absolute path, counted from `base`. Any other model stays as it is.
QString resolvedModel(const QString& model, const QString& base);

QByteArray sceneText(const Scene& scene);
/// Atomic: a failure leaves the old file as it was.
void saveScene(const Scene& scene, const QString& path);

} // namespace lab
