// Plays lessons through the real widgets, as a learner would.
#pragma once

#include "tests/support/driver.h"
#include "ui/teaching/teaching.h"

namespace lab::test {

class Student : public Driver {
public:
    Student() : Driver({}, {1280, 720}) {}

    LessonPlayer& player() { return window().teaching().player(); }
    void open(const QString& path, int step = 0);
    /// Types into the answer's fields, and presses Check.
    void answer(const QStringList& numbers);
    /// Every text that the window shows, or would show in a tooltip of a cell.
    QString everythingOnScreen();

    /// Does the open step, wrongly first where it can. Throws an Error at anything that is amiss.
    void playStep();
    /// Plays the open lesson to its last step, and returns the number of steps that asked something.
    int playToTheEnd();

private:
    void playNumbers();
    void playChoices();
    void playTask();
    QStringList rightAnswers();
};

inline const QString gpt2Lesson = ":/lessons/inside-gpt-2.lesson";

} // namespace lab::test
