// The right side of a product: a learned matrix for all of a layer's heads, or a head's keys or values. It is laid out
// once, in the order in which the kernels read it.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/scene/names.h"

#include <map>

namespace lab {

using MatrixRef = Eigen::Ref<const Matrix>;

class Packed {
public:
    explicit Packed(const MatrixRef& numbers);
    /// numbersᵀ
    static Packed ofTransposed(const MatrixRef& numbers);
    /// A matrix, or its transpose, that is read some rows at a time and so never held twice.
    static Packed read(int rows, int cols, bool transposed, const std::function<Matrix(Span rows)>& rowsAt);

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
    Packed(int rows, int cols);
    void putRows(int first, const MatrixRef& numbers);
    void putCols(int first, const MatrixRef& transposed);
    float* at(Index row, Index col) const;

    std::shared_ptr<float> m_panels;
    int m_rows;
    int m_cols;
    bool m_turned = false;
};

/// All of a model's weights. Those of a head are listed under head 0, with the layer's heads side by side.
using Parameters = std::map<MatrixId, Packed>;

} // namespace lab
