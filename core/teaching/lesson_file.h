// Lesson files (.lesson): JSON, format 1.
#pragma once

#include "core/teaching/lesson.h"

namespace lab {

/// These throw an Error that says what is wrong and where. A step on a pretrained model is checked against it only
/// when it is opened, since the model may have to be downloaded first.
Lesson parseLesson(const QByteArray& bytes);
/// From a file or a link.
Lesson loadLesson(const QString& path);

QByteArray lessonText(const Lesson& lesson);
/// Atomic: a failure leaves the old file as it was.
void saveLesson(const Lesson& lesson, const QString& path);

bool isLessonPath(const QString& path);
/// Throws an Error if any of its models is a folder.
void checkFitsInLink(const Lesson& lesson);

/// The scene with some keys of a scene file laid over it. Edits are added to its own, but for a window that it
/// has already, which is resized. In "settings", "matrices" and "view" only the keys that are named change.
Scene withChange(const Scene& scene, const QJsonObject& change);

} // namespace lab
