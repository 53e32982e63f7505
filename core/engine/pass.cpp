#include "core/engine/pass.h"

#include "core/engine/reuse.h"
#include "core/engine/transformer.h"

#include <ranges>

namespace lab {
namespace {

using enum Stage;

/// Given numbers start as zeros, which `step` then replaces by the matrix that the scene supplies.
Matrix zerosFor(Stage stage, const Steps& step)
{
    const Entry entry = step.plan.catalog.at(step.place[stage]);
    return Matrix::Zero(entry.rows.size, entry.cols.size);
}

/// A layer of given numbers, from wherever they start. `x` is empty unless that is X.
void runGiven(const Matrix& x, const Steps& step)
{
    if (step.has(Input))
        project(x, nullptr, step);
    for (int head = 0; head < step.model.heads && !step.has(Input); ++head) {
        for (const auto& [stage, finish] : {std::pair{Q, &finishQueries}, {K, &finishKeys}, {V, &finishValues}}) {
            if (step.has(stage))
                finish(zerosFor(stage, step), step.inHead(head));
        }
    }
    Matrix concat = attendWithEachHead(attend, step);
    if (step.has(Concat))
        concat = step(Concat, std::move(concat));
    if (step.has(Projected))
        step(Result, step(Projected, step.linear(concat, Wo, Bo)));
}

} // namespace

Pass::Pass(std::span<const Trace> traces, Span parts, std::span<const Trace::Reuse> reuse, Steps::Keep keep,
           const Job& job, const Receiver& receiver)
    : plan(traces.front().plan())
    , m_traces(traces)
    , m_parts(parts)
    , m_reuse(reuse)
    , m_keep(keep)
    , m_job(job)
    , m_receiver(receiver)
{
}

void Pass::run(std::span<const Trace> traces, Span parts, std::span<const Trace::Reuse> reuse, Steps::Keep keep,
               const Job& job, const Receiver& receiver)
{
    Pass pass(traces, parts, reuse, keep, job, receiver);
    const PartOrder order{pass.plan.architecture()};
    if (order.model.start == Start::Tokens) {
        forward(pass);
        return;
    }
    for (int part = 0; part < order.count(); ++part) {
        const int layer = part - 1;
        pass.next({Stack::Main, layer}, [&](const Steps& step) {
            if (layer < 0 || layer >= order.model.layers)
                return;
            runGiven(!step.has(Input) ? Matrix()
                         : layer == 0 ? step(Input, zerosFor(Input, step))
                                      : pass.rowsFor(step, pass.plan.catalog.inputOf(Stack::Main, layer)),
                     step);
        });
    }
}

void Pass::next(HeadId place, const std::function<void(const Steps&)>& work)
{
    const int part = m_next++;
    if (!m_parts.contains(part))
        return;
    const Trace::Reuse reuse = m_reuse.empty() ? Trace::Reuse() : m_reuse[part];
    std::vector<Kept> records(m_traces.size());
    Steps::Variants variants;
    for (std::size_t index = 0; index < m_traces.size(); ++index)
        variants.append({&m_traces[index].plan().overlay, &records[index], reuse.part.get()});
    work(Steps(plan, m_traces.front().parameters(), m_job, variants, m_keep, reuse.rows, firstNeededRow(part))
             .at(place));
    m_receiver(std::move(records));
}

/// After the last layer's heads no row reads another, and a next token is predicted from the last row. The other rows
/// are derived if anyone asks for them.
int Pass::firstNeededRow(int part) const
{
    const Architecture& model = plan.architecture();
    const bool lastRowAlone
        = model.causal && !model.classifies() && !plan.predicted.isEmpty() && m_keep == Steps::Keep::Lean;
    return lastRowAlone && part >= model.layers ? plan.predicted.first() : 0;
}

template <class Rows>
Matrix Pass::gather(const MatrixId& id, const Rows& rows) const
{
    const Entry entry = plan.catalog.at(id);
    const Index count = std::ssize(rows);
    Matrix all(count * std::ssize(m_traces), entry.cols.size);
    for (Index variant = 0; count > 0 && variant < std::ssize(m_traces); ++variant) {
        KeptRows held = m_traces[variant].partOf(id)->at(id); // its last rows, or all
        if (rows[0] < entry.rows.size - held.rows())
            held = KeptRows(*m_traces[variant].fetch(id, m_job).at(id), m_job);
        for (Index row = 0; row < count; ++row)
            std::copy_n(held.row(rows[row] - (entry.rows.size - held.rows())), entry.cols.size,
                        all.row((variant * count) + row).data());
    }
    return all;
}

Matrix Pass::rowsFor(const Steps& step, const MatrixId& id) const
{
    return gather(id, std::views::iota(step.firstRow(), plan.catalog.at(id).rows.size));
}

MatrixId Pass::input(Stack stack, Matrix (*embed)(const Steps&))
{
    next({stack}, [&](const Steps& step) {
        for (int variant = 0; variant < step.variants(); ++variant)
            embed(step.inVariant(variant));
    });
    return HeadId{stack}[Input];
}

MatrixId Pass::layer(Stack stack, int layer, Matrix (*block)(Matrix, const Matrix*, const Steps&), const MatrixId& x,
                     const std::optional<MatrixId>& memory)
{
    next({stack, layer}, [&](const Steps& step) {
        const Matrix read = memory ? rowsFor(step, *memory) : Matrix();
        block(rowsFor(step, x), memory ? &read : nullptr, step);
    });
    return HeadId{stack, layer}[Result];
}

MatrixId Pass::end(Stack stack, Matrix (*finalNorm)(Matrix, const Steps&), const MatrixId& x)
{
    next({stack}, [&](const Steps& step) {
        const Steps needed = step.forNeededRows();
        finalNorm(rowsFor(needed, x), needed);
    });
    return plan.catalog.endOf(stack);
}

void Pass::prediction(Matrix (*predict)(const Matrix&, const Steps&), const MatrixId& x)
{
    next({}, [&](const Steps& step) {
        if (!step.has(Logits))
            return;
        Matrix rows = gather(x, plan.predicted);
        for (Index variant = 0; step.model.pooling == Pooling::Mean && variant < rows.rows(); ++variant)
            rows.row(variant) = m_traces[variant].matrix(x).colwise().mean();
        predict(rows, step);
    });
}

} // namespace lab
