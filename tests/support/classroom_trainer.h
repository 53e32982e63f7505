// The seeded trainer that made the classroom model's bundled weights.
#pragma once

#include "core/models/classroom_weights.h"

namespace lab {

/// Trains the embeddings, Wq and Wk on the generated corpus, from the random start of that seed.
ClassroomWeights trainClassroom(int seed, int steps = 3000);

/// In the form of resources/classroom/weights.json.
QByteArray weightsText(const ClassroomWeights& weights);

} // namespace lab
