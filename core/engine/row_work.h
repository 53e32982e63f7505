// The kernels that work on each row alone, for Eigen's matrices and spread over the pool.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/engine/architecture.h"

namespace lab {

/// Each allowed cell becomes e^score ÷ its row's total of those. The row's largest score is subtracted first, which
/// changes no share and keeps the powers from overflowing. An excluded cell is exactly 0, and so is a row with nothing
/// allowed.
Matrix softmax(Matrix scores, const Matrix& mask);
/// `gain` and `shift` are 1 × width.
Matrix norm(Matrix x, const Matrix& gain, const Matrix& shift, const Architecture& model, const Job& job);
Matrix activate(Matrix x, Activation activation, const Job& job);
bool isFinite(const Matrix& x);

} // namespace lab
