#include "core/explanation/sheet.h"

#include "core/base/text.h"
#include "core/engine/operations.h"
#include "core/explanation/origins.h"
#include "core/explanation/remarks.h"

namespace lab {

using enum Stage;

Grid Sheet::grid(const MatrixId& id, const Job& job) const
{
    if (const auto found = m_grids.find(id); found != m_grids.end())
        return found->second;
    plan().catalog.at(id);
    if (id.nature() != Nature::Learned && !m_trace.partOf(id))
        return {};
    job.check();
    return m_grids[id] = make(id, job);
}

double Sheet::value(const Cell& cell) const
{
    if (cell.matrix.nature() != Nature::Learned || m_grids.contains(cell.matrix))
        return grid(cell.matrix).at(cell.row, cell.col);
    Table one = Table::Constant(
        1, 1, shortestDecimal(m_trace.weights().block(cell.matrix, {cell.row, 1}, {cell.col, 1})(0, 0)));
    plan().overlay.apply(cell.matrix, one, cell.row, cell.col);
    return m_arithmetic.paper ? roundDecimal(one(0, 0), m_arithmetic.decimals) : one(0, 0);
}

bool Sheet::isReady(const MatrixId& id) const
{
    return m_grids.contains(id);
}

void Sheet::inherit(const Sheet& other, const std::vector<MatrixId>& wanted)
{
    if (m_arithmetic.paper != other.m_arithmetic.paper || (m_arithmetic.paper && m_arithmetic != other.m_arithmetic))
        return;
    const auto holds = [&](const MatrixId& id) {
        const auto sameStage = [&](const MatrixId& edited) { return edited.stage == id.stage; };
        if (id.nature() == Nature::Learned && id.scope() == Scope::Head && plan().model == other.plan().model
            && !plan().overlay.firstRowApart(other.plan().overlay, sameStage))
            return true;
        const Trace::Part part = m_trace.partOf(id);
        return part && (part == other.m_trace.partOf(id) || &plan() == &other.plan());
    };
    for (const MatrixId& id : wanted) {
        if (const auto found = other.m_grids.find(id); found != other.m_grids.end() && holds(id))
            m_grids.insert(*found);
    }
}

bool Sheet::isWorkedOnPaper(const MatrixId& id) const
{
    const Architecture& model = plan().architecture();
    return m_arithmetic.paper
        && (id.scope() == Scope::Head || (model.layers == 1 && model.prediction == Prediction::None));
}

NumberStyle Sheet::styleOf(const MatrixId& id) const
{
    const bool typed = plan().overlay.supplied(id.behind()) != nullptr;
    return {.decimals = m_arithmetic.decimals,
            .trim = id.stage == Scale || id.stage == Mask || (typed && plan().scene.isGiven()),
            .share = id.stage == Shares,
            .fractions = id.stage == Shares && m_arithmetic.paper};
}

Grid Sheet::exact(const MatrixId& id, const Job& job) const
{
    const MatrixId shared = plan().architecture().canonical(id);
    if (!m_fetched.contains(shared))
        m_fetched.merge(m_trace.fetch(id, job));
    return Grid(m_fetched.at(shared));
}

Grid Sheet::make(const MatrixId& id, const Job& job) const
{
    const Entry entry = plan().catalog.at(id);
    const bool onlyForShowing = id.stage == Exponentials || id.stage == Totals;
    const bool typed = id.stage == Scale || plan().overlay.supplied(id);
    if (id.stage == Mask || (!m_arithmetic.paper && !onlyForShowing && !typed))
        return exact(id, job);
    if (id.stage == Shares)
        return Grid(paperShares(id.place));

    Table numbers = onlyForShowing || isWorkedOnPaper(id) ? work(id, entry, job) : exact(id, job).table();
    plan().overlay.apply(id, numbers); // again, because scenes keep numbers as typed and floats don't
    if (m_arithmetic.paper)
        numbers = numbers.unaryExpr([&](double value) { return roundDecimal(value, m_arithmetic.decimals); });
    return Grid(std::move(numbers));
}

/// A matrix from its operands as this sheet shows them.
Table Sheet::work(const MatrixId& id, const Entry& entry, const Job& job) const
{
    const Architecture& model = plan().architecture();
    const std::size_t count = entry.operands.size();
    const auto operand = [&](std::size_t index) { return grid(entry.operands[index], job).table(); };
    const auto plusRow = [&](Table numbers, std::size_t index) {
        if (index < count)
            numbers.rowwise() += operand(index).row(0);
        return numbers;
    };
    const auto plusRest = [&](Table numbers) {
        for (std::size_t index = 1; index < count; ++index)
            numbers += operand(index);
        return numbers;
    };

    switch (entry.operation) {
    case Operation::Copy: return operand(0);
    case Operation::Sum: return plusRest(operand(0));
    case Operation::Product: return plusRow(operand(0) * operand(1), 2);
    case Operation::RowProducts: return plusRow(operand(0) * operand(1).transpose(), 2);
    case Operation::Rotation: return rotated(operand(0), model.rotaryFrequencies);
    case Operation::Divide: return plusRest(operand(0) / model.divisor(id.place.layer));
    case Operation::Rescale: return operand(0)(0, 0) * operand(1);
    case Operation::Exponential: return exponentials(id.place, job);
    case Operation::Total: return operand(0).rowwise().sum();
    case Operation::Norm: return plusRow(normalized(operand(0), operand(1), model), 2);
    case Operation::Activate: {
        const Table active = activated(operand(0), model.activation);
        return count > 1 ? active.cwiseProduct(operand(1)).eval() : active;
    }
    case Operation::Concat: {
        Table all(entry.rows.size, entry.cols.size);
        for (int head = 0; head < model.heads; ++head)
            all.middleCols(Index{head} * model.valueSize, model.valueSize) = operand(head);
        return all;
    }
    case Operation::Lookup: {
        Table rows = exact(id, job).table();
        for (int position = 0; position < rows.rows(); ++position) {
            const int row = plan().tableRow(id, position);
            for (int col = 0; row != unknownId && col < rows.cols(); ++col)
                rows(position, col) = value({entry.operands[0], row, col});
        }
        return rows;
    }
    default: return exact(id, job).table();
    }
}

double Sheet::shiftOf(const HeadId& head, int row) const
{
    constexpr double largestUnshifted = 20;
    const Grid scores = grid(head[Rescaled]);
    const Grid mask = grid(head[Mask]);
    int best = -1;
    for (int col = 0; col < scores.cols(); ++col) {
        if (mask.rough(row, col) != 0 && (best < 0 || scores.rough(row, col) > scores.rough(row, best)))
            best = col;
    }
    const double largest = best < 0 ? 0 : scores.at(row, best);
    return largest < 0 || largest > largestUnshifted ? largest : 0;
}

Table Sheet::exponentials(const HeadId& head, const Job& job) const
{
    const Grid scores = grid(head[Rescaled], job);
    const Grid mask = grid(head[Mask], job);
    Table powers(scores.rows(), scores.cols());
    const Blocks blocks{scores.rows(), 32};
    parallelFor(blocks.count(), 200.0 * static_cast<double>(powers.size()), job, [&](int block) {
        for (int row = blocks[block].first; row < blocks[block].end(); ++row) {
            const double shift = shiftOf(head, row); // only reads: both grids are made
            for (int col = 0; col < scores.cols(); ++col)
                powers(row, col) = mask.rough(row, col) != 0 ? std::exp(scores.at(row, col) - shift) : 0;
        }
    });
    return powers;
}

Table Sheet::paperShares(const HeadId& head) const
{
    const Grid powers = grid(head[Exponentials]);
    const Grid totals = grid(head[Totals]);
    const Table mask = grid(head[Mask]).roughTable();
    Table shares = powers.table();
    for (Index row = 0; row < shares.rows(); ++row) {
        const double total = totals.at(row, 0);
        if (total == 0)
            continue;
        if (shares.row(row) == shares.row(row).maxCoeff() * mask.row(row)) // equal shares stay fractions
            shares.row(row) = mask.row(row) / mask.row(row).sum();
        else if (keepsGivenShares(*this, head, static_cast<int>(row))) // a rounded logarithm wouldn't give them back
            shares.row(row) = plan().scene.supplied(Shares)->row(row).unaryExpr(
                [&](double share) { return roundDecimal(share, m_arithmetic.decimals); });
        else
            shares.row(row) = shares.row(row).unaryExpr(
                [&](double power) { return roundDecimal(power / total, m_arithmetic.decimals); });
    }
    return shares;
}

QStringList Sheet::remarks(const HeadId& head) const
{
    const Grid shares = grid(head[Shares]);
    const Grid mask = grid(head[Mask]);
    std::vector<int> empty;
    std::vector<int> uneven;
    double firstUnevenTotal = 0;
    for (int row = 0; row < shares.rows(); ++row) {
        double allowed = 0;
        double total = 0;
        for (int col = 0; col < shares.cols(); ++col) {
            allowed += mask.rough(row, col);
            total += shares.rough(row, col);
        }
        if (allowed == 0) {
            empty.push_back(row);
        } else if (m_arithmetic.paper && std::abs(total - 1) > 1e-9) {
            firstUnevenTotal = uneven.empty() ? total : firstUnevenTotal;
            uneven.push_back(row);
        }
    }

    QStringList said;
    if (!empty.empty())
        said << tr("Nothing is allowed for %1: every column is excluded, so the shares and the output are 0.")
                    .arg(rowsInWords(plan(), head, empty));
    if (!uneven.empty())
        said << tr("Rounding leaves the shares of %1 off 1: the first total is %2.")
                    .arg(rowsInWords(plan(), head, uneven),
                         formatNumber(firstUnevenTotal, {.decimals = m_arithmetic.decimals}));
    if (m_arithmetic.paper)
        said += shiftRemarks(*this, head);
    return said;
}

} // namespace lab
