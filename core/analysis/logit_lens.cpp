#include "core/analysis/logit_lens.h"

#include "core/engine/transformer.h"

namespace lab {

Matrix logitLens(const Trace& trace, std::span<const LensPlace> places, const Job& job)
{
    const Plan& plan = trace.plan();
    const Stack stack = plan.predictingStack();
    const bool ofAll = plan.architecture().pooling == Pooling::Mean;
    const Steps step = Steps(plan, trace.parameters(), job, {{}}, Steps::Keep::NothingEditingOnlyWeights).at({stack});
    Matrix rows(places.size(), plan.architecture().width);
    std::map<int, MatrixPtr> results;
    for (Index row = 0; row < rows.rows(); ++row) {
        const auto [layer, token] = places[row];
        const MatrixId id = HeadId{stack, layer}[Stage::Result];
        MatrixPtr& result = results[layer];
        result = result ? result : trace.fetch(id, job).at(id);
        rows.row(row) = finalNorm(ofAll ? *result : Matrix(result->row(token)), step).colwise().mean();
    }
    return predict(rows, step);
}

} // namespace lab
