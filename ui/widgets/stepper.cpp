#include "ui/widgets/stepper.h"

#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {

Stepper::Stepper(ViewState& view, const QString& next, std::initializer_list<QWidget*> others)
    : m_view(view)
    , m_back(makeButton("← " + tr("Step back"), "stepBack"))
    , m_next(makeButton(next + " →", "stepOn", "accent"))
    , m_play(makeButton(tr("Play"), "stepPlay"))
{
    setObjectName("panel");
    QWidget* buttons = together({m_back, m_next, m_play});
    buttons->setObjectName("stepper");
    QBoxLayout* row = inRow({buttons});
    for (QWidget* other : others)
        row->addWidget(other, row->count() == 1 ? 1 : 0);
    row->setContentsMargins(9, 5, 9, 5);
    setLayout(row);

    m_timer.setInterval(900);
    connect(&m_timer, &QTimer::timeout, this, [this] { step(1); });
    connect(m_back, &QPushButton::clicked, this, [this] {
        setPlaying(false);
        step(-1);
    });
    connect(m_next, &QPushButton::clicked, this, [this] { step(1); });
    connect(m_play, &QPushButton::clicked, this, [this] {
        const bool starts = !m_timer.isActive();
        if (starts && !canStep(1) && !m_grows)
            goTo(1);
        setPlaying(starts);
    });
}

QSize Stepper::sizeHint() const
{
    return QSize(QFrame::sizeHint().width(), m_next->sizeHint().height() + (2 * frameWidth()))
        .grownBy(layout()->contentsMargins());
}

int Stepper::follow(const View& view, int total, bool grow)
{
    m_total = total;
    m_grows = grow;
    m_step = std::min(view.step.value_or(total), total);
    m_back->setEnabled(canStep(-1));
    m_next->setEnabled(canStep(1) || grow);
    return m_step;
}

void Stepper::goTo(int step)
{
    m_step = step;
    m_view.change([&](View& view) { view.step = step < m_total ? std::optional(step) : std::nullopt; });
}

void Stepper::step(int by)
{
    if (canStep(by)) {
        goTo(m_step + by);
    } else if (by > 0 && m_grows) {
        goTo(m_total);
        Q_EMIT growthWanted();
    } else {
        setPlaying(false);
    }
}

void Stepper::setPlaying(bool playing)
{
    if (playing)
        m_timer.start();
    else
        m_timer.stop();
    m_play->setText(playing ? tr("Pause") : tr("Play"));
}

void Stepper::hideEvent(QHideEvent*)
{
    setPlaying(false);
}

} // namespace lab
