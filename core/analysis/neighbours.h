// The tokens whose embeddings point the most nearly the same way as one token's.
#pragma once

#include "core/engine/trace.h"

namespace lab {

struct Neighbour {
    int id = 0;
    double similarity = 0; ///< the cosine of the angle between the two embeddings
};
std::vector<Neighbour> nearestNeighbours(const Trace& trace, int id, int count, const Job& job = {});

} // namespace lab
