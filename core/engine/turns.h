// The cosines and sines of rotary positions. Every head of every layer needs the same ones, so they are kept.
#pragma once

#include "core/engine/operations.h"

#include <deque>
#include <mutex>

namespace lab {

template <class Number>
struct Turns {
    int firstPosition;
    std::vector<float> frequencies;
    MatrixOf<Number> cosines; ///< positions × frequencies
    MatrixOf<Number> sines;

    /// For at least that many positions, from the first on.
    static std::shared_ptr<const Turns> upTo(int firstPosition, Index positions, const std::vector<float>& frequencies)
    {
        constexpr std::size_t mostKept = 4;
        static std::mutex mutex;
        static auto& kept = *new std::deque<std::shared_ptr<const Turns>>; // it has to outlive the pool's threads
        const std::scoped_lock lock(mutex);
        for (const std::shared_ptr<const Turns>& turns : kept) {
            if (turns->cosines.rows() >= positions && turns->firstPosition == firstPosition
                && turns->frequencies == frequencies)
                return turns;
        }
        kept.push_front(
            std::make_shared<const Turns>(firstPosition, 2 * positions, frequencies)); // with room for a text to grow
        kept.resize(std::min(kept.size(), mostKept));
        return kept.front();
    }

    Turns(int firstPosition, Index positions, const std::vector<float>& frequencies)
        : firstPosition(firstPosition)
        , frequencies(frequencies)
        , cosines(positions, std::ssize(frequencies))
        , sines(positions, std::ssize(frequencies))
    {
        for (Index position = 0; position < positions; ++position) {
            for (Index pair = 0; pair < cosines.cols(); ++pair) {
                const Number angle = rotaryAngle(firstPosition + position, frequencies[pair]);
                cosines(position, pair) = std::cos(angle);
                sines(position, pair) = std::sin(angle);
            }
        }
    }
};

} // namespace lab
