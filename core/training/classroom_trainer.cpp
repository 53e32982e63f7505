#include "core/training/classroom_trainer.h"

#include "core/base/decimal.h"
#include "core/engine/operations.h"
#include "core/training/link_loss.h"

namespace lab {
namespace {

/// A matrix under training with Adam (Kingma and Ba, 2015).
class Learner {
public:
    explicit Learner(const Matrix& start)
        : numbers(start.cast<double>())
        , gradient(Table::Zero(start.rows(), start.cols()))
        , m_mean(gradient)
        , m_square(gradient)
    {
    }

    void step(double rate)
    {
        constexpr double meanMemory = 0.9;
        constexpr double squareMemory = 0.999;
        ++m_steps;
        m_mean = meanMemory * m_mean + (1 - meanMemory) * gradient;
        m_square = squareMemory * m_square + (1 - squareMemory) * gradient.cwiseAbs2();
        numbers.array() -= rate * m_mean.array() / (1 - std::pow(meanMemory, m_steps))
            / ((m_square.array() / (1 - std::pow(squareMemory, m_steps))).sqrt() + 1e-8);
        gradient.setZero();
    }

    /// Two decimals, so that the weights on a projector are the very weights in use.
    Table rounded() const
    {
        return numbers.unaryExpr([](double value) { return roundDecimal(value, 2); });
    }

    Table numbers;
    Table gradient;

private:
    Table m_mean;
    Table m_square;
    int m_steps = 0;
};

} // namespace

ClassroomWeights trainClassroom(int seed, int steps)
{
    constexpr int batch = 32;
    constexpr double firstRate = 0.01;
    const Settings sizes;
    const int width = sizes.embeddingSize;
    const QStringList vocabulary = corpusVocabulary();

    Learner table(randomEmbeddings(seed, vocabulary, width));
    Learner wq(randomWeights(seed, HeadId{}[Stage::Wq], width, sizes.headSize));
    Learner wk(randomWeights(seed, HeadId{}[Stage::Wk], width, sizes.headSize));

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
            wq.gradient += loss.byWq;
            wk.gradient += loss.byWk;
            for (int position = 0; position < input.rows(); ++position)
                table.gradient.row(ids[position]) += loss.byInput.row(position);
        }
        for (Learner* learner : {&table, &wq, &wk})
            learner->step(firstRate * (steps - step) / steps);
    }
    return {vocabulary, table.rounded(), wq.rounded(), wk.rounded()};
}

} // namespace lab
