// Gradient descent on a task, a step at a time. A Trainer is a value, so a copy can go on in another thread.
#pragma once

#include "core/training/adam.h"
#include "core/training/task.h"

namespace lab {

/// The weights after some step, as a scene holds them.
struct WeightsAtStep {
    int step = 0;
    Supplied weights;
};

class Trainer {
    Q_DECLARE_TR_FUNCTIONS(lab::Trainer)

public:
    static constexpr double goal = 0.95; ///< training is done when every share or probability has reached this
    static constexpr double pass = 0.8;  ///< below this at the end, it has failed
    static constexpr int mostSteps = 5000;

    explicit Trainer(Task task);

    const Task& task() const { return *m_task; }
    int steps() const { return static_cast<int>(m_losses.size()) - 1; }
    const Loss& loss() const { return m_loss; }
    /// The loss at the start, and after each step.
    const std::vector<double>& losses() const { return m_losses; }
    bool isDone() const { return m_loss.weakest() >= goal; }
    WeightsAtStep moment() const;

    /// Throws an Error if the step diverges, and then nothing has changed.
    void step(double rate);
    /// Steps until it is done, or has made `last` steps in all.
    void runTo(int last, double rate, const Job& job = {});
    /// Forgets the steps after an earlier moment.
    void rewind(const WeightsAtStep& moment);

private:
    std::shared_ptr<const Task> m_task;
    std::vector<AdamMatrix> m_matrices;
    Loss m_loss;
    std::vector<double> m_losses;
};

/// Reads a typed learning rate. Throws an Error unless it is a number above 0.
double parseRate(const QString& text);

/// The scene with these weights as starting values.
Scene withWeights(Scene scene, const Supplied& weights);

} // namespace lab
