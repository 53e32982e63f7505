#include "core/engine/weights.h"

namespace lab {

Weights Weights::transposed() const
{
    Weights result = *this;
    result.m_transposed = !m_transposed;
    return result;
}

Matrix Weights::block(Span rows, Span cols) const
{
    if (m_transposed)
        return m_numbers->block(cols.first, rows.first, cols.count, rows.count).transpose();
    return m_numbers->block(rows.first, cols.first, rows.count, cols.count);
}

Matrix Weights::multiply(const Matrix& x, const Job& job) const
{
    Matrix product(x.rows(), cols());
    const Blocks rowBlocks{static_cast<int>(x.rows()), 256};
    const Blocks colBlocks{cols(), 192};
    const double cost = static_cast<double>(product.size()) * rows();
    parallelFor(rowBlocks.count() * colBlocks.count(), cost, job, [&](int tile) {
        const Span r = rowBlocks[tile / colBlocks.count()];
        const Span c = colBlocks[tile % colBlocks.count()];
        auto target = product.block(r.first, c.first, r.count, c.count);
        if (m_transposed)
            target.noalias() = x.middleRows(r.first, r.count) * m_numbers->middleRows(c.first, c.count).transpose();
        else
            target.noalias() = x.middleRows(r.first, r.count) * m_numbers->middleCols(c.first, c.count);
    });
    return product;
}

} // namespace lab
