// Endless seeded problems with friendly numbers, in which each known mistake gives an answer of its own.
#pragma once

#include "core/scene/scene.h"

namespace lab {

struct Problem {
    Scene scene;  ///< given numbers, with one query
    QString text; ///< what is given and what is wanted, in a sentence or two
};

Problem practiceProblem(int seed);

} // namespace lab
