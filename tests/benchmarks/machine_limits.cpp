#include "tests/benchmarks/machine_limits.h"

#include "core/base/job.h"
#include "core/kernels/kernels.h"
#include "tests/benchmarks/timing.h"

#include <QThreadPool>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/benchmarks/machine_limits.cpp"
// clang-format off
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace lab::test::HWY_NAMESPACE {
namespace {

/// Ten chains that don't wait for each other, and touch no memory. Returns how many multiply-adds that was.
double spin(int rounds, float factor)
{
    namespace hn = hwy::HWY_NAMESPACE;
    const hn::ScalableTag<float> d;
    const auto x = hn::Set(d, factor);
    // NOLINTNEXTLINE(readability-isolate-declaration)
    auto a = hn::Iota(d, 0), b = hn::Iota(d, 1), c = hn::Iota(d, 2), e = hn::Iota(d, 3), f = hn::Iota(d, 4),
         g = hn::Iota(d, 5), h = hn::Iota(d, 6), i = hn::Iota(d, 7), j = hn::Iota(d, 8), k = hn::Iota(d, 9);
    for (int round = 0; round < rounds; ++round) {
        // clang-format off
        a = hn::MulAdd(a, x, x); b = hn::MulAdd(b, x, x); c = hn::MulAdd(c, x, x); e = hn::MulAdd(e, x, x);
        f = hn::MulAdd(f, x, x); g = hn::MulAdd(g, x, x); h = hn::MulAdd(h, x, x); i = hn::MulAdd(i, x, x);
        j = hn::MulAdd(j, x, x); k = hn::MulAdd(k, x, x);
        // clang-format on
    }
    const auto all
        = hn::Add(hn::Add(hn::Add(hn::Add(a, b), hn::Add(c, e)), hn::Add(hn::Add(f, g), hn::Add(h, i))), hn::Add(j, k));
    return hn::GetLane(all) > 0 ? 10.0 * rounds * static_cast<double>(hn::Lanes(d)) : 0;
}

} // namespace
} // namespace lab::test::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lab::test {

HWY_EXPORT(spin);

double multiplyAddsPerSecond()
{
    const int threads = QThreadPool::globalInstance()->maxThreadCount();
    double best = 0; // other work on the machine can only lower it
    for (int run = 0; run < 20; ++run) {
        std::atomic<double> count = 0;
        const double time = millisecondsOf([&] {
            parallelFor(threads, 1e9, {}, [&](int) { count += HWY_DYNAMIC_DISPATCH(spin)(50'000'000, 0.5F); });
        });
        best = std::max(best, count / time * 1000);
    }
    return best;
}

double millisecondsToRead(double bytes)
{
    const std::vector<float> numbers(static_cast<std::size_t>(bytes / sizeof(float)), 1);
    const Blocks blocks{static_cast<int>(numbers.size()), 1 << 20};
    return medianOf(5, [&] {
        parallelFor(blocks.count(), 1e9, {},
                    [&](int block) { kernels::allFinite(&numbers[blocks[block].first], blocks[block].count); });
    });
}

} // namespace lab::test
#endif
