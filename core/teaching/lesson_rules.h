// What a step needs of its scene, what an open question hides, and when a task is done.
#pragma once

#include "core/explanation/sheet.h"
#include "core/teaching/lesson.h"

#include <set>

namespace lab {

/// Throws an Error if the step names a cell or a change that its scene can't have.
void checkStep(const Step& step, const Plan& plan);

/// What an open question hides: the matrix that is asked for, those that hold the same numbers, and all that are made
/// from them.
std::set<MatrixId> matricesThatTell(const Plan& plan, const MatrixId& asked);

/// A step as it is before it has been answered.
struct OpenStep {
    Scene scene;
    std::set<MatrixId> locked;
    bool locksQuantities = false;

    /// `plan` is that of the step's scene.
    static OpenStep of(const Step& step, const Plan& plan);
};

/// `shown` is the student's scene with its view, and `sheet` has its numbers. A task is never done on a scene that
/// can't take its change, such as one of another model.
bool isDone(const LessonTask& task, const Sheet& sheet, Scene shown);

/// For a page that works out numbers of its own, the question that asks for them.
std::optional<Question> questionOnPage(const Plan& plan, const View& view);

/// The pretrained models of a lesson that aren't on this computer.
QList<Scene> missingModels(const Lesson& lesson);

} // namespace lab
