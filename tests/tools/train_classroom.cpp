// Prints freshly trained classroom weights, in the form of resources/classroom/weights.json.
#include "core/training/classroom_trainer.h"

#include <cstdio>

int main()
{
    return std::fputs(lab::trainClassroom(0).toJson().constData(), stdout) < 0 ? 1 : 0;
}
