// Highway includes this file once for each instruction set.
#include "core/kernels/kernels.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <numbers>

// Vectors whose size is known only at run time can't be kept in arrays, and ARM64 machines all have NEON.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/kernels/kernels.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/cache_control.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lab::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, panelWidth>;
using Vector = hn::Vec<Floats>;
constexpr Floats d;
constexpr int lanes = static_cast<int>(hn::MaxLanes(d));

// A tile of sums fills most of the registers: 32 where vectors are 16 floats wide, and else 16.
constexpr int tileRows = 6;
constexpr int tileVectors = lanes == 16 ? 4 : 2;
constexpr int sliceDepth = 384; // of a panel: 24 KB, which stays in the first cache

/// The first `count` floats, and `filler` in the other lanes.
HWY_INLINE Vector loadSome(const float* from, std::ptrdiff_t count, float filler = 0)
{
    if (HWY_LIKELY(count >= lanes))
        return hn::LoadU(d, from);
    std::array<float, lanes> some{};
    for (int lane = 0; lane < lanes; ++lane)
        some[lane] = lane < count ? from[lane] : filler;
    return hn::LoadU(d, some.data());
}

HWY_INLINE void storeSome(Vector numbers, float* to, std::ptrdiff_t count)
{
    if (HWY_LIKELY(count >= lanes)) {
        hn::StoreU(numbers, d, to);
        return;
    }
    std::array<float, lanes> all{};
    hn::StoreU(numbers, d, all.data());
    std::copy_n(all.begin(), count, to);
}

template <class Weight>
HWY_INLINE Vector loadWidened(const Weight* from)
{
    if constexpr (std::is_same_v<Weight, float>)
        return hn::LoadU(d, from);
    else
        return hn::PromoteTo(d, hn::LoadU(hn::Rebind<Weight, Floats>(), from));
}

/// One tile over one slice of the depth.
struct Tile {
    const float* a;
    const void* panel;
    float* c;
    int depth;
    int cols;
    bool adds;
    const char* ahead; ///< weights that are needed next, and how many bytes of them to ask for at each step
    int aheadStep;
};

// NOLINTBEGIN(modernize-avoid-c-arrays,modernize-loop-convert): unrolled, these arrays are the registers
template <class Weight, int rows, int vectors>
HWY_NOINLINE void multiplyTile(const Product& product, const Tile& tile)
{
    Vector sums[rows][vectors];
#pragma GCC unroll 32
    for (int index = 0; index < rows * vectors; ++index)
        sums[index / vectors][index % vectors] = hn::Zero(d);
    const std::ptrdiff_t next = lanes == panelWidth ? product.panelStride : lanes;
    const std::ptrdiff_t stride = product.aStride;
#pragma GCC unroll 6
    for (int row = 0; row < rows; ++row) { // the sums go there at the end
        hwy::Prefetch(tile.c + (row * product.cStride));
        hwy::Prefetch(tile.c + (row * product.cStride) + panelWidth - 1);
    }
    const auto* panel = static_cast<const Weight*>(tile.panel);
    const char* ahead = tile.ahead;
#pragma GCC unroll 4
    for (const float *a = tile.a, *end = a + tile.depth; a != end; ++a, panel += panelWidth, ahead += tile.aheadStep) {
        Vector weights[vectors];
#pragma GCC unroll 4
        for (int v = 0; v < vectors; ++v)
            weights[v] = loadWidened(panel + (v * next));
#pragma GCC unroll 4
        for (int v = 0; v < (lanes == panelWidth ? vectors : 1); ++v)
            hwy::Prefetch(ahead + (v * next * sizeof(Weight)));
#pragma GCC unroll 6
        for (int row = 0; row < rows; ++row) {
            const Vector factor = hn::Set(d, a[row * stride]);
#pragma GCC unroll 4
            for (int v = 0; v < vectors; ++v)
                sums[row][v] = hn::MulAdd(factor, weights[v], sums[row][v]);
        }
    }
#pragma GCC unroll 32
    for (int index = 0; index < rows * vectors; ++index) {
        const int col = index % vectors * lanes;
        float* c = tile.c + (index / vectors * product.cStride) + col;
        const Vector sum = sums[index / vectors][index % vectors];
        storeSome(tile.adds ? hn::Add(loadSome(c, tile.cols - col), sum) : sum, c, tile.cols - col);
    }
}
// NOLINTEND(modernize-avoid-c-arrays,modernize-loop-convert)

template <class Weight, int vectors>
void multiplyStrip(const Product& product, Tile tile)
{
    constexpr std::array byRows{multiplyTile<Weight, 1, vectors>, multiplyTile<Weight, 2, vectors>,
                                multiplyTile<Weight, 3, vectors>, multiplyTile<Weight, 4, vectors>,
                                multiplyTile<Weight, 5, vectors>, multiplyTile<Weight, 6, vectors>};
    // Between them, the tiles of a strip fetch the next strip's weights from memory while they compute.
    const int tiles = (product.rows + tileRows - 1) / tileRows;
    tile.aheadStep = static_cast<int>(((panelWidth * sizeof(Weight)) + tiles - 1) / tiles);
    for (int row = 0; row < product.rows; row += tileRows) {
        byRows[std::min(product.rows - row, tileRows) - 1](product, tile);
        tile.a += tileRows * product.aStride;
        tile.c += tileRows * product.cStride;
        tile.ahead += tile.depth * tile.aheadStep;
    }
}

