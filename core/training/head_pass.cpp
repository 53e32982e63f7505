#include "core/training/head_pass.h"

#include "core/engine/transformer.h"

namespace lab {
namespace {

Table turned(const Table& x, const std::vector<float>& frequencies)
{
    return frequencies.empty() ? x : rotated(x, frequencies);
}

} // namespace

Table logSoftmax(Table scores)
{
    for (auto row : scores.rowwise()) {
        row.array() -= row.maxCoeff();
        row.array() -= std::log(row.array().exp().sum());
    }
    return scores;
}

Table excessOver(const Table& scores, double free)
{
    return scores - scores.cwiseMin(free).cwiseMax(-free);
}

HeadPass::HeadPass(const HeadRules& rules, const Table& q, const Table& k)
    : m_rules(rules)
    , m_q(turned(q, rules.rotaryFrequencies))
    , m_k(turned(k, rules.rotaryFrequencies))
{
    const Table readers = m_q(rules.rows, Eigen::all);
    scores = readers * m_k.transpose() * rules.factor;
    logShares = logSoftmax((rules.mask.array() != 0).select(scores, -std::numeric_limits<double>::infinity()));
    shares = logShares.array().exp() * rules.mask.array();
}

HeadPass::Gradients HeadPass::back(const Table& scoresGradient) const
{
    const Table dotsGradient = scoresGradient * m_rules.factor;
    const Table readers = m_q(m_rules.rows, Eigen::all);
    Table qGradient = Table::Zero(m_q.rows(), m_q.cols());
    qGradient(m_rules.rows, Eigen::all) = Table(dotsGradient * m_k);

    // The gradient goes back through a rotation by turning the other way.
    std::vector<float> backwards = m_rules.rotaryFrequencies;
    std::ranges::transform(backwards, backwards.begin(), std::negate());
    return {turned(qGradient, backwards), turned(dotsGradient.transpose() * readers, backwards)};
}

} // namespace lab
