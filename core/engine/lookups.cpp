#include "core/engine/lookups.h"

#include "core/engine/operations.h"

namespace lab {

Matrix lookUp(Stage stage, Stage table, const Steps& step)
{
    const Tokens& tokens = step.plan.tokensOf(step.place.stack);
    Matrix rows(tokens.size(), step.model.width);
    for (int position = 0; position < tokens.size(); ++position) {
        const int row = step.plan.tableRow(step.place[stage], position);
        rows.row(position) = row == unknownId ? step.plan.model->embedUnknown(tokens[position].text)
                                              : step.weights.block(step.place[table], {row, 1}, {0, step.model.width});
    }
    return rows;
}

Matrix positions(Index tokens, const Steps& step)
{
    const int width = step.model.width;
    if (step.model.positions == Positions::Learned)
        return lookUp(Stage::Position, Stage::PositionTable, step);
    if (step.model.positions != Positions::Sinusoidal)
        return Matrix::Zero(tokens, width);
    return Matrix::NullaryExpr(tokens, width, [&](Index row, Index coordinate) {
        const Index position = step.model.firstPosition + row;
        return static_cast<float>(positionWave(static_cast<double>(position), static_cast<int>(coordinate), width));
    });
}

Matrix positionBias(Span readers, int sources, const Steps& step)
{
    const Matrix table = step.weights.whole(step.place[Stage::PositionBiasTable]); // buckets × heads
    const bool causal = step.model.isCausal(step.place.stack);
    Eigen::RowVectorXf byOffset(readers.count + sources);
    for (int i = 0; i < byOffset.size(); ++i)
        byOffset[i] = table(distanceBucket(i - readers.end(), causal, step.model), step.place.head);

    Matrix bias(readers.count, sources);
    for (int row = 0; row < readers.count; ++row)
        bias.row(row) = byOffset.segment(readers.count - row, sources);
    return bias;
}

Matrix ownMask(Span readers, int sources, const Steps& step)
{
    Matrix mask = Matrix::Zero(readers.count, sources);
    for (int row = 0; row < readers.count; ++row) {
        const Span read = step.model.readBy(readers.first + row, sources, step.place);
        std::fill_n(mask.row(row).data() + read.first, read.count, 1.0F);
    }
    return mask;
}

} // namespace lab
