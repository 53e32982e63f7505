// A lesson that is being edited.
#pragma once

#include "core/teaching/lesson.h"
#include "ui/document/document.h"

namespace lab {

class LessonDocument : public Document {
public:
    /// Starts afresh, with no history.
    void open(const Lesson& lesson, const FileVersion& file = {}, State state = Saved)
    {
        m_lesson = lesson;
        restart(file, state);
    }

    const Lesson& lesson() const { return m_lesson; }

    /// One undo step.
    void apply(const QString& label, const std::function<void(Lesson&)>& adjust, int mergeKey = neverMerges)
    {
        Lesson after = m_lesson;
        adjust(after);
        push(label, m_lesson, after, mergeKey);
    }

private:
    Lesson m_lesson;
};

} // namespace lab
