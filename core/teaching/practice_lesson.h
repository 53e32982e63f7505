// A practice problem as the steps of a lesson.
#pragma once

#include "core/teaching/lesson.h"
#include "core/teaching/practice.h"

namespace lab {

Lesson practiceLesson(int seed, Practice practice = Practice::Attention);
/// That many problems in one assignment, with other numbers for each student.
Lesson practiceAssignment(const QString& title, int count, Practice practice);

} // namespace lab
