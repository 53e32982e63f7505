#include "ui/widgets/glide.h"

#include "ui/widgets/controls.h"

#include <QSettings>

namespace lab {

bool isAnimated()
{
    return QSettings().value("animated", true).toBool();
}

void setAnimated(bool animated)
{
    QSettings().setValue("animated", animated);
}

Glide::Glide(QWidget& widget) : m_widget(widget)
{
    m_clock.setStartValue(0.0);
    m_clock.setEndValue(1.0);
    m_clock.setDuration(450);
    m_clock.setEasingCurve(QEasingCurve::OutCubic);
    QObject::connect(&m_clock, &QVariantAnimation::valueChanged, &widget, qOverload<>(&QWidget::update));
}

Table Glide::now() const
{
    return isMoving() ? Table(m_from + (m_clock.currentValue().toDouble() * (m_to - m_from))) : m_to;
}

Table Glide::towards(const Table& target, bool jump)
{
    if (isInPicture(m_widget))
        return target;
    const bool sameShape = target.rows() == m_to.rows() && target.cols() == m_to.cols();
    if (!sameShape || target != m_to) {
        m_from = now();
        m_to = target;
        m_clock.stop();
        if (sameShape && !jump && isAnimated())
            m_clock.start();
    }
    return now();
}

} // namespace lab
