#include "core/engine/pass.h"

#include "core/engine/reuse.h"
#include "core/engine/transformer.h"

#include <ranges>

namespace lab {
namespace {

using enum Stage;

/// Some rows of a matrix, from each trace in turn.
template <class Rows>
Matrix gather(std::span<const Trace> traces, const MatrixId& id, const Rows& rows, const Job& job)
{
    const Index count = std::ssize(rows);
    Matrix all(count * std::ssize(traces), traces.front().plan().catalog.at(id).cols.size);
    for (Index variant = 0; variant < std::ssize(traces); ++variant) {
        const MatrixPtr own = traces[variant].fetch(id, job).at(id);
        for (Index row = 0; row < count; ++row)
            all.row((variant * count) + row) = own->row(rows[row]);
    }
    return all;
}

Matrix changedRows(std::span<const Trace> traces, const MatrixId& id, const Steps& step)
{
    return gather(traces, id, std::views::iota(step.firstRow(), step.plan.catalog.at(id).rows.size), step.job);
}

/// The single head of given numbers, from wherever they start.
void runGiven(const Steps& step)
{
    // Each step lays the given numbers over these zeros.
    const auto given = [&](Stage stage) {
        const Entry entry = step.plan.catalog.at(step.place[stage]);
        return step(stage, Matrix::Zero(entry.rows.size, entry.cols.size));
    };
    if (step.has(Input)) {
        prepareOneHead(given(Input), nullptr, step);
    } else {
        for (const Stage stage : {Q, K, V}) {
            if (step.has(stage))
                given(stage);
        }
    }
    forEachHead(attend, step);
}

/// A next token needs only the last row of all that follows the last layer's heads. The other rows are derived if
/// anyone asks for them.
Matrix finishLastRow(std::span<const Trace> traces, const Steps& step)
{
    const QList<int>& row = step.plan.predicted;
    const HeadId last{Stack::Main, step.model.layers - 1};
    const Steps rest = step.unrecordedFrom(row.first()).at(last);
    const Matrix x = gather(traces, step.plan.catalog.inputOf(last.stack, last.layer), row, step.job);
    const Matrix concat = gather(traces, last[Concat], row, step.job);
    return finalNorm(rest(Result, addFeedForward(addAttention(x, concat, rest), rest)), rest);
}

void run(std::span<const Trace> traces, PartOrder::Part part, bool lastRowAlone, const Steps& step)
{
    const Plan& plan = step.plan;
    const auto input = [&] { return changedRows(traces, plan.catalog.inputOf(part.stack, part.layer), step); };
    switch (part.kind) {
    case PartOrder::Input:
        for (int variant = 0; variant < step.variants(); ++variant)
            embed(step.inVariant(variant));
        break;
    case PartOrder::Layer:
        if (part.stack != Stack::Main) {
            const Matrix memory = changedRows(traces, plan.catalog.memory(), step);
            block(input(), &memory, step);
        } else if (lastRowAlone && part.layer == step.model.layers - 1) {
            multiHead(input(), nullptr, step);
        } else {
            block(input(), nullptr, step);
        }
        break;
    case PartOrder::Final:
        if (!lastRowAlone && step.has(Final))
            finalNorm(input(), step);
        break;
    case PartOrder::Prediction:
        if (lastRowAlone)
            predict(finishLastRow(traces, step), step);
        else if (step.has(Logits))
            predict(gather(traces, plan.catalog.endOf(plan.predictingStack()), plan.predicted, step.job), step);
    }
}

} // namespace

std::vector<Record> runPart(std::span<const Trace> traces, int part, const Trace::Reuse& reuse, Steps::Keep keep,
                            const Job& job)
{
    std::vector<Record> records(traces.size());
    Steps::Variants variants;
    for (std::size_t index = 0; index < traces.size(); ++index)
        variants.append({&traces[index].plan().overlay, &records[index], reuse.part.get()});

    const Plan& plan = traces.front().plan();
    const Architecture& model = plan.architecture();
    const PartOrder::Part what = PartOrder{model}[part];
    const Steps step
        = Steps(plan, traces.front().parameters(), job, variants, keep, reuse.rows).at({what.stack, what.layer});
    if (model.start == Start::Tokens)
        run(traces, what, model.causal && !plan.predicted.isEmpty() && keep == Steps::Keep::Lean, step);
    else if (what.kind == PartOrder::Layer)
        runGiven(step);
    return records;
}

void prepareOneHead(const Matrix& x, const Matrix* memory, const Steps& step)
{
    const Matrix input = attentionInput(x, step);
    for (const auto& [stage, weights] : {std::pair{Q, Wq}, {K, Wk}, {V, Wv}}) {
        if (step.has(stage)) {
            const Packed own(step.weights.whole(step.place[weights]));
            keepProjection(stage, step.times(stage != Q && memory ? *memory : input, own), step);
        }
    }
}

} // namespace lab
