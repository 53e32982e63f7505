// What a student hands in (.answers): JSON, format 1. It holds what was typed, and never a score.
#pragma once

#include "core/teaching/lesson.h"

namespace lab {

/// Numbers as they were typed, or else a choice.
struct Attempt {
    QStringList typed;
    std::optional<int> choice;

    bool isEmpty() const { return !choice && typed.join(QString()).trimmed().isEmpty(); }
    bool operator==(const Attempt&) const = default;
};

struct Response {
    static constexpr int mostEarlier = 20;

    Attempt last;
    QList<Attempt> earlier; ///< that were checked and wrong; they show the teacher which mistakes were made

    /// The last attempt has been found wrong.
    void keepAsWrong();
    bool operator==(const Response&) const = default;
};

struct Answers {
    QString lesson; ///< its title
    QString student;
    std::map<int, Response> responses; ///< by step

    bool operator==(const Answers&) const = default;
};

/// Keys that it doesn't know are passed over. Throws an Error that says what is wrong and where.
Answers parseAnswers(const QByteArray& bytes);
QByteArray answersText(const Answers& answers);

/// Throws an Error if they were given to another lesson, or to another version of this one.
void checkAnswersFit(const Answers& answers, const Lesson& lesson);

} // namespace lab
