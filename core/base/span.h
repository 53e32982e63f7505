// Runs of rows or columns.
#pragma once

#include <algorithm>

namespace lab {

struct Span {
    int first = 0;
    int count = 0;

    int end() const { return first + count; }
    bool contains(int index) const { return index >= first && index < end(); }
    bool operator==(const Span&) const = default;
};

/// Cuts 0…total into spans of a fixed size. The cut never depends on the number of threads, so no result does.
struct Blocks {
    int total = 0;
    int size = 1;

    int count() const { return (total + size - 1) / size; }
    Span operator[](int block) const { return {block * size, std::min(size, total - (block * size))}; }
};

} // namespace lab
