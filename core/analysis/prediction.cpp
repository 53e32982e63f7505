#include "core/analysis/prediction.h"

#include "core/base/decimal.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/engine/transformer.h"

#include <numeric>

namespace lab {
namespace {

/// All indices, with at least the `sorted` largest values first and in order. Ties go to the lower index.
std::vector<int> ranked(const Eigen::RowVectorXd& values, Index sorted)
{
    std::vector<int> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    const auto before = [&](int a, int b) { return values[a] > values[b] || (values[a] == values[b] && a < b); };
    const auto end = order.begin() + std::min(sorted, values.size());
    std::ranges::nth_element(order, end, before);
    std::sort(order.begin(), end, before);
    return order;
}

} // namespace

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
    m_order = ranked(m_logits, std::max(most, mostShown));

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
    for (int rank = 0; rank < std::min<Index>(count, m_logits.size()); ++rank) {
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

Matrix logitLens(const Trace& trace, std::span<const LensPlace> places, const Job& job)
{
    const Plan& plan = trace.plan();
    const Stack stack = plan.predictingStack();
    const bool ofAll = plan.architecture().pooling == Pooling::Mean;
    const Steps step = Steps(plan, trace.parameters(), job, {{}}, Steps::Keep::NothingUnedited).at({stack});
    Matrix rows(places.size(), plan.architecture().width);
    std::map<int, MatrixPtr> results;
    for (Index row = 0; row < rows.rows(); ++row) {
        const auto [layer, token] = places[row];
        const MatrixId id = HeadId{stack, layer}[Stage::Result];
        MatrixPtr& result = results[layer];
        result = result ? result : trace.fetch(id, job).at(id);
        rows.row(row) = finalNorm(ofAll ? *result : Matrix(result->row(token)), step).colwise().mean();
    }
    return predict(rows, step);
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

std::vector<Neighbour> nearestNeighbours(const Trace& trace, int id, int count, const Job& job)
{
    const Architecture& model = trace.plan().architecture();
    const auto rowsAt
        = [&](Span rows) { return trace.weights().block(HeadId{}[Stage::EmbeddingTable], rows, {0, model.width}); };
    const Eigen::VectorXf own = rowsAt({id, 1}).row(0).normalized();
    const Blocks blocks{model.vocabulary, 256};
    Eigen::RowVectorXd similarities(model.vocabulary);
    parallelFor(blocks.count(), 2.0 * model.vocabulary * model.width, job, [&](int block) {
        const Matrix rows = rowsAt(blocks[block]);
        similarities.segment(blocks[block].first, blocks[block].count)
            = (rows * own).cwiseQuotient(rows.rowwise().norm().cwiseMax(1e-20F)).cast<double>();
    });

    std::vector<Neighbour> neighbours;
    for (const int other : ranked(similarities, count + 1)) {
        if (other != id && std::ssize(neighbours) < count)
            neighbours.push_back({other, similarities[other]});
    }
    return neighbours;
}

} // namespace lab
