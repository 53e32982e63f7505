// How widely scores spread as the head size d grows, measured on seeded random queries and keys.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"

#include <vector>

namespace lab {

class Spread {
public:
    static constexpr int largestSize = 512;
    static constexpr int queries = 250;
    static constexpr int keys = 8; ///< that each query has to itself

    /// Every coordinate is drawn from a normal distribution with mean 0 and standard deviation 1. Size d uses the first
    /// d coordinates, so that neighbouring sizes can be compared.
    explicit Spread(int seed, const Job& job = {});

    /// queries × keys, at a size from 1 to `largestSize`; ÷ √size if `scaled`.
    Table scores(int size, bool scaled) const;
    Table shares(int size, bool scaled) const;
    /// The row whose largest share, without ÷ √d, is the median.
    int typicalRow(int size) const;
    /// The standard deviation of all those scores.
    double deviation(int size, bool scaled) const;

private:
    std::vector<Table> m_dots; ///< for each size
    std::vector<double> m_deviations;
};

} // namespace lab
