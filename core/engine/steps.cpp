#include "core/engine/steps.h"

#include "core/base/error.h"
#include "core/engine/operations.h"

namespace lab {
namespace {

/// Keeping every tokens × tokens matrix of GPT-2 at 1,024 tokens would take over 1 GB.
bool isLean(Stage stage)
{
    using enum Stage;
    return infoOf(stage).scope <= Scope::Text || stage == AttentionInput || (stage >= Q && stage <= KRotated)
        || stage == Concat || stage == Result;
}

bool isFinite(const Matrix& numbers)
{
    return (numbers.array() * 0).sum() == 0; // unlike allFinite(), this is vectorized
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

Matrix EditedWeights::multiply(const Matrix& x, const MatrixId& id, const Job& job) const
{
    const Architecture& model = m_plan.architecture();
    const Weights& weights = stored(id);
    const int count = model.slotsOf(id.stage);
    const int size = weights.cols() / count;

    // Edited columns are multiplied again from a copy, so that the model's own numbers are never touched.
    Matrix product = weights.multiply(x, job);
    for (int slot = 0; slot < count; ++slot) {
        const MatrixId one{id.stage, {id.place.stack, id.place.layer, slot * (model.heads / count)}};
        if (const Span cols = m_plan.overlay.touchedCols(one, size); cols.count > 0) {
            product.middleCols((slot * size) + cols.first, cols.count)
                = Weights(block(one, {0, weights.rows()}, cols)).multiply(x, job);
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
            = Weights(block(id, rows, {0, weights.cols()})).transposed().multiply(x, job);
    return product;
}

Steps Steps::at(HeadId other) const
{
    Steps steps = *this;
    steps.place = other;
    return steps;
}

Steps Steps::forRows(int firstRow, Record& record, Keep keep) const
{
    Steps steps = *this;
    steps.m_firstRow = firstRow;
    steps.m_record = &record;
    steps.m_keep = keep;
    return steps;
}

Matrix Steps::operator()(Stage stage, Matrix numbers) const
{
    if (m_keep == Keep::Aside)
        return numbers;
    const MatrixId id = model.canonical(place[stage]);
    plan.overlay.apply(id, numbers, stage == Stage::Scale ? 0 : m_firstRow);
    if (!isFinite(numbers))
        throw Error(tr("%1 overflows: a number in it is larger than float32 can hold (about 3 × 10^38). "
                       "Make the numbers that lead to it smaller.")
                        .arg(inQuotes(shortName(id))));
    if (m_keep == Keep::Detail || (m_keep == Keep::Lean && isLean(stage)))
        (*m_record)[id] = std::make_shared<const Matrix>(numbers);
    return numbers;
}

Matrix Steps::linear(const Matrix& x, Stage weight, Stage bias) const
{
    return plusBias(weights.multiply(x, place[weight], job), bias);
}

Matrix Steps::norm(const Matrix& x, Stage gain, Stage shift) const
{
    return plusBias(normalized(x, weights.whole(place[gain]), model), shift);
}

Matrix Steps::plusBias(Matrix x, Stage bias) const
{
    if (has(bias))
        x.rowwise() += weights.whole(place[bias]).row(0);
    return x;
}

} // namespace lab
