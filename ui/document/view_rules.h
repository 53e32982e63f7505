// Which pages a scene has, and which matrices a view of it needs.
#pragma once

#include "core/explanation/sheet.h"

namespace lab {

Arithmetic arithmeticOf(const Scene& scene, const View& view);

/// The matrices that the window needs for a view.
std::vector<MatrixId> wantedFor(const Plan& plan, const View& view);

/// A view whose head, page and selection exist in this plan.
View fitted(const Plan& plan, View view);
bool hasPage(const Plan& plan, Page page);
/// Whether the embedding table is short enough to show, as a real model's is not.
bool showsWholeTable(const Plan& plan);
/// The head itself, or for cross-attention the decoder's head beside it.
HeadId selfAttending(HeadId head);

/// A matrix after its operands, without the tables that have a row for every word or position.
std::vector<MatrixId> shownToMake(const Plan& plan, const MatrixId& id);

/// The input itself, for a matrix that is an unedited copy of it.
MatrixId throughCopy(const Plan& plan, const MatrixId& id);

} // namespace lab
