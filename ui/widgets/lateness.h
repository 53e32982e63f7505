// Whether a picture has waited for its own numbers long enough to be dimmed. Sooner, dimming would only flicker.
#pragma once

#include <QTimer>
#include <QWidget>

namespace lab {

class Lateness {
public:
    /// The widget is repainted when it becomes late.
    explicit Lateness(QWidget& widget)
    {
        m_timer.setSingleShot(true);
        m_timer.setInterval(150);
        QObject::connect(&m_timer, &QTimer::timeout, &widget, qOverload<>(&QWidget::update));
    }

    void setWaiting(bool waiting)
    {
        if (!std::exchange(m_waiting, waiting) && waiting)
            m_timer.start();
    }
    bool isLate() const { return m_waiting && !m_timer.isActive(); }

private:
    QTimer m_timer;
    bool m_waiting = false;
};

} // namespace lab
