// A learned matrix, for all of a layer's heads at once. How its numbers are stored is its own business.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/scene/names.h"

#include <map>

namespace lab {

class Weights {
public:
    explicit Weights(Matrix numbers) : m_numbers(std::make_shared<const Matrix>(std::move(numbers))) {}

    int rows() const { return static_cast<int>(m_transposed ? m_numbers->cols() : m_numbers->rows()); }
    int cols() const { return static_cast<int>(m_transposed ? m_numbers->rows() : m_numbers->cols()); }

    /// Shares the numbers.
    Weights transposed() const;
    Matrix block(Span rows, Span cols) const;

    /// x · these weights, on the pool.
    Matrix multiply(const Matrix& x, const Job& job) const;

private:
    MatrixPtr m_numbers;
    bool m_transposed = false;
};

/// All of a model's weights. Those of a head are listed under head 0, with the layer's heads side by side.
using Parameters = std::map<MatrixId, Weights>;

} // namespace lab
