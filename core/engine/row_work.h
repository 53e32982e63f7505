// The kernels that work on each row alone, for Eigen's matrices and spread over the pool.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/engine/architecture.h"

namespace lab {

/// `gain` and `shift` are one row each.
Matrix norm(Matrix x, const Matrix& gain, const Matrix& shift, const Architecture& model, const Job& job);
Matrix activate(Matrix x, Activation activation, const Job& job);
bool isFinite(const Matrix& x);

} // namespace lab
