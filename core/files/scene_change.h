// A change of a scene, written as some keys of a scene file.
#pragma once

#include "core/files/scene_file.h"

namespace lab {

/// Edits are added to the scene's own. In "settings", "matrices" and "view" only the keys that are named change.
QJsonObject laidOver(QJsonObject scene, const QJsonObject& change);

/// The same, but that a window which the scene has already is resized.
Scene withChange(const Scene& scene, const QJsonObject& change);

/// What leads from one scene to the other. The view counts only if nothing else differs, since it follows every click.
/// Throws an Error if nothing differs, or if no change can say it.
QJsonObject changeBetween(const Scene& before, const Scene& after);

} // namespace lab
