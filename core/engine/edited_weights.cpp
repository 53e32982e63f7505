#include "core/engine/edited_weights.h"

namespace lab {
namespace {

Matrix biasOf(const Matrix& bias, int first, int count)
{
    return bias.size() > 0 ? Matrix(bias.middleCols(first, count)) : bias;
}

} // namespace

const Packed& EditedWeights::stored(MatrixId id) const
{
    id.place.head = 0;
    return m_parameters.at(id);
}

Matrix EditedWeights::original(const MatrixId& id, Span rows, Span cols) const
{
    const Architecture& model = m_plan.architecture();
    const Packed& weights = stored(id);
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

Matrix EditedWeights::ofAllHeads(const MatrixId& id) const
{
    const Architecture& model = m_plan.architecture();
    const Packed& weights = stored(id);
    const int size = weights.cols() / model.slotsOf(id.stage);
    Matrix all = weights.block({0, weights.rows()}, {0, weights.cols()});
    for (int slot = 0; slot < model.slotsOf(id.stage); ++slot)
        m_plan.overlay.apply<float>(model.inSlot(id, slot), all.middleCols(Index{slot} * size, size));
    return all;
}

Matrix EditedWeights::multiply(const Matrix& x, const MatrixId& id, const Job& job, const Matrix& bias) const
{
    const Architecture& model = m_plan.architecture();
    const Packed& weights = stored(id);
    const int count = model.slotsOf(id.stage);
    const int size = weights.cols() / count;

    // Edited columns are multiplied again from a copy, so that the model's own numbers are never touched.
    Matrix product = weights.multiply(x, job, bias);
    for (int slot = 0; slot < count; ++slot) {
        const MatrixId one = model.inSlot(id, slot);
        if (const Span cols = m_plan.overlay.touchedCols(one, size); cols.count > 0) {
            const int first = (slot * size) + cols.first;
            product.middleCols(first, cols.count)
                = Packed(block(one, {0, weights.rows()}, cols)).multiply(x, job, biasOf(bias, first, cols.count));
        }
    }
    return product;
}

Matrix EditedWeights::multiplyRows(const Matrix& x, const MatrixId& id, const Job& job, const Matrix& bias) const
{
    const Packed& weights = stored(id);
    Matrix product = weights.transposed().multiply(x, job, bias);
    if (const Span rows = m_plan.overlay.touchedRows(id, weights.rows()); rows.count > 0)
        product.middleCols(rows.first, rows.count) = Packed::ofTransposed(block(id, rows, {0, weights.cols()}))
                                                         .multiply(x, job, biasOf(bias, rows.first, rows.count));
    return product;
}

} // namespace lab
