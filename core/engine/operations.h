// The small pieces of maths around attention. Paper arithmetic runs them all in double; the engine has kernels for the
// hot ones.
#pragma once

#include "core/engine/architecture.h"

#include <cmath>
#include <numbers>

namespace lab {

/// The position waves: coordinate i is the sine (even i) or cosine (odd i) of the position divided by this.
inline double waveDivisor(int coordinate, int width)
{
    return std::pow(10000.0, static_cast<double>(coordinate - (coordinate % 2)) / width);
}

inline double positionWave(double position, int coordinate, int width)
{
    const double angle = position / waveDivisor(coordinate, width);
    return coordinate % 2 == 0 ? std::sin(angle) : std::cos(angle);
}

/// Pair i turns by base^(−2i ÷ size) radians a position, where `size` counts the coordinates that turn.
inline std::vector<float> rotaryFrequencies(int size, double base)
{
    std::vector<float> frequencies(size / 2);
    for (int pair = 0; pair < size / 2; ++pair)
        frequencies[pair] = 1.0F / static_cast<float>(std::pow(base, 2.0 * pair / size));
    return frequencies;
}

/// In float32, as the models that were trained with it have it.
inline float rotaryAngle(Index position, float frequency)
{
    return static_cast<float>(position) * frequency;
}

/// The row of the position bias table for a key that is `offset` places after its query. Near distances have a row
/// each, and far ones share rows on a logarithmic scale.
inline int distanceBucket(int offset, bool causal, const Architecture& model)
{
    const int buckets = causal ? model.distanceBuckets : model.distanceBuckets / 2;
    const int side = !causal && offset > 0 ? buckets : 0;
    const int distance = causal ? std::max(-offset, 0) : std::abs(offset);
    const int near = buckets / 2;
    if (distance < near)
        return side + distance;
    const float far = std::log(static_cast<float>(distance) / static_cast<float>(near))
        / static_cast<float>(std::log(static_cast<double>(model.farthestDistance) / near));
    return side + std::min(buckets - 1, near + static_cast<int>(far * static_cast<float>(buckets - near)));
}

/// What a norm subtracts from a row, and what it then divides by.
struct RowSpread {
    double mean = 0;
    double spread = 1;
};

template <class Row>
RowSpread spreadOf(const Row& row, const Architecture& model)
{
    const auto numbers = row.template cast<double>().array();
    const double mean = model.normKind == NormKind::Layer ? numbers.mean() : 0;
    return {mean, std::sqrt((numbers - mean).square().mean() + model.normEpsilon)};
}

/// Brings each row to the same size, and multiplies it by the gain (1 × width).
template <class Number>
MatrixOf<Number> normalized(MatrixOf<Number> x, const MatrixOf<Number>& gain, const Architecture& model)
{
    for (auto row : x.rowwise()) {
        const RowSpread size = spreadOf(row, model);
        row = (row.array() - static_cast<Number>(size.mean)) / static_cast<Number>(size.spread) * gain.row(0).array();
    }
    return x;
}

template <class Number>
MatrixOf<Number> activated(const MatrixOf<Number>& matrix, Activation activation)
{
    const auto x = matrix.array();
    constexpr Number half = 0.5;
    switch (activation) {
    case Activation::Gelu:
        return matrix.unaryExpr([](Number v) { return half * v * std::erfc(-v / std::numbers::sqrt2_v<Number>); });
    case Activation::GeluTanh: {
        const auto slope = static_cast<Number>(std::sqrt(2 / std::numbers::pi));
        return half * x * (1 + (slope * (x + (static_cast<Number>(0.044715) * x.cube()))).tanh());
    }
    case Activation::QuickGelu: return x / (1 + (static_cast<Number>(-1.702) * x).exp());
    case Activation::Silu: return x / (1 + (-x).exp());
    case Activation::Tanh: return x.tanh();
    case Activation::Relu: break;
    }
    return x.max(Number{0});
}

/// Leaves small numbers nearly as they are, and keeps all between −cap and cap.
template <class Number>
MatrixOf<Number> capped(const MatrixOf<Number>& x, double cap)
{
    return x.unaryExpr([limit = static_cast<Number>(cap)](Number v) { return limit * std::tanh(v / limit); });
}

} // namespace lab
