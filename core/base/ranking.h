// The largest of many numbers.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace lab {

/// The `most` indices below `count` that have the largest values, largest first. Ties go to the lower index.
template <class ValueAt>
std::vector<int> largestFirst(std::ptrdiff_t count, std::ptrdiff_t most, const ValueAt& valueAt)
{
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    const auto end = order.begin() + std::min(count, most);
    const auto rankOf = [&](int index) { return std::pair{-valueAt(index), index}; };
    if (end == order.end()) // where a partial sort is the slower one
        std::ranges::sort(order, {}, rankOf);
    else
        std::ranges::partial_sort(order, end, {}, rankOf);
    order.erase(end, order.end());
    return order;
}

} // namespace lab
