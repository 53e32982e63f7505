// What a student is asked at the two ends of an assignment.
#pragma once

#include "ui/teaching/lesson_player.h"

namespace lab {

/// `then` isn't called if the student cancels.
void askForStudent(QWidget* window, const Lesson& lesson, const std::function<void(const QString& name)>& then);

/// Saves the answers to the open assignment as a file. It asks first if some are missing.
void handIn(QWidget* window, const LessonPlayer& player, Messages& messages);

} // namespace lab
