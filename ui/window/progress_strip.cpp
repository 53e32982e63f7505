#include "ui/window/progress_strip.h"

#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace lab {

ProgressStrip::ProgressStrip(Results& results)
{
    constexpr int quietFor = 400; // ms; quicker work would only flicker
    constexpr int steps = 100;
    QLabel* label = makeLabel({}, "muted");
    auto* bar = new QProgressBar;
    bar->setRange(0, steps);
    bar->setTextVisible(false);
    QPushButton* button = makeButton({}, "stopOrResume", "link");
    setLayout(inRow({label, bar, button}, 1));
    layout()->setContentsMargins({});
    hide();

    connect(&results, &Results::progressed, this, [=, this, &results](const QString& what, double fraction) {
        const bool working = !what.isEmpty();
        if (!working)
            m_busyFor.invalidate();
        else if (!m_busyFor.isValid())
            m_busyFor.start();
        label->setText(working ? what : tr("Stopped; dimmed numbers are old"));
        bar->setValue(qRound(fraction * steps));
        bar->setVisible(working);
        button->setText(working ? tr("Stop") : tr("Go on"));
        setVisible(working ? m_busyFor.hasExpired(quietFor) : results.isStopped());
    });
    connect(button, &QPushButton::clicked, this, [&results] { results.setStopped(!results.isStopped()); });
}

} // namespace lab