template <class Function>
HWY_INLINE void transform(float* numbers, std::ptrdiff_t count, const Function& function)
{
    for (std::ptrdiff_t at = 0; at < count; at += lanes)
        storeSome(function(loadSome(numbers + at, count - at)), numbers + at, count - at);
}

/// e^−80 is 10^−35; smaller floats are slow and change nothing.
constexpr float vanishes = -80;

struct SigmoidGate {
    float linear;
    float cubic;

    HWY_INLINE Vector operator()(Vector x) const
    {
        const Vector near = hn::Clamp(x, hn::Set(d, -1e4F), hn::Set(d, 1e4F)); // its cube stays finite
        const Vector power = hn::Mul(near, hn::MulAdd(hn::Mul(near, near), hn::Set(d, -cubic), hn::Set(d, -linear)));
        const Vector bounded = hn::Clamp(power, hn::Set(d, vanishes), hn::Set(d, -vanishes));
        return hn::IfThenZeroElse(hn::Gt(power, bounded), hn::Div(x, hn::Add(hn::Set(d, 1), hn::Exp(d, bounded))));
    }
};

/// erfc by formula 7.1.26 of Abramowitz and Stegun, which is within 1.5 × 10^−7.
struct Gelu {
    HWY_INLINE Vector operator()(Vector x) const
    {
        const Vector z = hn::Min(hn::Mul(hn::Abs(x), hn::Set(d, 1 / std::numbers::sqrt2_v<float>)), hn::Set(d, 8));
        const Vector t = hn::Div(hn::Set(d, 1), hn::MulAdd(z, hn::Set(d, 0.3275911F), hn::Set(d, 1)));
        Vector sum = hn::Set(d, 1.061405429F);
        for (const float factor : {-1.453152027F, 1.421413741F, -0.284496736F, 0.254829592F, 0.0F})
            sum = hn::MulAdd(sum, t, hn::Set(d, factor));
        const Vector tail = hn::IfThenElseZero(
            hn::Lt(z, hn::Set(d, 8)), hn::Mul(hn::Mul(sum, hn::Set(d, 0.5F)), hn::Exp(d, hn::Neg(hn::Mul(z, z)))));
        return hn::Mul(x, hn::IfThenElse(hn::Lt(x, hn::Zero(d)), tail, hn::Sub(hn::Set(d, 1), tail)));
    }
};

/// Σ (x − mean) or its square, in double, since the squares of floats can overflow.
double sumOf(const float* row, int count, double mean, bool squared)
{
    constexpr hn::ScalableTag<double> wide;
    constexpr hn::Rebind<float, decltype(wide)> narrow;
    constexpr int step = static_cast<int>(hn::MaxLanes(wide));
    auto sums = hn::Zero(wide);
    int at = 0;
    for (; at + step <= count; at += step) {
        const auto x = hn::Sub(hn::PromoteTo(wide, hn::LoadU(narrow, row + at)), hn::Set(wide, mean));
        sums = hn::Add(sums, squared ? hn::Mul(x, x) : x);
    }
    double sum = hn::GetLane(hn::SumOfLanes(wide, sums));
    for (; at < count; ++at)
        sum += (row[at] - mean) * (squared ? row[at] - mean : 1);
    return sum;
}

template <class Weight>
void multiplyBy(const Product& product)
{
    const auto panelAt = [&](int col, int depth) {
        return static_cast<const Weight*>(product.panels) + (col / panelWidth * product.panelStride)
            + (depth * panelWidth) + (col % panelWidth);
    };
    for (int first = 0; first == 0 || first < product.depth; first += sliceDepth) {
        const int depth = std::min(product.depth - first, sliceDepth);

        for (int col = 0; col < product.cols;) {
            const bool whole = product.cols - col > (tileVectors - 1) * lanes;
            const int end = col + ((whole ? tileVectors : 1) * lanes);
            const Weight* ahead = end < product.cols ? panelAt(end, first) : panelAt(0, first + depth);
            (whole
                 ? multiplyStrip<Weight, tileVectors>
                 : multiplyStrip<Weight, 1>)(product,
                                             {product.a + first, panelAt(col, first), product.c + col, depth,
                                              product.cols - col, first > 0, reinterpret_cast<const char*>(ahead), 0});
            col = end;
        }
    }
}

void multiplyWith(const Product& product)
{
    switch (product.precision) {
    case Precision::Float32: multiplyBy<float>(product); break;
    case Precision::BFloat16: multiplyBy<hwy::bfloat16_t>(product); break;
    case Precision::Float16: multiplyBy<hwy::float16_t>(product); break;
    }
}

