#include "core/engine/trace.h"

#include "core/base/text.h"
#include "core/engine/attention.h"
#include "core/engine/transformer.h"

namespace lab {
namespace {

/// The parts in order: input, each layer, final norm; the same again for a second text; then the prediction.
struct PartOrder {
    const Architecture& model;

    int secondText() const { return model.layers + 2; }
    int prediction() const { return secondText() + (model.crossLayers > 0 ? model.crossLayers + 2 : 0); }
    int count() const { return prediction() + 1; }

    /// For "*", the first of its parts.
    int of(const MatrixId& id) const
    {
        if (model.start != Start::Tokens)
            return 1; // given numbers are one layer
        if (id.stage >= Stage::PredictionInput)
            return prediction();
        const bool second = id.place.stack != Stack::Main;
        const int base = second ? secondText() : 0;
        if (id.scope() >= Scope::Layer)
            return base + 1 + std::max(id.place.layer, 0);
        return id.stage >= Stage::FinalGain ? base + 1 + (second ? model.crossLayers : model.layers) : base;
    }
};

bool sameRows(const Tokens& a, const Tokens& b)
{
    return std::ranges::equal(a, b, [](const Token& x, const Token& y) {
        return x.id == y.id && x.type == y.type && (x.id != unknownId || x.text == y.text);
    });
}

} // namespace

Trace Trace::evaluate(PlanPtr plan, const Trace* previous, const Job& job, const Listener& onPart)
{
    Trace trace;
    trace.m_plan = std::move(plan);
    if (previous && previous->plan().model == trace.plan().model) {
        trace.m_parameters = previous->m_parameters;
        trace.shareParts(*previous);
    } else {
        trace.m_parameters = trace.plan().model->loadWeights(job);
    }

    const int count = PartOrder{trace.plan().architecture()}.count();
    for (int part = static_cast<int>(trace.m_parts.size()); part < count; ++part) {
        job.report(tr("Computing"), static_cast<double>(part) / count);
        trace.m_parts.push_back(std::make_shared<const Record>(trace.run(part, Steps::Keep::Lean, job)));
        if (onPart)
            onPart(trace);
    }
    return trace;
}

void Trace::shareParts(const Trace& previous)
{
    const Plan& before = previous.plan();
    if (before.architecture() != plan().architecture() || !sameRows(before.first, plan().first))
        return;
    const PartOrder order{plan().architecture()};
    for (const Part& finished : previous.m_parts) {
        const int part = static_cast<int>(m_parts.size());
        if (part == order.secondText() && !sameRows(before.second, plan().second))
            return;
        if (!plan().overlay.agrees(before.overlay, [&](const MatrixId& id) { return order.of(id) <= part; }))
            return;
        m_parts.push_back(finished);
    }
}

Record Trace::run(int part, Steps::Keep keep, const Job& job) const
{
    const Architecture& model = plan().architecture();
    const Catalog& catalog = plan().catalog;
    const PartOrder order{model};
    const bool second = part >= order.secondText();
    const Stack stack = !second ? Stack::Main : model.hasDecoder ? Stack::Decoder : Stack::Cross;
    const int layer = part - (second ? order.secondText() : 0) - 1;

    Record record;
    const Steps step = Steps(plan(), *m_parameters, job, record, keep).at({stack, std::max(layer, 0)});
    if (model.start != Start::Tokens) {
        if (part == 1)
            runGiven(step);
    } else if (part == order.prediction()) {
        if (step.has(Stage::Logits))
            predict(kept(catalog.endOf(plan().predictingStack()))(plan().predicted, Eigen::all), step);
    } else if (layer < 0) {
        embed(step);
    } else if (layer < model.layersOf(stack)) {
        runLayer(kept(catalog.inputOf(stack, layer)), second ? &kept(catalog.memory()) : nullptr, step);
    } else if (step.has(Stage::Final)) {
        finish(kept(catalog.inputOf(stack, layer)), step);
    }
    return record;
}

bool Trace::isComplete() const
{
    return std::ssize(m_parts) == PartOrder{plan().architecture()}.count();
}

Trace::Part Trace::partOf(const MatrixId& id) const
{
    const int part = PartOrder{plan().architecture()}.of(id);
    return part < std::ssize(m_parts) ? m_parts[part] : nullptr;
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
    if (id.scope() == Scope::Head)
        return deriveHead(id.place, job);
    return run(PartOrder{plan().architecture()}.of(id), Steps::Keep::Detail, job);
}

Matrix Trace::matrix(const MatrixId& id) const
{
    plan().catalog.at(id);
    return *fetch(id).at(plan().architecture().canonical(id));
}

/// Runs attention again in the same blocks as before, which gives the very same numbers, and this time keeps them.
Record Trace::deriveHead(const HeadId& place, const Job& job) const
{
    Record layer = *partOf(place[Stage::Shares]);
    const Steps step = Steps(plan(), *m_parameters, job, layer, Steps::Keep::Nothing).at(place);
    const Head head = headOf(step);
    const Blocks blocks{head.readers, attentionBlockRows};

    std::map<MatrixId, Matrix> whole;
    using enum Stage;
    for (const Stage stage : {Dots, PositionBias, Scores, Rescaled, Mask, Shares, Output}) {
        if (step.has(stage))
            whole[place[stage]].resize(head.readers, stage == Output ? step.model.valueSize : head.sources);
    }
    parallelFor(blocks.count(), 30.0 * head.readers * head.sources, job, [&](int block) {
        const Span rows = blocks[block];
        Record record;
        attend(head, rows, step.forRows(rows.first, record, Steps::Keep::Detail));
        for (auto& [id, numbers] : whole)
            numbers.middleRows(rows.first, rows.count) = *record.at(id);
    });
    whole[place[Scale]] = step(Scale, Matrix::Ones(1, 1));

    Record record;
    for (auto& [id, numbers] : whole)
        record[id] = std::make_shared<const Matrix>(std::move(numbers));
    return record;
}

} // namespace lab
