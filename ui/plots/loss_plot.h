// The loss of a training run, step by step, with the step in view marked.
#pragma once

#include "ui/plots/plot.h"

namespace lab {

class LossPlot : public Plot {
    Q_OBJECT

public:
    explicit LossPlot(const Results& results);

    /// `losses` start at step 0. Without any, the plot shows `note`.
    void present(const std::vector<double>& losses, int step, const QString& note);

protected:
    void paint(QPainter& painter, const Snapshot& snapshot) override;

private:
    std::vector<double> m_losses;
    int m_step = 0;
    QString m_note;
};

} // namespace lab
