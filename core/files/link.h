// Links, which hold a whole scene or lesson after their "#": URL#scene=DATA. They are a stored format.
#pragma once

#include "core/base/json.h"
#include "core/scene/scene.h"

namespace lab {

enum class LinkKind : std::uint8_t { Scene, Lesson };

/// Mail programs and course sites may cut a longer one.
constexpr qsizetype longestSafeLink = 8000;

/// What a link holds; nothing for a text that is no link, such as the path of a file.
std::optional<LinkKind> linkKindOf(const QString& text);
/// How messages name a file or a link.
QString sourceName(const QString& pathOrLink);

/// `base` is the address of a site, or empty for a link that only the program itself can open. Each throws an Error
/// that says why, if it can't be done.
QString makeLink(const QString& base, LinkKind kind, const JsonValue& json);
JsonValue jsonInLink(const QString& link);
/// The address as it goes into a link.
QString siteAddress(const QString& typed);

/// Throws an Error if a model is a folder, which would mean something else on another computer.
void checkFitsInLink(const Scene& scene);

} // namespace lab
