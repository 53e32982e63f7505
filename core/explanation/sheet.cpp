#include "core/explanation/sheet.h"

#include "core/base/text.h"
#include "core/explanation/recipe.h"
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
    return m_arithmetic.carried(one(0, 0));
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

    const auto onPaper = recipeOf(entry.operation).onPaper;
    Table numbers = onPaper && (onlyForShowing || isWorkedOnPaper(id)) ? onPaper({*this, id, entry, job})
                                                                       : exact(id, job).table();
    if (id.stage == Shares) // no edit sets them, and rounding would spoil their fractions
        return Grid(std::move(numbers));
    plan().overlay.apply(id, numbers); // again, because scenes keep numbers as typed and floats don't
    if (m_arithmetic.paper)
        numbers = numbers.unaryExpr([&](double value) { return roundDecimal(value, m_arithmetic.decimals); });
    return Grid(std::move(numbers));
}

std::optional<int> Sheet::largestScore(const HeadId& head, int row) const
{
    const Grid scores = grid(head[Rescaled]);
    const Grid mask = grid(head[Mask]);
    std::optional<int> best;
    for (int col = 0; col < scores.cols(); ++col) {
        if (mask.rough(row, col) != 0 && (!best || scores.rough(row, col) > scores.rough(row, *best)))
            best = col;
    }
    return best;
}

double Sheet::shiftOf(const HeadId& head, int row) const
{
    constexpr double largestUnshifted = 20;
    const std::optional<int> col = largestScore(head, row);
    const double largest = col ? grid(head[Rescaled]).at(row, *col) : 0;
    return largest < 0 || largest > largestUnshifted ? largest : 0;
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
