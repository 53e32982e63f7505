// What a step needs of its scene, what an open question hides, and when a task is done.
#pragma once

#include "core/explanation/sheet.h"
#include "core/teaching/lesson.h"

namespace lab {

/// Throws an Error if the step names a cell or a change that its scene can't have.
void checkStep(const Step& step, const Plan& plan);

/// Locks away the matrix that is asked for, those that hold the same numbers, and all that are made from them.
void lockAnswer(Veil& veil, const Plan& plan, const MatrixId& asked);

/// `sheet` is that of the learner's scene, and `view` what they look at.
bool isDone(const LessonTask& task, const Sheet& sheet, const View& view);

/// A practice problem as two steps: the shares first, and then the output.
Lesson practiceLesson(int seed);

} // namespace lab
