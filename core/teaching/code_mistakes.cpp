#include "core/teaching/code_mistakes.h"

#include "core/base/text.h"

namespace lab {
namespace {

using enum Stage;

/// Only square weights can be transposed without an error: each head's own, or else those of all heads side by side.
/// Empty if neither are square.
QList<Edit> transposing(const Trace& trace, const MatrixId& id)
{
    const Architecture& model = trace.plan().architecture();
    const Entry entry = trace.plan().catalog.at(id);
    const Index size = entry.cols.size;
    const Matrix all = trace.weights().ofAllHeads(id);
    QList<Edit> edits;
    for (int slot = 0; slot < model.slotsOf(id.stage) && (all.rows() == size || all.rows() == all.cols()); ++slot) {
        const Matrix part
            = all.rows() == size ? all.middleCols(slot * size, size) : Matrix(all.middleRows(slot * size, size));
        edits << Edit::ofBlock({model.inSlot(id, slot)}, part.transpose().cast<double>());
    }
    return edits;
}

} // namespace

std::vector<CodeMistake> codeMistakesFor(const Trace& trace, const MatrixId& id)
{
    std::vector<CodeMistake> mistakes;
    if (id.scope() < Scope::Layer)
        return mistakes;
    const auto addTransposed = [&](const QList<Edit>& edits, const QStringList& names) {
        mistakes.push_back({edits,
                            tr("Your numbers are those of transposed weights (%1). nn.Linear stores them out × in "
                               "and computes x · Wᵀ, while here they are in × out.")
                                .arg(names.join(", "))});
    };
    QList<Edit> together;
    QStringList names;
    for (const Stage stage : {Wq, Wk, Wv, Wo}) {
        const bool matters = trace.plan().catalog.has(id.place[stage]) && stage < id.stage
            && (stage != Wv || id.stage == V || id.stage >= Output);
        if (const QList<Edit> edits = matters ? transposing(trace, id.place[stage]) : QList<Edit>(); !edits.isEmpty()) {
            addTransposed(edits, {titleOf(stage)});
            together += edits;
            names << titleOf(stage);
            if (names.size() > 1)
                addTransposed(together, names);
        }
    }
    if (id.stage >= Dots) // code may write −inf into the dots or the scores
        mistakes.push_back(
            {{Edit{.at = {Mask, {id.place.stack, id.place.layer, every}}, .pattern = Pattern::Invert}},
             tr("Your numbers are those of an inverted mask. True allows a cell in scaled_dot_product_attention, but "
                "blocks it in nn.MultiheadAttention and masked_fill.")});
    return mistakes;
}

} // namespace lab
