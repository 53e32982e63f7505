// Reads a scene from JSON. These check its form, and throw an Error that says what is wrong and where. Whether the
// scene fits its model is for `prepare` to say.
#pragma once

#include "core/base/json.h"
#include "core/scene/scene.h"

namespace lab {

/// From the root of a file or a link.
Scene readWholeScene(const JsonValue& root);
/// A scene inside another file, where it needs no "format".
Scene readScene(const JsonValue& root);
/// {"at": "shares", "row": 0, "col": 2}
Cell readCell(const JsonValue& value);

/// Refuses any key, however deep, whose value is null: it would pass for one that was left out.
void refuseNulls(const JsonValue& value);
/// Refuses more than a scene may hold.
void checkCountOf(const QList<TextPair>& pairs);

} // namespace lab
