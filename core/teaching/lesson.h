// A lesson is a plain value: steps, each with a scene, a short text, and something to do or to answer.
#pragma once

#include "core/teaching/quantities.h"

#include <QJsonObject>

namespace lab {

struct Choice {
    QString text;
    QString why; ///< shown once it is picked
    bool right = false;

    bool operator==(const Choice&) const = default;
};

/// Asks for numbers, which are cells of one matrix or quantities, or else for one of the choices.
struct Question {
    static constexpr int mostAnswers = 12;

    QString prompt;
    std::vector<Cell> cells;
    std::vector<Choice> choices;
    std::vector<Quantity> quantities;

    /// How many are to be typed.
    int numbers() const { return static_cast<int>(cells.size() + quantities.size()); }
    bool operator==(const Question&) const = default;
};

struct LessonTask {
    struct Bounds {
        Cell cell;
        double least = -std::numeric_limits<double>::infinity();
        double most = std::numeric_limits<double>::infinity();

        bool operator==(const Bounds&) const = default;
    };

    QString prompt;
    QJsonObject change;          ///< keys of a scene file: what "Show me" does
    std::optional<Bounds> until; ///< without it, the task is done when the scene has that change

    bool operator==(const LessonTask&) const = default;
};

struct Step {
    QString title;
    QString text;  ///< may name numbers in braces; see lesson_text.h
    QString after; ///< shown once the task is done or the question answered
    Scene scene;
    QStringList spotlight; ///< names of matrices and controls
    std::optional<LessonTask> task;
    std::optional<Question> question;
    QString notes; ///< the teacher's own, which are never projected and are in no link

    bool operator==(const Step&) const = default;
};

struct Assignment {
    bool vary = false; ///< each student gets other given numbers

    bool operator==(const Assignment&) const = default;
};

struct Lesson {
    QString title;
    std::vector<Step> steps;
    bool markdown = false;
    std::optional<Assignment> assignment;

    /// A title as it is compared, and as it seeds a student's numbers.
    static QString keyOf(const QString& title) { return title.trimmed().normalized(QString::NormalizationForm_C); }

    /// The indices of the steps that ask something.
    QList<int> questions() const
    {
        QList<int> indices;
        for (int index = 0; index < std::ssize(steps); ++index) {
            if (steps[index].question)
                indices << index;
        }
        return indices;
    }

    bool operator==(const Lesson&) const = default;
};

} // namespace lab
