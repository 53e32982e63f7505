// The way through a layer, and through the ends of the model, as boxes. It is read from the catalog's operands.
#pragma once

#include "core/base/job.h"
#include "core/engine/catalog.h"

namespace lab {

struct Box {
    enum Kind : std::uint8_t { Tokens, Input, Norm, Heads, Concat, Wo, Residual, FeedForward, Prediction };

    Kind kind = Input;
    MatrixId matrix;             ///< that stands for it: its result, or for heads their shares
    std::vector<MatrixId> steps; ///< every matrix that is made in it, in order
    int skipFrom = -1;           ///< of a residual: the box whose result goes around the others
    int readsFrom = -1;          ///< the box that it reads, where that isn't the one before it

    bool holds(const MatrixId& id) const { return std::ranges::find(steps, id) != steps.end(); }
};

/// A layer from its input to its result. A decoder's layer holds its cross-attention too.
std::vector<Box> boxesOfLayer(const Catalog& catalog, const HeadId& head);
/// What comes before the layers of a text: its tokens, and their input.
std::vector<Box> boxesBefore(const Catalog& catalog, Stack stack);
/// What comes after them: the final norm and the prediction, where the model has them.
std::vector<Box> boxesAfter(const Catalog& catalog, Stack stack);

/// Every matrix that can be opened from this head: those of its layer, of the model's ends, and of the next layer,
/// which reads its result.
std::vector<MatrixId> stepsAround(const Catalog& catalog, const HeadId& head);

/// The few heads that are shown side by side with this one.
Span headsBeside(const Catalog& catalog, const HeadId& head);
/// The matrix that a copy was made from; any other matrix itself.
MatrixId originalOf(const Catalog& catalog, MatrixId id);

} // namespace lab
