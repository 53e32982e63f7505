// Grades what a class has handed in. The right answers are worked out anew, from the lesson alone.
#pragma once

#include "core/teaching/handed_in.h"

namespace lab {

struct Mark {
    enum Kind : std::uint8_t { Unanswered, Wrong, Right };
    Kind kind = Unanswered; ///< of the last attempt
    QStringList mistakes;   ///< the named ones, and wrong choices, of any attempt
};

struct StudentGrade {
    QString name;
    QString file;
    std::vector<Mark> marks; ///< one for each question
    QString note;

    int score() const { return static_cast<int>(std::ranges::count(marks, Mark::Right, &Mark::kind)); }
};

/// How the class did on one question.
struct QuestionResult {
    int step = 0;
    QString title;
    int right = 0;
    int unanswered = 0;
    QList<std::pair<QString, int>> mistakes; ///< with how many students made each, the commonest first
};

struct Grades {
    std::vector<StudentGrade> students; ///< by name
    std::vector<QuestionResult> questions;
    QStringList problems; ///< a line for each file that wasn't graded, and for each student who appears twice
};

/// Of a student's several files, the one with the best score counts. Throws an Error if the lesson has no question, its
/// model is missing, or there is no such folder.
Grades gradeFolder(const Lesson& lesson, const QString& folder, const Job& job = {});

QByteArray gradesCsv(const Grades& grades);

} // namespace lab
