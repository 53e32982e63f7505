#include "core/engine/row_work.h"

#include "core/kernels/kernels.h"

#include <numbers>

namespace lab {
namespace {

/// `cost` is in multiplications a number.
void eachRow(Matrix& x, double cost, const Job& job, const std::function<void(float* row)>& work)
{
    const Blocks blocks{static_cast<int>(x.rows()), 8};
    parallelFor(blocks.count(), cost * static_cast<double>(x.size()), job, [&](int block) {
        for (int row = blocks[block].first; row < blocks[block].end(); ++row)
            work(x.row(row).data());
    });
}

} // namespace

Matrix norm(Matrix x, const Matrix& gain, const Matrix& shift, const Architecture& model, const Job& job)
{
    eachRow(x, 30, job, [&](float* row) {
        kernels::normalize(row, gain.data(), shift.data(), static_cast<int>(x.cols()),
                           model.normKind == NormKind::Layer, model.normEpsilon);
    });
    return x;
}

Matrix activate(Matrix x, Activation activation, const Job& job)
{
    const auto slope = static_cast<float>(2 * std::sqrt(2 / std::numbers::pi)); // (1 + tanh u) ÷ 2 is sigmoid(2u)
    eachRow(x, 30, job, [&](float* row) {
        switch (activation) {
        case Activation::Relu: Eigen::ArrayXf::Map(row, x.cols()) = Eigen::ArrayXf::Map(row, x.cols()).max(0.0F); break;
        case Activation::Gelu: kernels::gelu(row, x.cols()); break;
        case Activation::GeluTanh: kernels::gateBySigmoid(row, x.cols(), slope, slope * 0.044715F); break;
        case Activation::QuickGelu: kernels::gateBySigmoid(row, x.cols(), 1.702F, 0); break;
        case Activation::Silu: kernels::gateBySigmoid(row, x.cols(), 1, 0); break;
        case Activation::Tanh: std::transform(row, row + x.cols(), row, [](float v) { return std::tanh(v); }); break;
        }
    });
    return x;
}

bool isFinite(const Matrix& x)
{
    const Blocks blocks{static_cast<int>(x.rows()), 32};
    std::atomic<bool> finite = true;
    parallelFor(blocks.count(), 2.0 * static_cast<double>(x.size()), {}, [&](int block) {
        if (!kernels::allFinite(x.row(blocks[block].first).data(), blocks[block].count * x.cols()))
            finite = false;
    });
    return finite;
}

} // namespace lab
