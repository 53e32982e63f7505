// The random generator. Saved scenes depend on its exact output, so it is part of the file format.
#pragma once

#include <QString>

#include <cstdint>

namespace lab {

/// SplitMix64, started from the FNV-1a hash of a name so that each matrix and each word has a stream of its own.
class Random {
public:
    Random(std::uint64_t seed, const QString& name)
    {
        for (const char byte : name.toUtf8())
            m_state = (m_state ^ static_cast<std::uint8_t>(byte)) * 0x100000001b3;
        m_state = next() ^ seed;
    }

    std::uint64_t next()
    {
        std::uint64_t bits = m_state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// From 0 up to, but not including, 1.
    double unit() { return static_cast<double>(next() >> 11) * 0x1p-53; }
    double between(double low, double high) { return low + ((high - low) * unit()); }
    int below(qint64 count) { return static_cast<int>(unit() * static_cast<double>(count)); }

    template <class List>
    auto pick(const List& list)
    {
        return list[below(std::ssize(list))];
    }

private:
    std::uint64_t m_state = 0xcbf29ce484222325;
};

} // namespace lab
