// Lesson files (.lesson): JSON, format 1.
#pragma once

#include "core/files/scene_change.h"
#include "core/teaching/lesson.h"

namespace lab {

/// These throw an Error that says what is wrong and where. A step on a pretrained model is checked against it only
/// when it is opened, since the model may have to be downloaded first.
Lesson parseLesson(const QByteArray& bytes);
/// From a file or a link.
Lesson loadLesson(const QString& path);

QByteArray lessonText(const Lesson& lesson);
/// A lesson's JSON as it goes into a link.
JsonValue withoutNotes(const JsonValue& lesson);
/// Atomic: a failure leaves the old file as it was.
void saveLesson(const Lesson& lesson, const QString& path);

bool isLessonPath(const QString& path);
/// Throws an Error if any of its models is a folder.
void checkFitsInLink(const Lesson& lesson);

/// The controls that a step can point at.
const QStringList& spotlightControls();

} // namespace lab
