#include "core/engine/trace.h"

#include "core/base/memory.h"
#include "core/base/text.h"
#include "core/engine/pass.h"
#include "core/engine/reuse.h"
#include "core/engine/transformer.h"

namespace lab {

namespace {

/// The matrices that a plan's patches take, and that no trace has worked out yet.
std::set<MatrixId> missingPatches(const Plan& plan)
{
    std::set<MatrixId> missing;
    for (const Edit& edit : plan.scene.edits) {
        for (const MatrixId& id : edit.compared ? plan.catalog.expand(edit.at) : std::vector<MatrixId>()) {
            if (const MatrixId shared = plan.architecture().canonical(id); !plan.overlay.compared->find(shared))
                missing.insert(shared);
        }
    }
    return missing;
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

void Trace::fetchPatches(std::span<const Trace> earlier, const Job& job) const
{
    const std::set<MatrixId> missing = missingPatches(plan());
    if (missing.empty())
        return;
    std::vector<Trace> known(earlier.begin(), earlier.end());
    known.push_back(*this); // for its weights
    const Trace compared = evaluate(plan().overlay.compared->plan, known, job);
    for (const MatrixId& id : missing)
        plan().overlay.compared->keep(id, compared.fetch(id, job).at(id));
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
    trace.fetchPatches(earlier, job);
    const std::vector<Reuse> reuse = trace.shareParts(earlier);
    const int count = static_cast<int>(reuse.size());
    const auto announce = [&](int part) {
        if (part < count)
            job.report(tr("Computing"), static_cast<double>(part) / count);
    };
    const int shared = static_cast<int>(trace.m_parts.size());
    announce(shared);
    Pass::run({&trace, 1}, {shared, count - shared}, reuse, Steps::Keep::Lean, job, [&](std::vector<Kept> records) {
        trace.m_parts.push_back(std::make_shared<const Kept>(std::move(records.front())));
        if (onPart)
            onPart(trace);
        announce(static_cast<int>(trace.m_parts.size()));
    });
    return trace;
}

std::vector<Trace> Trace::evaluateTogether(std::span<const PlanPtr> variants, const Trace& base, const Job& job)
{
    std::vector<Trace> traces;
    std::vector<Reuse> reuse;
    reuse.reserve(base.m_parts.size());
    for (const Part& part : base.m_parts)
        reuse.push_back({part, wholePart});
    for (const PlanPtr& plan : variants) {
        traces.push_back(Trace(plan, {&base, 1}));
        traces.back().fetchPatches({&base, 1}, job);
        const std::vector<int> rows = unchangedRows(*plan, base.plan());
        for (std::size_t part = 0; part < reuse.size(); ++part)
            reuse[part].rows = std::min(reuse[part].rows, rows[part]);
    }
    if (traces.empty())
        return traces;

    const int shared = static_cast<int>(std::ranges::count(reuse, wholePart, &Reuse::rows)); // they are at the front
    for (Trace& trace : traces)
        trace.m_parts.assign(base.m_parts.begin(), base.m_parts.begin() + shared);
    const Span rest{shared, static_cast<int>(reuse.size()) - shared};
    Pass::run(traces, rest, reuse, Steps::Keep::Lean, job, [&](std::vector<Kept> records) {
        for (std::size_t index = 0; index < traces.size(); ++index)
            traces[index].m_parts.push_back(std::make_shared<const Kept>(std::move(records[index])));
    });
    return traces;
}

std::optional<Trace> Trace::ofHead(PlanPtr plan, const HeadId& head, std::span<const Trace> earlier, const Job& job)
{
    if (!missingPatches(*plan).empty())
        return std::nullopt;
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

    Kept record;
    const Steps step(trace.plan(), *trace.m_parameters, job, {{&trace.plan().overlay, &record}}, Steps::Keep::Lean);
    project(*trace.kept(catalog.inputOf(head.stack, head.layer)), cross ? trace.kept(catalog.memory()).get() : nullptr,
            step.at(head).alone());
    trace.m_loneHead = std::make_shared<const Kept>(std::move(record));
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

MatrixPtr Trace::kept(const MatrixId& id) const
{
    return partOf(id)->at(id).whole();
}

Record Trace::fetch(const MatrixId& id, const Job& job) const
{
    const MatrixId shared = plan().architecture().canonical(id);
    if (id.nature() == Nature::Learned)
        return {{shared, std::make_shared<const Matrix>(weights().whole(id))}};
    if (const Part part = partOf(id);
        part->contains(shared) && part->at(shared).rows() == plan().catalog.at(id).rows.size)
        return {{shared, part->at(shared).whole()}};
    if (id.scope() == Scope::Head) {
        Kept layer = *partOf(id);
        return recordHead(
            attend, Steps(plan(), *m_parameters, job, {{&plan().overlay, &layer}}, Steps::Keep::Nothing).at(id.place));
    }
    Record detail;
    Pass::run({this, 1}, {PartOrder{plan().architecture()}.of(id), 1}, {}, Steps::Keep::Detail, job,
              [&](std::vector<Kept> records) {
                  for (const auto& [made, rows] : records.front())
                      detail[made] = rows.whole();
              });
    return detail;
}

Matrix Trace::matrix(const MatrixId& id) const
{
    plan().catalog.at(id);
    return *fetch(id).at(plan().architecture().canonical(id));
}

} // namespace lab
