// From a scene to a plan: finds its model, cuts its text into tokens and checks everything that it names.
#pragma once

#include "core/engine/plan.h"

namespace lab {

/// Reuses the model of `previous` where the scene has the same one. Throws an Error that names what is wrong.
PlanPtr prepare(const Scene& scene, const Plan* previous = nullptr);

} // namespace lab
