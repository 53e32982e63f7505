#include "core/models/classroom_weights.h"

#include "core/base/json.h"
#include "core/base/random.h"

namespace lab {
namespace {

constexpr double reach = 0.5; // of a random embedding, and of a weight that has three inputs

ClassroomWeights readBundled()
{
    const JsonValue root = readJsonFile(":/classroom/weights.json");
    return {root["vocabulary"].toStrings(), root["embedding_table"].toTable(), root["wq"].toTable(),
            root["wk"].toTable()};
}

void fill(Eigen::Ref<Matrix> numbers, Random random, double largest)
{
    for (Index row = 0; row < numbers.rows(); ++row) {
        for (Index col = 0; col < numbers.cols(); ++col)
            numbers(row, col) = static_cast<float>(random.between(-largest, largest));
    }
}

} // namespace

const ClassroomWeights& ClassroomWeights::bundled()
{
    static const ClassroomWeights weights = readBundled();
    return weights;
}

Matrix randomEmbeddings(int seed, const QStringList& words, int width)
{
    Matrix rows(words.size(), width);
    for (Index row = 0; row < rows.rows(); ++row)
        fill(rows.middleRows(row, 1), Random(seed, "word " + words[row]), reach);
    return rows;
}

Matrix randomWeights(int seed, const MatrixId& id, int rows, int cols)
{
    if (id.stage == Stage::AttentionGain || id.stage == Stage::FeedForwardGain)
        return Matrix::Ones(rows, cols);
    if (id.stage == Stage::AttentionShift || id.stage == Stage::FeedForwardShift)
        return Matrix::Zero(rows, cols);
    // Shrinking with the number of inputs keeps the products the same size at every width.
    Matrix weights(rows, cols);
    fill(weights, Random(seed, fullName(id)), reach * std::sqrt(3.0 / rows));
    return weights;
}

} // namespace lab
