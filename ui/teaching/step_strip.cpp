#include "ui/teaching/step_strip.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace lab {

StepStrip::StepStrip(LessonPlayer& player) : m_player(player)
{
    setAccessibleName(tr("Steps"));
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    connect(&player, &LessonPlayer::changed, this, qOverload<>(&QWidget::update));
}

QSize StepStrip::sizeHint() const
{
    return {px(100), px(14)};
}

int StepStrip::stepAt(int x) const
{
    return std::clamp(x * m_player.count() / width(), 0, m_player.count() - 1);
}

void StepStrip::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (int index = 0; index < m_player.count(); ++index) {
        const double pitch = 1.0 * width() / m_player.count();
        const double tall = px(index == m_player.index() ? 10 : 5);
        painter.setBrush(m_player.isPassed(index)        ? theme().accentText
                             : index == m_player.index() ? theme().faint
                                                         : theme().border);
        painter.drawRoundedRect(QRectF(index * pitch, (height() - tall) / 2, pitch - std::min(3.0, pitch / 4), tall),
                                2.5, 2.5);
    }
}

void StepStrip::mousePressEvent(QMouseEvent* event)
{
    m_player.goTo(stepAt(event->pos().x()));
}

bool StepStrip::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip || !m_player.isOpen())
        return QWidget::event(event);
    const auto* help = dynamic_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainTip(m_player.lesson().steps[stepAt(help->pos().x())].title), this);
    return true;
}

} // namespace lab