constexpr float excluded = -std::numeric_limits<float>::infinity();

float excludeWith(float* row, const float* mask, int count)
{
    const Vector none = hn::Set(d, excluded);
    Vector largest = none;
    for (int at = 0; at < count; at += lanes) {
        const Vector allowed = hn::IfThenElse(hn::Eq(loadSome(mask + at, count - at), hn::Zero(d)), none,
                                              loadSome(row + at, count - at));
        storeSome(allowed, row + at, count - at);
        largest = hn::Max(largest, allowed);
    }
    return hn::GetLane(hn::MaxOfLanes(d, largest));
}

float exponentiateWith(float* row, float largest, int count)
{
    Vector total = hn::Zero(d);
    for (int at = 0; at < count; at += lanes) {
        const Vector score = hn::Sub(loadSome(row + at, count - at, excluded), hn::Set(d, largest));
        const Vector power
            = hn::IfThenElseZero(hn::Gt(score, hn::Set(d, vanishes)), hn::Exp(d, hn::Max(score, hn::Set(d, vanishes))));
        storeSome(power, row + at, count - at);
        total = hn::Add(total, power);
    }
    return hn::GetLane(hn::SumOfLanes(d, total));
}

void divideWith(float* row, float total, int count)
{
    for (int at = 0; at < count; at += lanes)
        storeSome(hn::Div(loadSome(row + at, count - at), hn::Set(d, total)), row + at, count - at);
}

void normalizeWith(float* row, const float* gain, const float* shift, int count, bool centred, double epsilon)
{
    const double mean = centred ? sumOf(row, count, 0, false) / count : 0;
    const Vector spread = hn::Set(d, static_cast<float>(std::sqrt((sumOf(row, count, mean, true) / count) + epsilon)));
    for (int at = 0; at < count; at += lanes) {
        const Vector x = hn::Div(hn::Sub(loadSome(row + at, count - at), hn::Set(d, static_cast<float>(mean))), spread);
        storeSome(hn::MulAdd(x, loadSome(gain + at, count - at), loadSome(shift + at, count - at)), row + at,
                  count - at);
    }
}

void gateBySigmoidWith(float* numbers, std::ptrdiff_t count, float linear, float cubic)
{
    transform(numbers, count, SigmoidGate{linear, cubic});
}

void geluWith(float* numbers, std::ptrdiff_t count)
{
    transform(numbers, count, Gelu{});
}

bool allFiniteWith(const float* numbers, std::ptrdiff_t count)
{
    Vector faults = hn::Zero(d); // x − x has no bit set, unless x is infinite or NaN
    for (std::ptrdiff_t at = 0; at < count; at += lanes) {
        const Vector x = loadSome(numbers + at, count - at);
        faults = hn::Or(faults, hn::Sub(x, x));
    }
    return hn::AllTrue(d, hn::Eq(faults, hn::Zero(d)));
}

} // namespace
} // namespace lab::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lab::kernels {

HWY_EXPORT(multiplyWith);
HWY_EXPORT(excludeWith);
HWY_EXPORT(exponentiateWith);
HWY_EXPORT(divideWith);
HWY_EXPORT(normalizeWith);
HWY_EXPORT(gateBySigmoidWith);
HWY_EXPORT(geluWith);
HWY_EXPORT(allFiniteWith);

void multiply(const Product& product)
{
    HWY_DYNAMIC_DISPATCH(multiplyWith)(product);
}

float exclude(float* row, const float* mask, int count)
{
    return HWY_DYNAMIC_DISPATCH(excludeWith)(row, mask, count);
}

float exponentiate(float* row, float largest, int count)
{
    return HWY_DYNAMIC_DISPATCH(exponentiateWith)(row, largest, count);
}

void divide(float* row, float total, int count)
{
    HWY_DYNAMIC_DISPATCH(divideWith)(row, total, count);
}

void normalize(float* row, const float* gain, const float* shift, int count, bool centred, double epsilon)
{
    HWY_DYNAMIC_DISPATCH(normalizeWith)(row, gain, shift, count, centred, epsilon);
}

void gateBySigmoid(float* numbers, std::ptrdiff_t count, float linear, float cubic)
{
    HWY_DYNAMIC_DISPATCH(gateBySigmoidWith)(numbers, count, linear, cubic);
}

void gelu(float* numbers, std::ptrdiff_t count)
{
    HWY_DYNAMIC_DISPATCH(geluWith)(numbers, count);
}

bool allFinite(const float* numbers, std::ptrdiff_t count)
{
    return HWY_DYNAMIC_DISPATCH(allFiniteWith)(numbers, count);
}

std::vector<InstructionSet> instructionSets()
{
    std::vector<InstructionSet> sets;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets())
        sets.push_back({target, hwy::TargetName(target)});
    return sets;
}

void useOnly(std::int64_t id)
{
    hwy::SetSupportedTargetsForTest(id);
}

} // namespace lab::kernels
#endif
