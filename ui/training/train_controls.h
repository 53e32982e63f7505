// The row of controls of a training: play, step, a new start, the learning rate, and a slider through the steps.
#pragma once

#include "ui/training/training_run.h"

#include <QFrame>

class QLabel;
class QLineEdit;
class QPushButton;
class QSlider;

namespace lab {

class TrainControls : public QFrame {
    Q_OBJECT

public:
    /// `first` stands at the left.
    TrainControls(Messages& messages, TrainingRun& run, QWidget* first);

private:
    void refresh();

    TrainingRun& m_run;
    QPushButton* m_play;
    QLineEdit* m_rate;
    QSlider* m_slider;
    QLabel* m_step;
};

} // namespace lab
