// Writes a scene as JSON, less what is at its default.
#pragma once

#include "core/base/json.h"
#include "core/scene/scene.h"

namespace lab {

QByteArray sceneText(const Scene& scene);

QJsonObject toJson(const Cell& cell);
/// These have the keys too that a file leaves out. What is unset is null.
QJsonObject toJson(const Settings& settings);
QJsonObject everyKeyOfView(const Scene& scene);

/// The members of `now` that are set, and that `before` hasn't the like of.
QJsonObject changedKeys(QJsonObject now, const QJsonObject& before);

} // namespace lab
