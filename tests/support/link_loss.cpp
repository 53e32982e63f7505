#include "tests/support/link_loss.h"

#include "core/training/head_pass.h"

#include <numeric>

namespace lab {

LinkLoss linkLoss(const Table& input, const Table& wq, const Table& wk, const std::vector<Link>& links)
{
    constexpr double freeScores = 5;
    constexpr double penalty = 0.05;

    HeadRules rules{std::vector<Index>(input.rows()), Table::Ones(input.rows(), input.rows()),
                    1 / std::sqrt(static_cast<double>(wq.cols()))};
    std::iota(rules.rows.begin(), rules.rows.end(), 0);
    const HeadPass pass(rules, input * wq, input * wk);

    const Table excess = excessOver(pass.scores, freeScores);
    double loss = penalty * excess.squaredNorm();
    Table scoresGradient = 2 * penalty * excess;
    for (const Link& link : links) {
        loss -= link.importance * pass.logShares(link.row, link.col);
        scoresGradient.row(link.row) += link.importance * pass.shares.row(link.row);
        scoresGradient(link.row, link.col) -= link.importance;
    }

    const auto [qGradient, kGradient] = pass.back(scoresGradient);
    return {loss, qGradient * wq.transpose() + kGradient * wk.transpose(), input.transpose() * qGradient,
            input.transpose() * kGradient};
}

} // namespace lab
