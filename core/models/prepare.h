// From a scene to a plan: finds its model, cuts its text into tokens and checks everything that it names.
#pragma once

#include "core/engine/plan.h"

namespace lab {

/// Reuses the model of `previous` where the scene has the same one. Throws an Error that names what is wrong.
PlanPtr prepare(const Scene& scene, const Plan* previous = nullptr);

/// Throws an Error if the view of a scene that was just read names a head, a matrix or a cell that isn't there, or
/// pins a scene that can't be. A pinned scene's pretrained model is checked only when it is shown.
void checkView(const Plan& plan);

/// One of a plan's notices; empty if the model knows every word.
QString noticeOnUnknownWords(const Model& model, const Tokens& tokens);

} // namespace lab
