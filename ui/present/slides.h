// The order in which the stages of a scene are presented, one at a time.
#pragma once

#include "ui/document/view_state.h"

namespace lab {

/// The stages that have a slide, for the head in view.
QList<Stage> slidesOf(const Plan& plan, const HeadId& head);

/// Shows a stage's slide, and selects the row in focus in it.
void showSlide(ViewState& view, Stage stage);

} // namespace lab
