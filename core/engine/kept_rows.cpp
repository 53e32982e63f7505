#include "core/engine/kept_rows.h"

#include "core/kernels/kernels.h"

namespace lab {

KeptRows::KeptRows(const KeptRows& earlier, int count, const MatrixRef& rows, const Job& job)
    : m_shared(earlier.m_shared ? earlier.m_shared : earlier.m_own)
{
    constexpr int mostCopied = 64; // past that, all are copied once, and later traces share those
    const int shareable = earlier.m_shared ? std::min(count, earlier.m_sharedRows) : count;
    m_sharedRows = count - shareable > mostCopied ? 0 : shareable / kernels::panelWidth * kernels::panelWidth;
    if (m_sharedRows == 0)
        m_shared.reset();

    const int copied = count - m_sharedRows;
    const auto own = std::make_shared<Matrix>(copied + rows.rows(), rows.cols());
    const Blocks blocks{static_cast<int>(own->rows()), 32};
    parallelFor(blocks.count(), 8.0 * static_cast<double>(own->size()), job, [&](int block) {
        for (int index = blocks[block].first; index < blocks[block].end(); ++index)
            std::copy_n(index < copied ? earlier.row(m_sharedRows + index) : rows.row(index - copied).data(),
                        rows.cols(), own->row(index).data());
    });
    m_own = own;
}

const float* KeptRows::row(Index index) const
{
    return index < m_sharedRows ? m_shared->row(index).data() : m_own->row(index - m_sharedRows).data();
}

MatrixPtr KeptRows::whole() const
{
    if (!m_shared)
        return m_own;
    const auto all = std::make_shared<Matrix>(rows(), m_own->cols());
    all->topRows(m_sharedRows) = m_shared->topRows(m_sharedRows);
    all->bottomRows(m_own->rows()) = *m_own;
    return all;
}

Packed KeptRows::packed(bool transposed) const
{
    const int cols = static_cast<int>(m_own->cols());
    Packed all(transposed ? Packed::Shape{cols, rows()} : Packed::Shape{rows(), cols});
    if (m_shared)
        all.put<float>(0, m_shared->topRows(m_sharedRows), transposed);
    all.put<float>(m_sharedRows, *m_own, transposed);
    return all;
}

} // namespace lab
