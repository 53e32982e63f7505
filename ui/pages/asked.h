// Remembers what a page last started side work for, so that a repaint doesn't start it again.
#pragma once

#include "core/engine/trace.h"

namespace lab {

template <class Question>
class Asked {
public:
    /// Whether this is another question than the last one, or one about other numbers.
    bool isNew(const Trace::Part& numbers, const Question& question)
    {
        const bool other = m_numbers.lock() != numbers || m_question != question;
        m_numbers = numbers;
        m_question = question;
        return other;
    }

private:
    std::weak_ptr<const Record> m_numbers;
    Question m_question{};
};

} // namespace lab
