// A matrix as it is shown: the engine's floats, or doubles that were typed or worked out. Cheap to copy.
#pragma once

#include "core/base/decimal.h"
#include "core/base/matrix.h"

#include <QList>

namespace lab {

class Grid {
public:
    Grid() = default;
    explicit Grid(MatrixPtr floats) : m_floats(std::move(floats)), m_largest(largestOf(*m_floats)) {}
    explicit Grid(Table doubles)
        : m_doubles(std::make_shared<const Table>(std::move(doubles)))
        , m_largest(largestOf(*m_doubles))
    {
    }

    bool isNull() const { return !m_floats && !m_doubles; }
    int rows() const { return static_cast<int>(m_floats ? m_floats->rows() : m_doubles ? m_doubles->rows() : 0); }
    int cols() const { return static_cast<int>(m_floats ? m_floats->cols() : m_doubles ? m_doubles->cols() : 0); }

    /// For printing and for arithmetic: a float is read as its shortest decimal.
    double at(Index row, Index col) const
    {
        return m_floats ? shortestDecimal((*m_floats)(row, col)) : (*m_doubles)(row, col);
    }
    /// For colours and positions: many times faster.
    double rough(Index row, Index col) const { return m_floats ? (*m_floats)(row, col) : (*m_doubles)(row, col); }
    /// The largest size of any cell.
    double largest() const { return m_largest; }

    Table table() const
    {
        return m_floats ? Table(m_floats->unaryExpr([](float value) { return shortestDecimal(value); })) : *m_doubles;
    }
    Table roughTable() const { return m_floats ? Table(m_floats->cast<double>()) : *m_doubles; }

    Grid transposed() const
    {
        return rearranged([](const auto& numbers) { return numbers.transpose(); });
    }
    Grid row(int index) const
    {
        return rearranged([index](const auto& numbers) { return numbers.middleRows(index, 1); });
    }

    /// Some rows and columns; an empty list means all.
    Grid picked(const QList<int>& rows, const QList<int>& cols) const
    {
        if (rows.isEmpty() && cols.isEmpty())
            return *this;
        return rearranged([&](const auto& numbers) {
            std::decay_t<decltype(numbers)> part(rows.isEmpty() ? numbers.rows() : rows.size(),
                                                 cols.isEmpty() ? numbers.cols() : cols.size());
            for (int row = 0; row < part.rows(); ++row) {
                for (int col = 0; col < part.cols(); ++col)
                    part(row, col) = numbers(rows.value(row, row), cols.value(col, col));
            }
            return part;
        });
    }

    /// With `value` wherever `places` isn't 0.
    Grid filled(const Grid& places, float value) const
    {
        return rearranged([&](const auto& numbers) {
            return numbers.NullaryExpr(rows(), cols(), [&](Index row, Index col) {
                return places.rough(row, col) != 0 ? value : numbers(row, col);
            });
        });
    }

    /// Whether both share the very same numbers.
    bool operator==(const Grid&) const = default;

private:
    template <class Numbers>
    static double largestOf(const Numbers& numbers)
    {
        return numbers.size() > 0 ? numbers.cwiseAbs().maxCoeff() : 0;
    }

    template <class Rearrange>
    Grid rearranged(const Rearrange& rearrange) const
    {
        if (m_floats)
            return Grid(std::make_shared<const Matrix>(rearrange(*m_floats)));
        return m_doubles ? Grid(Table(rearrange(*m_doubles))) : Grid();
    }

    MatrixPtr m_floats;
    TablePtr m_doubles;
    double m_largest = 0;
};

} // namespace lab
