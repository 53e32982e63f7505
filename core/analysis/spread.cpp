#include "core/analysis/spread.h"

#include "core/base/random.h"

#include <numbers>
#include <numeric>

namespace lab {
namespace {

/// By the Box–Muller transform: the standard library's distributions differ between machines.
double normal(Random& random)
{
    const double radius = std::sqrt(-2 * std::log(1 - random.unit()));
    return radius * std::cos(2 * std::numbers::pi * random.unit());
}

double divisor(int size, bool scaled)
{
    return scaled ? std::sqrt(size) : 1;
}

} // namespace

Spread::Spread(int seed, const Job& job)
{
    Random random(seed, "spread");
    Table dots = Table::Zero(queries, keys);
    for (int size = 1; size <= largestSize; ++size) {
        job.check();
        for (int row = 0; row < queries; ++row) {
            const double query = normal(random);
            for (int key = 0; key < keys; ++key)
                dots(row, key) += query * normal(random);
        }
        m_dots.push_back(dots);
        m_deviations.push_back(std::sqrt((dots.array() - dots.mean()).square().sum() / ((queries * keys) - 1)));
    }
}

Table Spread::scores(int size, bool scaled) const
{
    return m_dots.at(size - 1) / divisor(size, scaled);
}

Table Spread::shares(int size, bool scaled) const
{
    const Table powers = scores(size, scaled).array().exp(); // doubles hold e^700, which is 30 deviations away
    return powers.array().colwise() / powers.array().rowwise().sum();
}

int Spread::typicalRow(int size) const
{
    const Eigen::VectorXd largest = shares(size, false).rowwise().maxCoeff();
    std::vector<int> rows(queries);
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::sort(rows, {}, [&](int row) { return largest[row]; });
    return rows[queries / 2];
}

double Spread::deviation(int size, bool scaled) const
{
    return m_deviations.at(size - 1) / divisor(size, scaled);
}

} // namespace lab
