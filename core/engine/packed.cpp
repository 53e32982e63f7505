#include "core/engine/packed.h"

#include "core/base/memory.h"
#include "core/kernels/kernels.h"

#include <QThread>

namespace lab {
namespace {

using kernels::panelWidth;

int roundedUp(int count, int step)
{
    return (count + step - 1) / step * step;
}

int bytesEach(Precision precision)
{
    return precision == Precision::Float32 ? sizeof(float) : sizeof(Bits16);
}

/// Wide blocks of columns read x least often, and narrow ones at the end let the threads finish together.
std::vector<Span> narrowing(int cols, int rows, int rowBlocks)
{
    // Few rows wait for memory, and most of all at the start of a block, where nothing has been fetched ahead.
    static const int threads = std::max(QThread::idealThreadCount(), 2);
    const bool few = rows <= 32;
    const int parts = few ? threads : 4;
    constexpr int narrowest = 4 * panelWidth;
    std::vector<Span> blocks;
    for (int first = 0; first < cols; first = blocks.back().end()) {
        const int left = cols - first;
        blocks.push_back(
            {first, std::min(std::clamp(left * rowBlocks / parts / narrowest, 1, few ? 32 : 6) * narrowest, left)});
    }
    return blocks;
}

} // namespace

qint64 Packed::Shape::bytes() const
{
    constexpr qint64 line = 64; // of the cache, at which the next matrix begins
    return ((qint64{rows} * bytesEach(precision) * roundedUp(cols, panelWidth)) + line - 1) / line * line;
}

Packed::Packed(Shape shape, std::shared_ptr<std::byte> memory)
    : m_panels(memory ? std::move(memory) : allocateAligned(shape.bytes()))
    , m_rows(shape.rows)
    , m_cols(shape.cols)
    , m_precision(shape.precision)
{
    // The kernels read the whole of the last panel.
    if (m_cols % panelWidth != 0)
        std::fill(panelOf(m_cols), m_panels.get() + shape.bytes(), std::byte{0});
}

Packed::Packed(const MatrixRef& numbers)
    : Packed(Shape{static_cast<int>(numbers.rows()), static_cast<int>(numbers.cols())})
{
    put<float>(0, numbers, false);
}

Packed Packed::ofTransposed(const MatrixRef& numbers)
{
    Packed weights(Shape{static_cast<int>(numbers.cols()), static_cast<int>(numbers.rows())});
    weights.put<float>(0, numbers, true);
    return weights;
}

std::vector<Packed> Packed::together(const std::vector<Shape>& shapes)
{
    constexpr qint64 enough = 64 << 20;
    std::vector<Packed> all;
    while (all.size() < shapes.size()) {
        std::size_t end = all.size();
        qint64 bytes = 0;
        while (end < shapes.size() && bytes < enough)
            bytes += shapes[end++].bytes();
        const std::shared_ptr<std::byte> block = allocateAligned(bytes);
        for (std::byte* place = block.get(); all.size() < end; place += shapes[all.size() - 1].bytes())
            all.emplace_back(shapes[all.size()], std::shared_ptr<std::byte>(block, place));
    }
    return all;
}

std::byte* Packed::panelOf(Index col) const
{
    return m_panels.get() + (col / panelWidth * m_rows * panelWidth * bytesEach(m_precision));
}

template <class Number>
Number* Packed::at(Index row, Index col) const
{
    return reinterpret_cast<Number*>(panelOf(col)) + (row * panelWidth) + (col % panelWidth);
}

template <class Number>
void Packed::put(int first, const Eigen::Ref<const MatrixOf<Number>>& numbers, bool turned)
{
    if (!turned) {
        for (int col = 0; col < m_cols; col += panelWidth) {
            Eigen::Map<Eigen::Matrix<Number, Eigen::Dynamic, panelWidth, Eigen::RowMajor>> panel(
                at<Number>(first, col), numbers.rows(), panelWidth);
            if (col + panelWidth <= m_cols)
                panel = numbers.template middleCols<panelWidth>(col);
            else
                panel.leftCols(m_cols - col) = numbers.rightCols(m_cols - col);
        }
        return;
    }
    using Square = Eigen::Matrix<Number, 4, 4, Eigen::RowMajor>; // which Eigen turns within its registers
    const Index lines = numbers.rows() / 4 * 4;                  // line i is column `first` + i
    const int length = m_rows / 4 * 4;
    for (Index i = 0; i < lines; i += 4) {
        for (int j = 0; j < length; j += 4) {
            Square square = numbers.template block<4, 4>(i, j);
            square.transposeInPlace();
            Eigen::Map<Square, 0, Eigen::OuterStride<panelWidth>>(at<Number>(j, first + i)) = square;
        }
    }
    for (Index i = 0; i < numbers.rows(); ++i) {
        for (int j = i < lines ? length : 0; j < m_rows; ++j)
            *at<Number>(j, first + i) = numbers(i, j);
    }
}

template void Packed::put<float>(int, const MatrixRef&, bool);
template void Packed::put<Bits16>(int, const Eigen::Ref<const MatrixOf<Bits16>>&, bool);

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

template <class Number>
MatrixOf<Number> Packed::stored(Span rows, Span cols) const
{
    MatrixOf<Number> numbers(rows.count, cols.count);
    for (int col = cols.first, run = 0; col < cols.end(); col += run) {
        run = std::min(panelWidth - (col % panelWidth), cols.end() - col);
        numbers.middleCols(col - cols.first, run)
            = Eigen::Map<const MatrixOf<Number>, 0, Eigen::OuterStride<panelWidth>>(at<Number>(rows.first, col),
                                                                                    rows.count, run);
    }
    return numbers;
}

Matrix Packed::block(Span rows, Span cols) const
{
    const auto [down, across] = m_turned ? std::pair{cols, rows} : std::pair{rows, cols};
    Matrix numbers = m_precision == Precision::Float32 ? stored<float>(down, across)
                                                       : widened(stored<Bits16>(down, across), m_precision);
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
    const std::vector<Span> colBlocks = narrowing(m_cols, count, rowBlocks.count());
    Matrix product(count, m_cols);
    const double cost = std::max(count, 8) * static_cast<double>(x.cols()) * m_cols; // few rows wait for memory
    parallelFor(rowBlocks.count() * static_cast<int>(colBlocks.size()), cost, job, [&](int task) {
        const Span r = rowBlocks[task % rowBlocks.count()];
        const Span c = colBlocks[task / rowBlocks.count()];
        kernels::multiply({x.data() + (r.first * x.outerStride()), x.outerStride(), panelOf(c.first), m_precision,
                           Index{m_rows} * panelWidth, &product(r.first, c.first), m_cols, r.count,
                           static_cast<int>(x.cols()), c.count});
        if (bias.size() > 0)
            product.block(r.first, c.first, r.count, c.count).rowwise() += bias.row(0).segment(c.first, c.count);
    });
    return product;
}

} // namespace lab
