#include "core/analysis/prediction.h"

#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/base/ranking.h"
#include "core/base/text.h"

namespace lab {

Distribution::Distribution(const Table& logits, const Sampling& sampling, Prediction kind)
    : m_sampling(kind >= Prediction::OneLabel ? Sampling{.topK = 0} : sampling)
    , m_logits(logits.row(0))
{
    constexpr int mostShown = 50;
    const int size = static_cast<int>(m_logits.size());
    const int most = m_sampling.topK > 0 ? std::min(m_sampling.topK, size) : size;
    m_probabilities = ((m_logits.array() - m_logits.maxCoeff()) / m_sampling.temperature).exp();
    m_total = m_probabilities.sum();
    m_probabilities /= m_total;
    if (kind == Prediction::EachLabel)
        m_probabilities = m_logits.unaryExpr([](double logit) { return 1 / (1 + std::exp(-logit)); });
    else if (kind == Prediction::Score)
        m_probabilities = m_logits;
    m_order = largestFirst(size, std::max(most, mostShown), m_logits);

    // Top-p keeps the fewest tokens that reach p of what top-k has left.
    double left = 0;
    for (int rank = 0; rank < most; ++rank)
        left += m_probabilities[m_order[rank]];
    while (m_kept < most && (m_sampling.topP >= 1 || m_keptProbability < m_sampling.topP * left))
        m_keptProbability += m_probabilities[m_order[m_kept++]];
}

std::vector<Candidate> Distribution::top(int count) const
{
    std::vector<Candidate> candidates;
    for (int rank = 0; rank < std::min<Index>(count, std::ssize(m_order)); ++rank) {
        const int id = m_order[rank];
        candidates.push_back(
            {id, m_logits[id], m_probabilities[id], rank < m_kept ? m_probabilities[id] / m_keptProbability : 0});
    }
    return candidates;
}

Distribution::Draw Distribution::draw(int position) const
{
    Draw draw{Random(m_sampling.seed, "draw " + num(position)).unit()};
    for (int rank = 0; rank < m_kept && draw.to <= draw.number; ++rank) {
        draw.id = m_order[rank];
        draw.from = draw.to;
        draw.to += m_probabilities[draw.id] / m_keptProbability;
    }
    return draw;
}

QString percentText(double probability)
{
    const bool nearAnEnd = probability < 0.01 || (probability > 0.999 && probability < 1);
    return formatNumber(100 * probability, {.decimals = nearAnEnd ? 2 : 1, .share = true}) + "\u00a0%";
}

QString probabilityText(double probability, Prediction kind)
{
    return kind == Prediction::Score ? formatNumber(probability, {}) : percentText(probability);
}

Candidate guessOf(const MatrixRef& logits, Prediction kind)
{
    if (kind >= Prediction::OneLabel)
        return Distribution(logits.cast<double>(), {}, kind).top(1).front();
    Candidate guess;
    const float largest = logits.row(0).maxCoeff(&guess.id);
    guess.logit = largest;
    guess.probability = 1 / static_cast<double>((logits.array() - largest).exp().sum());
    return guess;
}

} // namespace lab
