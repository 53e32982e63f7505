// A student's answers to an assignment. They are kept with every keystroke, so that they outlast the window.
#pragma once

#include "core/teaching/answers.h"

namespace lab {

class AssignmentWork {
public:
    /// With an empty `keptUnder`, nothing is kept.
    AssignmentWork(const Lesson& lesson, const QString& student, const QString& keptUnder);

    const QString& student() const { return m_answers.student; }
    /// With what was kept earlier, or in another window or tab.
    Answers answers() const;
    Attempt lastAttempt(int step) const { return answers().responses[step].last; }
    int answered() const;

    void record(int step, const Attempt& attempt, bool wrong = false);

private:
    Answers m_answers; ///< those given here, which hold even if the settings can't be written
    QString m_setting;
};

} // namespace lab
