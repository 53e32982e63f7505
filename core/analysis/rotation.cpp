#include "core/analysis/rotation.h"

#include "core/engine/operations.h"

#include <complex>

namespace lab {

PairedVectors::PairedVectors(Sheet sheet, const Cell& dots)
    : m_sheet(std::move(sheet))
    , m_dots(dots)
    , m_frequencies(m_sheet.plan().architecture().frequenciesIn(dots.matrix.place))
    , m_pairs(m_frequencies.empty() ? m_sheet.plan().architecture().headSize / 2
                                    : static_cast<int>(m_frequencies.size()))
{
    const std::vector<MatrixId> operands = m_sheet.plan().catalog.at(dots.matrix).operands;
    m_query = m_sheet.grid(operands[0]).row(dots.row).table();
    m_key = m_sheet.grid(operands[1]).row(dots.col).table();
}

double PairedVectors::frequency(int pair) const
{
    return m_frequencies.empty() ? 0 : shortestDecimal(m_frequencies[pair]);
}

PairedVectors::Arrow PairedVectors::arrow(Stage stage, int pair) const
{
    const Plan& plan = m_sheet.plan();
    const MatrixId last = plan.catalog.lastFormOf(m_dots.matrix.place[stage]);
    const MatrixId unturned = m_frequencies.empty() ? last : plan.catalog.at(last).operands.front();
    const int row = stage == Stage::Q ? m_dots.row : m_dots.col;
    const Cell x{unturned, row, pair};
    const Cell y{unturned, row, pair + m_pairs};
    const Eigen::RowVectorXd& turned = stage == Stage::Q ? m_query : m_key;
    return {x,
            y,
            {m_sheet.value(x), m_sheet.value(y)},
            {turned[x.col], turned[y.col]},
            plan.architecture().firstPosition + row};
}

Eigen::RowVectorXd PairedVectors::productsWith(const Eigen::RowVectorXd& query) const
{
    const Eigen::RowVectorXd each = query.cwiseProduct(m_key);
    const Index rest = each.size() - (Index{2} * m_pairs);
    Eigen::RowVectorXd sums(m_pairs + (rest > 0 ? 1 : 0));
    sums.head(m_pairs) = each.head(m_pairs) + each.segment(m_pairs, m_pairs);
    sums.tail(sums.size() - m_pairs).setConstant(each.tail(rest).sum());
    return sums;
}

/// Rotation turns it further. Waves change what it is made from, and go through Wq.
Eigen::RowVectorXd PairedVectors::queryAt(int distance) const
{
    const Architecture& model = m_sheet.plan().architecture();
    const int further = distance - this->distance();
    Eigen::RowVectorXd query = m_query;
    for (int pair = 0; pair < std::ssize(m_frequencies); ++pair) {
        const std::complex turned
            = std::complex(m_query[pair], m_query[pair + m_pairs]) * std::polar(1.0, further * frequency(pair));
        query[pair] = turned.real();
        query[pair + m_pairs] = turned.imag();
    }
    if (model.positions == Positions::Sinusoidal) {
        const int position = model.firstPosition + m_dots.row;
        const Eigen::RowVectorXd change = Eigen::RowVectorXd::NullaryExpr(model.width, [&](Index index) {
            const auto coordinate = static_cast<int>(index);
            return positionWave(position + further, coordinate, model.width)
                - positionWave(position, coordinate, model.width);
        });
        query += change * m_sheet.grid(m_dots.matrix.place[Stage::Wq]).roughTable();
    }
    return query;
}

Eigen::RowVectorXd PairedVectors::scorePartsAt(int distance) const
{
    return productsWith(queryAt(distance)) / m_sheet.plan().architecture().divisor(m_dots.matrix.place.layer);
}

} // namespace lab
