#include "core/analysis/neighbours.h"

#include "core/base/ranking.h"

namespace lab {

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
    for (const int other : largestFirst(similarities.size(), count + 1, similarities)) {
        if (other != id && std::ssize(neighbours) < count)
            neighbours.push_back({other, similarities[other]});
    }
    return neighbours;
}

} // namespace lab
