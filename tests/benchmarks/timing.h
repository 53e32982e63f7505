// What the benchmarks share.
#pragma once

#include <QElapsedTimer>

#include <algorithm>
#include <cmath>
#include <functional>
#include <vector>

namespace lab::test {

inline double percentile(std::vector<double> times, double part)
{
    std::ranges::sort(times);
    return times[std::lround(part * static_cast<double>(times.size() - 1))];
}

inline double millisecondsOf(const std::function<void()>& action)
{
    QElapsedTimer timer;
    timer.start();
    action();
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

inline double medianOf(int runs, const std::function<void()>& action)
{
    std::vector<double> times(runs);
    std::ranges::generate(times, [&] { return millisecondsOf(action); });
    return percentile(times, 0.5);
}

} // namespace lab::test
