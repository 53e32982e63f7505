#include "core/analysis/trials.h"

#include "core/editing/changes.h"

namespace lab {

Table unmeasuredTable(Index rows, Index cols)
{
    return Table::Constant(rows, cols, std::numeric_limits<double>::quiet_NaN());
}

void runTrials(const Trace& trace, std::span<const Trial> trials, const std::function<double(const Trace&)>& read,
               Table& results, const Job& job, const std::function<void()>& onBatch)
{
    constexpr int mostRows = 1024; // in all variants together, since each keeps its own q, k and v
    const Plan& plan = trace.plan();
    const int tokens = static_cast<int>(plan.first.size() + plan.second.size());
    const Blocks batches{static_cast<int>(trials.size()), std::max(mostRows / tokens, 1)};
    for (int index = 0; index < batches.count(); ++index) {
        job.check();
        const auto batch = trials.subspan(batches[index].first, batches[index].count);
        std::vector<PlanPtr> variants;
        for (const Trial& trial : batch)
            variants.push_back(withEdits(plan, trial.edits).plan);
        const std::vector<Trace> traces = Trace::evaluateTogether(variants, trace, job);
        for (std::size_t variant = 0; variant < batch.size(); ++variant)
            results(batch[variant].row, batch[variant].col) = read(traces[variant]);
        onBatch();
    }
}

} // namespace lab
