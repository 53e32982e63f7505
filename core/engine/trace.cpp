#include "core/engine/trace.h"

#include "core/base/text.h"
#include "core/engine/pass.h"
#include "core/engine/reuse.h"
#include "core/engine/transformer.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace lab {

namespace {

/// A pass makes and drops hundreds of large matrices. Were their memory handed back to the system each time, getting
/// it again would take a fifth of the pass.
void keepFreedMemory()
{
#ifdef __GLIBC__
    constexpr int megabyte = 1 << 20;
    [[maybe_unused]] static const bool once = mallopt(M_MMAP_THRESHOLD, 32 * megabyte)
        && mallopt(M_TRIM_THRESHOLD, 512 * megabyte) && mallopt(M_TOP_PAD, 64 * megabyte);
#endif
}

} // namespace

Trace::Trace(PlanPtr plan, std::span<const Trace> earlier) : m_plan(std::move(plan))
{
    keepFreedMemory();
    for (const Trace& trace : earlier) {
        if (trace.plan().model == m_plan->model)
            m_parameters = trace.m_parameters;
    }
}

std::vector<Trace::Reuse> Trace::shareParts(std::span<const Trace> earlier)
{
    std::vector<Reuse> best(PartOrder{plan().architecture()}.count());
    for (const Trace& trace : earlier) {
        const std::vector<int> rows = unchangedRows(plan(), trace.plan());
        for (std::size_t part = 0; part < std::min(rows.size(), trace.m_parts.size()); ++part) {
            if (rows[part] > best[part].rows)
                best[part] = {trace.m_parts[part], rows[part]};
        }
    }
    while (m_parts.size() < best.size() && best[m_parts.size()].rows == wholePart)
        m_parts.push_back(best[m_parts.size()].part);
    return best;
}

Trace Trace::evaluate(PlanPtr plan, const Trace* previous, const Job& job, const Listener& onPart)
{
    return evaluate(std::move(plan), {previous, previous ? 1U : 0U}, job, onPart);
}

Trace Trace::evaluate(PlanPtr plan, std::span<const Trace> earlier, const Job& job, const Listener& onPart)
{
    Trace trace(std::move(plan), earlier);
    if (!trace.m_parameters)
        trace.m_parameters = trace.plan().model->loadWeights(job);
    const std::vector<Reuse> reuse = trace.shareParts(earlier);
    const int count = static_cast<int>(reuse.size());
    for (int part = static_cast<int>(trace.m_parts.size()); part < count; ++part) {
        job.report(tr("Computing"), static_cast<double>(part) / count);
        trace.m_parts.push_back(std::make_shared<const Record>(
            std::move(runPart({&trace, 1}, part, reuse[part], Steps::Keep::Lean, job).front())));
        if (onPart)
            onPart(trace);
    }
    return trace;
}

std::vector<Trace> Trace::evaluateTogether(std::span<const PlanPtr> variants, const Trace& base, const Job& job)
{
    std::vector<Trace> traces;
    std::vector<int> common(base.m_parts.size(), wholePart);
    for (const PlanPtr& plan : variants) {
        traces.push_back(Trace(plan, {&base, 1}));
        std::ranges::transform(common, unchangedRows(*plan, base.plan()), common.begin(), std::ranges::min);
    }
    for (int part = 0; part < std::ssize(common); ++part) {
        if (common[part] == wholePart) {
            for (Trace& trace : traces)
                trace.m_parts.push_back(base.m_parts[part]);
            continue;
        }
        std::vector<Record> records = runPart(traces, part, {base.m_parts[part], common[part]}, Steps::Keep::Lean, job);
        for (std::size_t index = 0; index < traces.size(); ++index)
            traces[index].m_parts.push_back(std::make_shared<const Record>(std::move(records[index])));
    }
    return traces;
}

std::optional<Trace> Trace::ofHead(PlanPtr plan, const HeadId& head, std::span<const Trace> earlier, const Job& job)
{
    Trace trace(std::move(plan), earlier);
    trace.shareParts(earlier);
    const Architecture& model = trace.plan().architecture();
    const Catalog& catalog = trace.plan().catalog;
    const int part = PartOrder{model}.of(head[Stage::Shares]);
    if (std::ssize(trace.m_parts) > part)
        return trace;
    const bool cross = head.stack == Stack::Cross;
    if (std::ssize(trace.m_parts) < part || model.start != Start::Tokens || (cross && model.hasDecoder))
        return std::nullopt; // a decoder's cross-attention comes after the self-attention of its own layer

    Record record;
    prepareOneHead(
        trace.kept(catalog.inputOf(head.stack, head.layer)), cross ? &trace.kept(catalog.memory()) : nullptr,
        Steps(trace.plan(), *trace.m_parameters, job, {{&trace.plan().overlay, &record}}, Steps::Keep::Lean).at(head));
    trace.m_loneHead = std::make_shared<const Record>(std::move(record));
    trace.m_loneHeadId = head;
    return trace;
}

bool Trace::isComplete() const
{
    return std::ssize(m_parts) == PartOrder{plan().architecture()}.count();
}

Trace::Part Trace::partOf(const MatrixId& id) const
{
    const int part = PartOrder{plan().architecture()}.of(id);
    if (part < std::ssize(m_parts))
        return m_parts[part];
    const bool ofLoneHead
        = id == m_loneHeadId[id.stage] && (id.scope() == Scope::Head || id.stage == Stage::AttentionInput);
    return ofLoneHead ? m_loneHead : nullptr;
}

const Matrix& Trace::kept(const MatrixId& id) const
{
    return *partOf(id)->at(id);
}

Record Trace::fetch(const MatrixId& id, const Job& job) const
{
    const MatrixId shared = plan().architecture().canonical(id);
    if (id.nature() == Nature::Learned)
        return {{shared, std::make_shared<const Matrix>(weights().whole(id))}};
    if (const Part part = partOf(id); part->contains(shared))
        return {{shared, part->at(shared)}};
    if (id.scope() == Scope::Head) {
        Record layer = *partOf(id);
        return recordHead(
            attend, Steps(plan(), *m_parameters, job, {{&plan().overlay, &layer}}, Steps::Keep::Nothing).at(id.place));
    }
    return runPart({this, 1}, PartOrder{plan().architecture()}.of(id), {}, Steps::Keep::Detail, job).front();
}

Matrix Trace::matrix(const MatrixId& id) const
{
    plan().catalog.at(id);
    return *fetch(id).at(plan().architecture().canonical(id));
}

} // namespace lab
