// Prints freshly trained classroom weights, in the form of resources/classroom/weights.json.
#include "tests/support/classroom_trainer.h"

#include <cstdio>

int main()
{
    return std::fputs(lab::weightsText(lab::trainClassroom(0)).constData(), stdout) < 0 ? 1 : 0;
}
