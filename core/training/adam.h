// A matrix under training with Adam (Kingma and Ba, 2015): gradient descent with a step size for each weight.
#pragma once

#include "core/base/matrix.h"

#include <cmath>

namespace lab {

class AdamMatrix {
public:
    template <class Number>
    explicit AdamMatrix(const MatrixOf<Number>& start)
        : numbers(start.template cast<double>())
        , gradient(Table::Zero(start.rows(), start.cols()))
        , m_mean(gradient)
        , m_square(gradient)
    {
    }

    /// Moves each number by about `rate` against its gradient, and clears the gradient.
    void step(double rate)
    {
        constexpr double meanMemory = 0.9;
        constexpr double squareMemory = 0.999;
        ++m_steps;
        m_mean = meanMemory * m_mean + (1 - meanMemory) * gradient;
        m_square = squareMemory * m_square + (1 - squareMemory) * gradient.cwiseAbs2();
        numbers.array() -= rate * m_mean.array() / (1 - std::pow(meanMemory, m_steps))
            / ((m_square.array() / (1 - std::pow(squareMemory, m_steps))).sqrt() + 1e-8);
        gradient.setZero();
    }

    Table numbers;
    Table gradient;

private:
    Table m_mean;
    Table m_square;
    int m_steps = 0;
};

} // namespace lab
