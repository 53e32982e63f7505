// A lesson that is read can be saved and read again.
#include "core/teaching/lesson_file.h"
#include "tests/fuzz/harness.h"

using namespace lab;
using namespace lab::test;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    accepts([&] {
        const Lesson lesson = parseLesson(bytesOf(data, size));
        require(accepts([&] { parseLesson(lessonText(lesson)); }), "what is saved opens again");
    });
    return 0;
}
