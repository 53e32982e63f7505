// The right side of a product: a learned matrix for all of a layer's heads, or a head's keys or values. It is laid out
// once, in the order in which the kernels read it. 16-bit weights stay as they are, and the kernels widen them.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/scene/names.h"

#include <map>

namespace lab {

using MatrixRef = Eigen::Ref<const Matrix>;

class Packed {
public:
    struct Shape {
        int rows = 0;
        int cols = 0;
        Precision precision = Precision::Float32;

        qint64 bytes() const;
    };

    explicit Packed(const MatrixRef& numbers);
    /// numbersᵀ
    static Packed ofTransposed(const MatrixRef& numbers);
    /// One that is yet to be filled.
    explicit Packed(Shape shape, std::shared_ptr<std::byte> memory = nullptr);
    /// Many such. They lie in a few large blocks of memory, which go back to the system whole.
    static std::vector<Packed> together(const std::vector<Shape>& shapes);
    /// Fills the rows from `first` on, or if `turned` the columns, from a multiple of 4 on.
    /// `Number` is float or Bits16, as the precision is.
    template <class Number>
    void put(int first, const Eigen::Ref<const MatrixOf<Number>>& numbers, bool turned);

    int rows() const { return m_turned ? m_cols : m_rows; }
    int cols() const { return m_turned ? m_rows : m_cols; }

    /// Shares the numbers. Only one of the two can multiply: the one that was laid out.
    Packed transposed() const;
    /// Shares the numbers.
    Packed leftCols(int count) const;

    Matrix block(Span rows, Span cols) const;
    /// x · the first x.cols() rows of these weights, plus a bias (1 × cols) if there is one; on the pool.
    Matrix multiply(const MatrixRef& x, const Job& job, const Matrix& bias = {}) const;

private:
    std::byte* panelOf(Index col) const;
    template <class Number>
    Number* at(Index row, Index col) const;
    template <class Number>
    MatrixOf<Number> stored(Span rows, Span cols) const;

    std::shared_ptr<std::byte> m_panels;
    int m_rows;
    int m_cols;
    Precision m_precision;
    bool m_turned = false;
};

/// All of a model's weights. Those of a head are listed under head 0, with the layer's heads side by side.
using Parameters = std::map<MatrixId, Packed>;

} // namespace lab
