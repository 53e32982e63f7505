#include "core/explanation/projection.h"

#include <Eigen/Eigenvalues>

namespace lab {
namespace {

/// The strongest directions of a wide matrix, by subspace iteration from a fixed start: a full decomposition of 1,024
/// coordinates would take seconds.
Eigen::MatrixXd strongSubspace(const Eigen::MatrixXd& centred)
{
    constexpr Index directions = 6;
    constexpr int rounds = 12;
    const Index size = centred.cols();
    if (size <= directions)
        return Eigen::MatrixXd::Identity(size, size);
    Eigen::MatrixXd basis = Eigen::MatrixXd::NullaryExpr(
        size, directions, [](Index row, Index col) { return std::sin(static_cast<double>((row + 1) * (col + 2))); });
    for (int round = 0; round < rounds; ++round) {
        const Eigen::MatrixXd grown = centred.transpose() * (centred * basis);
        basis = grown.householderQr().householderQ() * Eigen::MatrixXd::Identity(size, directions);
    }
    return basis;
}

} // namespace

Projection Projection::of(const Table& values)
{
    if (values.cols() <= 2 || values.rows() == 0)
        return {Table::Identity(values.cols(), 2)};

    const Eigen::MatrixXd centred = values.rowwise() - values.colwise().mean();
    const Eigen::MatrixXd basis = strongSubspace(centred);
    const Eigen::MatrixXd narrow = centred * basis;
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(narrow.transpose() * narrow);
    Projection projection{basis * solver.eigenvectors().rightCols(2).rowwise().reverse()};
    for (auto axis : projection.axes.colwise()) {
        if (axis.sum() < 0) // an eigenvector's sign is arbitrary, and the plot shouldn't flip with it
            axis = -axis;
    }
    const double variance = centred.squaredNorm();
    projection.kept = variance > 0 ? solver.eigenvalues().tail(2).sum() / variance : 1;
    return projection;
}

} // namespace lab
