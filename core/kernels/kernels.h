// The few hot loops, compiled for several instruction sets and chosen at run time. They take plain pointers, so that
// Eigen is built for one instruction set only. A row's result never depends on which other rows come with it.
#pragma once

#include "core/base/precision.h"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace lab::kernels {

/// The right side of a product is stored in panels of this many columns, each row after row.
constexpr int panelWidth = 16;

/// c (rows × cols) = a (rows × depth) · panels. Strides count numbers.
struct Product {
    const float* a;
    std::ptrdiff_t aStride;
    const void* panels;
    Precision precision; ///< of the panels
    std::ptrdiff_t panelStride;
    float* c;
    std::ptrdiff_t cStride;
    int rows;
    int depth;
    int cols;
};
void multiply(const Product& product);

// The three loops of softmax, each in place.

/// Sets the cells whose mask is 0 to −∞, and returns the row's largest number.
float exclude(float* row, const float* mask, int count);
/// e^(x − largest), which is exactly 0 for −∞. Returns the row's total.
float exponentiate(float* row, float largest, int count);
void divide(float* row, float total, int count);

/// In place: (x − mean) ÷ √(variance + epsilon) × gain + shift. Without `centred`, the mean counts as 0.
void normalize(float* row, const float* gain, const float* shift, int count, bool centred, double epsilon);

/// In place: x ÷ (1 + e^−(linear · x + cubic · x³)), which is the form of tanh GELU, quick GELU and SiLU.
void gateBySigmoid(float* numbers, std::ptrdiff_t count, float linear, float cubic);
/// In place: x ÷ 2 × (1 + erf(x ÷ √2)).
void gelu(float* numbers, std::ptrdiff_t count);

bool allFinite(const float* numbers, std::ptrdiff_t count);

struct InstructionSet {
    std::int64_t id;
    const char* name;
};
/// Those that this machine can run, the best first.
std::vector<InstructionSet> instructionSets();
/// For tests. An id of 0 goes back to the best.
void useOnly(std::int64_t id);

} // namespace lab::kernels
