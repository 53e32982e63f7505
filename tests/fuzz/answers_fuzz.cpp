// Any bytes are answers that can be saved and judged, or are refused.
#include "core/models/prepare.h"
#include "core/teaching/answers.h"
#include "core/teaching/assignment.h"
#include "core/teaching/checking.h"
#include "core/teaching/lesson_file.h"
#include "tests/fuzz/harness.h"
#include "tests/support/week_three.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    static const Lesson lesson = parseLesson(weekThree(true));
    accepts([&] {
        const Answers answers = parseAnswers(bytesOf(data, size));
        require(parseAnswers(answersText(answers)) == answers, "they survive saving");
        checkAnswersFit(answers, lesson);
        const Lesson own = forStudent(lesson, answers.student);
        for (const auto& [index, response] : answers.responses) {
            const Step& step = own.steps[index];
            if (const Question question = step.question.value_or(Question()); question.numbers() > 0)
                judge(Trace::evaluate(prepare(step.scene)), question.cells, response.last.typed);
        }
    });
    return 0;
}
