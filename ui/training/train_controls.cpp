#include "ui/training/train_controls.h"

#include "core/base/error.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace lab {

TrainControls::TrainControls(Messages& messages, TrainingRun& run, QWidget* first)
    : m_run(run)
    , m_play(makeButton({}, "trainPlay"))
    , m_rate(makeNumberField("trainRate", tr("Learning rate"),
                             [&messages, &run](const QString& typed) {
                                 try {
                                     run.setRate(typed.isEmpty() ? std::nullopt : std::optional(parseRate(typed)));
                                 } catch (const Error& error) {
                                     messages.refuse(error.message());
                                 }
                             }))
    , m_slider(new QSlider(Qt::Horizontal))
    , m_step(makeLabel({}, "muted"))
{
    setObjectName("panel");
    QPushButton* step = makeButton(tr("Step"), "trainStep");
    QPushButton* fresh = makeButton(tr("New start"), "trainRestart");
    m_play->setDefault(true);
    m_play->setToolTip(plainTip(tr("Starts from small random weights, and improves them step by step.")));
    step->setToolTip(plainTip(tr("One step of gradient descent (Adam).")));
    fresh->setToolTip(plainTip(tr("Starts from other small random weights.")));
    m_rate->setPlaceholderText(tr("auto"));
    m_rate->setToolTip(plainTip(tr("About how far a step moves each weight.")));
    m_slider->setObjectName("trainSlider");
    m_slider->setAccessibleName(tr("Training step"));
    ignoreWheel(m_slider);
    m_step->setObjectName("trainStepNumber");

    QBoxLayout* row
        = inRow({first, m_play, step, fresh, makeLabel(tr("Learning rate"), "label"), m_rate, m_slider, m_step}, 6);
    row->setContentsMargins(10, 6, 10, 6);
    row->insertSpacing(6, 8);
    row->insertSpacing(4, 8);
    setLayout(row);

    connect(m_play, &QPushButton::clicked, this, [&run] { run.isPlaying() ? run.pause() : run.play(); });
    connect(step, &QPushButton::clicked, &run, &TrainingRun::step);
    connect(fresh, &QPushButton::clicked, this, [&run] {
        run.pause();
        run.start(true);
    });
    connect(m_slider, &QSlider::sliderPressed, &run, &TrainingRun::pause);
    connect(m_slider, &QSlider::valueChanged, &run, &TrainingRun::showMoment);
    connect(&run, &TrainingRun::changed, this, &TrainControls::refresh);
    refresh();
}

void TrainControls::refresh()
{
    // These keep the width of their longest text, so that nothing shifts under the mouse.
    m_play->setFixedWidth(m_play->fontMetrics().horizontalAdvance(tr("Pause")) + (2 * m_play->fontMetrics().height()));
    m_step->setFixedWidth(m_step->fontMetrics().horizontalAdvance(tr("step %1").arg(Trainer::mostSteps)) + 4);
    m_play->setText(m_run.isPlaying() ? tr("Pause") : m_run.isAtEnd() ? tr("Again") : tr("Play"));
    m_step->setText(tr("step %1").arg(m_run.stepInView()));
    const std::optional<double> rate = m_run.rate();
    followNumber(m_rate, rate ? formatTyped(*rate) : QString());

    const QSignalBlocker quiet(m_slider);
    m_slider->setEnabled(m_run.moments().size() > 1);
    m_slider->setMaximum(std::max(static_cast<int>(m_run.moments().size()) - 1, 0));
    m_slider->setValue(m_run.momentInView());
}

} // namespace lab
