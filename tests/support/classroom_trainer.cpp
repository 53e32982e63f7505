#include "tests/support/classroom_trainer.h"

#include "core/base/decimal.h"
#include "core/base/json.h"
#include "core/engine/operations.h"
#include "core/training/adam.h"
#include "tests/support/corpus.h"
#include "tests/support/link_loss.h"

namespace lab {
namespace {

/// Two decimals, so that the weights on a projector are the very weights in use.
Table rounded(const AdamMatrix& matrix)
{
    return matrix.numbers.unaryExpr([](double value) { return roundDecimal(value, 2); });
}

} // namespace

ClassroomWeights trainClassroom(int seed, int steps)
{
    constexpr int batch = 32;
    constexpr double firstRate = 0.01;
    const Settings sizes;
    const int width = sizes.embeddingSize;
    const QStringList vocabulary = corpusVocabulary();

    AdamMatrix table(randomEmbeddings(seed, vocabulary, width));
    AdamMatrix wq(randomWeights(seed, HeadId{}[Stage::Wq], width, sizes.headSize));
    AdamMatrix wk(randomWeights(seed, HeadId{}[Stage::Wk], width, sizes.headSize));

    Random random(seed, "corpus");
    for (int step = 0; step < steps; ++step) {
        for (int example = 0; example < batch; ++example) {
            const Sentence sentence = generateSentence(random);
            std::vector<Index> ids;
            Table input(sentence.words.size(), width);
            for (int position = 0; position < input.rows(); ++position) {
                ids.push_back(std::ranges::lower_bound(vocabulary, sentence.words[position]) - vocabulary.begin());
                for (int i = 0; i < width; ++i)
                    input(position, i) = table.numbers(ids.back(), i) + positionWave(position, i, width);
            }
            const LinkLoss loss = linkLoss(input, wq.numbers, wk.numbers, sentence.links);
            wq.gradient += loss.wqGradient;
            wk.gradient += loss.wkGradient;
            for (int position = 0; position < input.rows(); ++position)
                table.gradient.row(ids[position]) += loss.inputGradient.row(position);
        }
        for (AdamMatrix* matrix : {&table, &wq, &wk})
            matrix->step(firstRate * (steps - step) / steps);
    }
    return {vocabulary, rounded(table), rounded(wq), rounded(wk)};
}

QByteArray weightsText(const ClassroomWeights& weights)
{
    return jsonBlock({{"vocabulary", jsonText(QJsonArray::fromStringList(weights.vocabulary))},
                      {"embedding_table", jsonText(weights.embeddings)},
                      {"wq", jsonText(weights.wq)},
                      {"wk", jsonText(weights.wk)}})
        + '\n';
}

} // namespace lab
