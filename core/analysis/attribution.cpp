#include "core/analysis/attribution.h"

#include "core/engine/operations.h"
#include "core/explanation/origins.h"

namespace lab {
namespace {

using enum Stage;
using WorthPtr = std::shared_ptr<const Worth>;

int attributedHeads(const Architecture& model)
{
    return model.hasDecoder ? 2 * model.heads : model.heads;
}

/// Follows the catalog's operations from the logits down the residual stream, so it knows no family.
class Attributor {
public:
    Attributor(const Trace& trace, const Job& job) : m_trace(trace), m_plan(trace.plan()), m_job(job) {}

    Attribution::Workings from(Worth logits)
    {
        carry(std::move(logits));
        return std::move(m_workings);
    }

private:
    /// The cells that a worth is of. A bias or a shift stands for every row.
    Table valuesOf(const Worth& worth)
    {
        const Index rows = worth.each.rows();
        if (worth.id.nature() == Nature::Learned)
            return m_trace.weights().whole(worth.id).cast<double>().replicate(rows, 1);
        if (!m_derived.contains(worth.id))
            m_derived = m_trace.fetch(worth.id, m_job); // one layer's at a time
        return m_derived.at(worth.id)->middleRows(worth.firstRow, rows).cast<double>();
    }

    Contribution whole(Worth worth)
    {
        Table values = valuesOf(worth);
        return {std::make_shared<const Worth>(std::move(worth)), 0, std::move(values)};
    }

    void addHeads(Worth concat)
    {
        const Architecture& model = m_plan.architecture();
        const HeadId place = concat.id.place;
        const Contribution all = whole(std::move(concat));
        for (int head = 0; head < model.heads; ++head) {
            const int firstCol = head * model.valueSize;
            m_workings.parts[{place.layer, head + (place.stack == Stack::Cross ? model.heads : 0)}]
                = {all.worth, firstCol, all.values.middleCols(firstCol, model.valueSize)};
        }
    }

    /// A cell that an edit sets adds its own number, and nothing before it reaches the difference through it.
    void stopAtFixedCells(Worth& worth)
    {
        if (m_plan.overlay.touchedRows(worth.id, INT_MAX).count == 0)
            return;
        const Table fixed = Table::NullaryExpr(worth.each.rows(), worth.each.cols(), [&](Index row, Index col) {
            return isFixed(m_plan, {worth.id, worth.firstRow + static_cast<int>(row), static_cast<int>(col)}) ? 1 : 0;
        });
        Contribution set = whole(worth);
        set.values.array() *= fixed.array();
        set.fixed = true;
        if (!set.addends().isZero(0))
            m_workings.rest.push_back(std::move(set));
        worth.each.array() *= 1 - fixed.array();
    }

    void carry(Worth worth)
    {
        m_job.check();
        const MatrixId id = worth.id;
        if (id.stage == Concat) {
            addHeads(std::move(worth));
        } else if (firstFormOf(id.stage) == FeedForward) {
            m_workings.parts[{id.place.layer, attributedHeads(m_plan.architecture())}] = whole(std::move(worth));
        } else if (id.stage == Input || id.nature() == Nature::Learned) {
            m_workings.rest.push_back(whole(std::move(worth)));
        } else {
            stopAtFixedCells(worth);
            carryToOperands(std::make_shared<const Worth>(std::move(worth)));
        }
    }

    void carryToOperands(const WorthPtr& later)
    {
        const Entry entry = m_plan.catalog.at(later->id);
        const auto same = [&](const MatrixId& operand) { return Worth{operand, later->firstRow, later->each, later}; };
        Worth source = same(entry.operands.front());
        switch (entry.operation) {
        case Operation::Pick:
        case Operation::Mean: throughChoiceOfRows(source, entry.operation); break;
        case Operation::Norm: throughNorm(source, entry.operands[1]); break;
        case Operation::Product:
            source.each = later->each * m_trace.weights().whole(entry.operands[1]).cast<double>().transpose();
            break;
        case Operation::RowProducts: throughTable(source, entry.operands[1]); break;
        case Operation::Activate:
        case Operation::Cap: {
            const Table sources = valuesOf(source);
            source.held = (sources.array() == 0).select(0, valuesOf(*later).cwiseQuotient(sources));
            source.each.array() *= source.held.array();
            break;
        }
        default: break; // a sum or a copy
        }
        // What is added as it is goes first, while its layer's matrices are at hand.
        const std::size_t firstAdded = entry.operation == Operation::Sum ? 1 : 2;
        for (std::size_t index = firstAdded; index < entry.operands.size(); ++index)
            carry(same(entry.operands[index]));
        carry(std::move(source));
    }

    void throughChoiceOfRows(Worth& source, Operation operation) const
    {
        const int rows = operation == Operation::Mean ? m_plan.catalog.at(source.id).rows.size : 1;
        source.firstRow = operation == Operation::Mean ? 0 : m_plan.predicted.first();
        source.held = Table::Constant(rows, source.each.cols(), m_plan.architecture().predictionFactor / rows);
        source.each = source.later->each.replicate(rows, 1).cwiseProduct(source.held);
    }

    void throughNorm(Worth& source, const MatrixId& gain)
    {
        const Architecture& model = m_plan.architecture();
        const Table x = valuesOf(source);
        const Table gains = m_trace.weights().whole(gain).cast<double>();
        source.held.resize(x.rows(), 2);
        for (Index row = 0; row < x.rows(); ++row) {
            const double divisor = spreadOf(x.row(row), model).spread;
            const Table gained = source.each.row(row).cwiseProduct(gains);
            source.held.row(row) << divisor, model.normKind == NormKind::Layer ? gained.mean() : 0;
            source.each.row(row) = (gained.array() - source.held(row, 1)) / divisor;
        }
    }

    /// Only the rows of the two tokens count.
    void throughTable(Worth& source, const MatrixId& table) const
    {
        const int width = m_plan.architecture().width;
        source.each = Table::Zero(1, width);
        for (int row = 0; row < source.later->each.cols(); ++row) {
            if (const double worth = source.later->each(0, row); worth != 0)
                source.each += worth * m_trace.weights().block(table, {row, 1}, {0, width}).cast<double>();
        }
    }

    const Trace& m_trace;
    const Plan& m_plan;
    const Job& m_job;
    Record m_derived;
    Attribution::Workings m_workings;
};

} // namespace

Attribution attribute(const Trace& trace, const Contrast& contrast, const Job& job)
{
    const Architecture& model = trace.plan().architecture();
    Worth logits{{Logits}, 0, Table::Zero(1, model.outcomes())};
    logits.each(0, contrast.token) = 1;
    if (contrast.versus)
        logits.each(0, *contrast.versus) = -1;

    Attribution attribution{Table(model.layersOf(model.predictingStack()), attributedHeads(model) + 1)};
    attribution.workings = std::make_shared<const Attribution::Workings>(Attributor(trace, job).from(logits));
    for (const auto& [cell, part] : attribution.workings->parts)
        attribution.parts(cell.first, cell.second) = part.addends().sum();
    attribution.rest = contrast.differenceIn(trace) - attribution.parts.sum();
    return attribution;
}

HeadId attributedHead(const Architecture& model, int layer, int col)
{
    return {col < model.heads ? model.predictingStack() : Stack::Cross, layer, col % model.heads};
}

} // namespace lab
