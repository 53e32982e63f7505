#include "core/engine/packed.h"

#include "core/base/memory.h"
#include "core/kernels/kernels.h"

#include <QtGlobal>

namespace lab {
namespace {

using kernels::panelWidth;

int roundedUp(int count, int step)
{
    return (count + step - 1) / step * step;
}

/// Wide blocks of columns read x least often, and narrow ones at the end let the threads finish together.
std::vector<Span> narrowing(int cols, int rowBlocks)
{
    constexpr int narrowest = 4 * panelWidth;
    std::vector<Span> blocks;
    for (int first = 0; first < cols; first = blocks.back().end()) {
        const int left = cols - first;
        blocks.push_back({first, std::min(std::clamp(left * rowBlocks / 4 / narrowest, 1, 6) * narrowest, left)});
    }
    return blocks;
}

} // namespace

Packed::Packed(int rows, int cols)
    : m_panels(allocateFloats(std::size_t{1} * rows * roundedUp(cols, panelWidth)))
    , m_rows(rows)
    , m_cols(cols)
{
    if (cols % panelWidth != 0) // the kernels read the whole of the last panel
        std::fill_n(at(0, cols / panelWidth * panelWidth), rows * panelWidth, 0.0F);
}

Packed::Packed(const MatrixRef& numbers) : Packed(static_cast<int>(numbers.rows()), static_cast<int>(numbers.cols()))
{
    putRows(0, numbers);
}

Packed Packed::ofTransposed(const MatrixRef& numbers)
{
    Packed weights(static_cast<int>(numbers.cols()), static_cast<int>(numbers.rows()));
    weights.putCols(0, numbers);
    return weights;
}

Packed Packed::read(int rows, int cols, bool transposed, const std::function<Matrix(Span)>& rowsAt)
{
    Packed weights = transposed ? Packed(cols, rows) : Packed(rows, cols);
    const Blocks blocks{rows, 2 * panelWidth};
    for (int block = 0; block < blocks.count(); ++block)
        (weights.*(transposed ? &Packed::putCols : &Packed::putRows))(blocks[block].first, rowsAt(blocks[block]));
    return weights;
}

float* Packed::at(Index row, Index col) const
{
    return m_panels.get() + (((col / panelWidth * m_rows) + row) * panelWidth) + (col % panelWidth);
}

void Packed::putRows(int first, const MatrixRef& numbers)
{
    for (int col = 0; col < m_cols; col += panelWidth) {
        Eigen::Map<Eigen::Matrix<float, Eigen::Dynamic, panelWidth, Eigen::RowMajor>> panel(at(first, col),
                                                                                            numbers.rows(), panelWidth);
        if (col + panelWidth <= m_cols)
            panel = numbers.middleCols<panelWidth>(col);
        else
            panel.leftCols(m_cols - col) = numbers.rightCols(m_cols - col);
    }
}

void Packed::putCols(int first, const MatrixRef& transposed)
{
    using Square = Eigen::Matrix<float, 4, 4, Eigen::RowMajor>; // which Eigen turns within its registers
    const Index lines = transposed.rows() / 4 * 4;              // line i is column `first` + i
    const int length = m_rows / 4 * 4;
    for (Index i = 0; i < lines; i += 4) {
        for (int j = 0; j < length; j += 4) {
            Square square = transposed.block<4, 4>(i, j);
            square.transposeInPlace();
            Eigen::Map<Square, 0, Eigen::OuterStride<panelWidth>>(at(j, first + i)) = square;
        }
    }
    for (Index i = 0; i < transposed.rows(); ++i) {
        for (int j = i < lines ? length : 0; j < m_rows; ++j)
            *at(j, first + i) = transposed(i, j);
    }
}

Packed Packed::transposed() const
{
    Packed result = *this;
    result.m_turned = !m_turned;
    return result;
}

Packed Packed::leftCols(int count) const
{
    Packed result = *this;
    result.m_cols = count;
    return result;
}

Matrix Packed::block(Span rows, Span cols) const
{
    const auto [down, across] = m_turned ? std::pair{cols, rows} : std::pair{rows, cols};
    Matrix numbers(down.count, across.count);
    for (int col = across.first, run = 0; col < across.end(); col += run) {
        run = std::min(panelWidth - (col % panelWidth), across.end() - col);
        numbers.middleCols(col - across.first, run)
            = Eigen::Map<const Matrix, 0, Eigen::OuterStride<panelWidth>>(at(down.first, col), down.count, run);
    }
    if (m_turned)
        numbers.transposeInPlace();
    return numbers;
}

Matrix Packed::multiply(const MatrixRef& x, const Job& job, const Matrix& bias) const
{
    if (m_turned)
        return Packed(block({0, rows()}, {0, cols()})).multiply(x, job, bias);

    // A task's part of x and of the product stay in the second cache together.
    constexpr int mostRows = 144;
    const int count = static_cast<int>(x.rows());
    const Blocks rowBlocks{count, std::max(roundedUp(count / std::max(Blocks{count, mostRows}.count(), 1), 6), 6)};
    const std::vector<Span> colBlocks = narrowing(m_cols, rowBlocks.count());
    Matrix product(count, m_cols);
    const double cost = std::max(count, 8) * static_cast<double>(x.cols()) * m_cols; // few rows wait for memory
    parallelFor(rowBlocks.count() * static_cast<int>(colBlocks.size()), cost, job, [&](int task) {
        const Span r = rowBlocks[task % rowBlocks.count()];
        const Span c = colBlocks[task / rowBlocks.count()];
        kernels::multiply({x.data() + (r.first * x.outerStride()), x.outerStride(), at(0, c.first),
                           Index{m_rows} * panelWidth, &product(r.first, c.first), m_cols, r.count,
                           static_cast<int>(x.cols()), c.count});
        if (bias.size() > 0)
            product.block(r.first, c.first, r.count, c.count).rowwise() += bias.row(0).segment(c.first, c.count);
    });
    return product;
}

} // namespace lab
