// An assignment as one student gets it. Grading draws the numbers again, so the way of drawing them is part of the
// lesson format.
#pragma once

#include "core/teaching/lesson.h"

namespace lab {

/// Trimmed, case-folded and in NFC: names with one key are one student.
QString studentKey(const QString& name);

/// Steps with the same given numbers keep having the same. A step with choices or a task keeps its own, since what is
/// right there was written for them.
Lesson forStudent(Lesson lesson, const QString& name);

/// Whether two scenes have the same numbers, in whichever view.
bool haveSameNumbers(Scene one, const Scene& other);

} // namespace lab
