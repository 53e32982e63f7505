#include "core/training/trainer.h"

#include "core/base/error.h"
#include "core/base/limits.h"

namespace lab {

Trainer::Trainer(Task task)
    : m_task(std::make_shared<const Task>(std::move(task)))
    , m_matrices(m_task->start.begin(), m_task->start.end())
    , m_loss(m_task->loss(m_task->start))
    , m_losses{m_loss.value}
{
}

WeightsAtStep Trainer::moment() const
{
    WeightsAtStep moment{steps()};
    for (std::size_t index = 0; index < m_matrices.size(); ++index)
        moment.weights[m_task->ids[index]] = std::make_shared<const Table>(m_matrices[index].numbers.unaryExpr(
            [](double value) { return shortestDecimal(static_cast<float>(value)); }));
    return moment;
}

void Trainer::step(double rate)
{
    const auto diverged = [&](const QString& sign) {
        return Error(tr("Training diverged at step %1: %2. Try a learning rate below %3.")
                         .arg(num(steps() + 1), sign, formatTyped(rate)));
    };
    std::vector<AdamMatrix> matrices = m_matrices;
    std::vector<Table> weights;
    for (AdamMatrix& matrix : matrices) {
        matrix.gradient = m_loss.gradients[weights.size()];
        matrix.step(rate);
        if (!(matrix.numbers.array().abs() <= limits::magnitude).all())
            throw diverged(tr("a weight passed the limit of 1,000,000"));
        weights.push_back(matrix.numbers);
    }
    // A loss may rise and recover. This far above its start, softmax is saturated on the wrong answer.
    Loss loss = m_task->loss(weights);
    if (!std::isfinite(loss.value) || loss.value > (10 * m_losses.front()) + 20)
        throw diverged(tr("the loss, which began at %1, shot up to %2")
                           .arg(QString::number(m_losses.front(), 'g', 3), QString::number(loss.value, 'g', 3)));
    m_matrices = std::move(matrices);
    m_loss = std::move(loss);
    m_losses.push_back(m_loss.value);
}

void Trainer::runTo(int last, double rate, const Job& job)
{
    while (steps() < last && !isDone()) {
        job.check();
        step(rate);
    }
}

void Trainer::rewind(const WeightsAtStep& moment)
{
    std::vector<Table> weights;
    weights.reserve(m_task->ids.size());
    for (const MatrixId& id : m_task->ids)
        weights.push_back(*moment.weights.at(id));
    m_matrices = std::vector<AdamMatrix>(weights.begin(), weights.end());
    m_loss = m_task->loss(weights);
    m_losses.resize(moment.step + 1);
}

double parseRate(const QString& text)
{
    const double rate = parseNumber(text);
    if (rate <= 0)
        throw Error(tr("The learning rate must be above 0."));
    return rate;
}

Scene withWeights(Scene scene, const Supplied& weights)
{
    for (const auto& [id, numbers] : weights)
        scene.matrices[id] = numbers;
    return scene;
}

} // namespace lab
