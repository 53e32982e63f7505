// The matrix types. Rows are tokens, so both are stored row by row.
#pragma once

#include "core/base/precision.h"

#include <Eigen/Core>

#include <memory>

namespace lab {

template <class Number>
using MatrixOf = Eigen::Matrix<Number, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

using Matrix = MatrixOf<float>; ///< what the engine computes in, as real models do
using Table = MatrixOf<double>; ///< numbers as typed, or as worked on paper
using MatrixPtr = std::shared_ptr<const Matrix>;
using TablePtr = std::shared_ptr<const Table>;
using Eigen::Index;

Matrix widened(const MatrixOf<Bits16>& bits, Precision precision);

} // namespace lab
