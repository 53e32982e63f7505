#include "core/training/link_loss.h"

namespace lab {

LinkLoss linkLoss(const Table& input, const Table& wq, const Table& wk, const std::vector<Link>& links)
{
    constexpr double freeScores = 5;
    constexpr double penalty = 0.05;

    const double root = std::sqrt(static_cast<double>(wq.cols()));
    const Table q = input * wq;
    const Table k = input * wk;
    const Table scores = q * k.transpose() / root;

    const Table excess = scores - scores.cwiseMin(freeScores).cwiseMax(-freeScores);
    double loss = penalty * excess.squaredNorm();
    Table byScores = 2 * penalty * excess;
    for (const Link& link : links) {
        const Eigen::RowVectorXd shifted = scores.row(link.row).array() - scores.row(link.row).maxCoeff();
        const Eigen::RowVectorXd powers = shifted.array().exp();
        loss += link.importance * (std::log(powers.sum()) - shifted[link.col]);
        byScores.row(link.row) += link.importance * powers / powers.sum();
        byScores(link.row, link.col) -= link.importance;
    }

    const Table byQ = byScores * k / root;
    const Table byK = byScores.transpose() * q / root;
    return {loss, byQ * wq.transpose() + byK * wk.transpose(), input.transpose() * byQ, input.transpose() * byK};
}

} // namespace lab
