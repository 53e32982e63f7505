// The order in which the stages of a scene are presented, one at a time.
#pragma once

#include "ui/document/view_state.h"

class QWidget;

namespace lab {

class Stepper;
class Workspace;

/// The stages that have a slide, for the head in view.
QList<Stage> slidesOf(const Plan& plan, const HeadId& head);

/// Shows a stage's slide, and selects the row in focus in it.
void showSlide(ViewState& view, Stage stage);

/// That of the page in view, if it has one.
Stepper* stepperIn(const QWidget& shown);
/// The first matrix on screen that a click could reveal.
std::optional<MatrixId> nextHiddenMatrix(const Workspace& workspace, const QWidget& shown);

} // namespace lab
