#include "core/engine/steps.h"

#include "core/base/error.h"
#include "core/engine/row_work.h"

#include <mutex>

namespace lab {
namespace {

/// Keeping every tokens × tokens matrix of GPT-2 at 1,024 tokens would take over 1 GB.
bool isLean(Stage stage)
{
    using enum Stage;
    return infoOf(stage).scope <= Scope::Text || stage == AttentionInput || (stage >= Q && stage <= KRotated)
        || stage == Concat || stage == Result;
}

} // namespace

const Weights& EditedWeights::stored(MatrixId id) const
{
    id.place.head = 0;
    return m_parameters.at(id);
}

Matrix EditedWeights::original(const MatrixId& id, Span rows, Span cols) const
{
    const Architecture& model = m_plan.architecture();
    const Weights& weights = stored(id);
    const int offset = weights.cols() / model.slotsOf(id.stage) * model.slotOf(id);
    return weights.block(rows, {offset + cols.first, cols.count});
}

Matrix EditedWeights::block(const MatrixId& id, Span rows, Span cols) const
{
    Matrix numbers = original(id, rows, cols);
    m_plan.overlay.apply(id, numbers, rows.first, cols.first);
    return numbers;
}

Matrix EditedWeights::whole(const MatrixId& id) const
{
    const Entry entry = m_plan.catalog.at(id);
    return block(id, {0, entry.rows.size}, {0, entry.cols.size});
}

Matrix EditedWeights::multiply(const Matrix& x, const MatrixId& id, const Job& job, const Matrix& bias) const
{
    const Architecture& model = m_plan.architecture();
    const Weights& weights = stored(id);
    const int count = model.slotsOf(id.stage);
    const int size = weights.cols() / count;

    // Edited columns are multiplied again from a copy, so that the model's own numbers are never touched.
    Matrix product = weights.multiply(x, job, bias);
    for (int slot = 0; slot < count; ++slot) {
        const MatrixId one{id.stage, {id.place.stack, id.place.layer, slot * (model.heads / count)}};
        if (const Span cols = m_plan.overlay.touchedCols(one, size); cols.count > 0) {
            const int first = (slot * size) + cols.first;
            product.middleCols(first, cols.count)
                = Weights(block(one, {0, weights.rows()}, cols))
                      .multiply(x, job, bias.size() > 0 ? Matrix(bias.middleCols(first, cols.count)) : bias);
        }
    }
    return product;
}

Matrix EditedWeights::multiplyRows(const Matrix& x, const MatrixId& id, const Job& job) const
{
    const Weights& weights = stored(id);
    Matrix product = weights.transposed().multiply(x, job);
    if (const Span rows = m_plan.overlay.touchedRows(id, weights.rows()); rows.count > 0)
        product.middleCols(rows.first, rows.count)
            = Weights::ofTransposed(block(id, rows, {0, weights.cols()})).multiply(x, job);
    return product;
}

Steps Steps::at(HeadId other) const
{
    Steps steps = *this;
    steps.place = other;
    return steps;
}

Steps Steps::inLane(int lane) const
{
    Steps steps(plan, weights.parameters(), job, {m_lanes[lane]}, m_keep, m_firstRow);
    steps.place = place;
    return steps;
}

Steps Steps::forRows(int firstRow, Record* detail) const
{
    Steps steps = *this;
    steps.m_firstRow = firstRow;
    steps.m_lanes = {{&overlay(), detail}};
    steps.m_keep = detail ? Keep::Detail : Keep::Nothing;
    return steps;
}

void Steps::keep(const MatrixId& id, const Lane& lane, const MatrixRef& rows) const
{
    const Index before = lane.earlier ? m_firstRow : 0;
    auto whole = std::make_shared<Matrix>(before + rows.rows(), rows.cols());
    const Blocks blocks{static_cast<int>(whole->rows()), 32};
    const Matrix* earlier = before > 0 ? lane.earlier->at(id).get() : nullptr;
    parallelFor(blocks.count(), 8.0 * static_cast<double>(whole->size()), job, [&](int block) {
        for (int row = blocks[block].first; row < blocks[block].end(); ++row)
            std::copy_n(row < before ? earlier->row(row).data() : rows.row(row - before).data(), rows.cols(),
                        whole->row(row).data());
    });
    static std::mutex mutex; // a layer's heads keep their matrices at the same time
    const std::scoped_lock lock(mutex);
    (*lane.record)[id] = std::move(whole);
}

Matrix Steps::operator()(Stage stage, Matrix numbers) const
{
    if (m_keep == Keep::Aside)
        return numbers;
    const MatrixId id = model.canonical(place[stage]);
    const Index count = numbers.rows() / lanes();
    const auto rowsOf = [&](int lane) { return numbers.middleRows(lane * count, count); };
    for (int lane = 0; lane < lanes(); ++lane)
        m_lanes[lane].overlay->apply<float>(id, rowsOf(lane), stage == Stage::Scale ? 0 : m_firstRow);
    if (stage != Stage::Mask && stage != Stage::Shares && !isFinite(numbers))
        throw Error(tr("%1 overflows: a number in it is larger than float32 can hold (about 3 × 10^38). "
                       "Make the numbers that lead to it smaller.")
                        .arg(inQuotes(shortName(id))));
    if (m_keep == Keep::Detail || (m_keep == Keep::Lean && isLean(stage)))
        parallelFor(lanes(), 8.0 * lanes() * static_cast<double>((m_firstRow + count) * numbers.cols()), job,
                    [&](int lane) { keep(id, m_lanes[lane], rowsOf(lane)); });
    return numbers;
}

Matrix Steps::linear(const Matrix& x, Stage weight, Stage bias) const
{
    return weights.multiply(x, place[weight], job, weightsOr(bias, {}));
}

Matrix Steps::weightsOr(Stage stage, Matrix absent) const
{
    return has(stage) ? weights.whole(place[stage]) : std::move(absent);
}

Matrix Steps::norm(Matrix x, Stage gain, Stage shift) const
{
    return lab::norm(std::move(x), weights.whole(place[gain]), weightsOr(shift, Matrix::Zero(1, model.width)), model,
                     job);
}

Matrix Steps::plusBias(Matrix x, Stage bias) const
{
    if (has(bias))
        x.rowwise() += weights.whole(place[bias]).row(0);
    return x;
}

} // namespace lab
