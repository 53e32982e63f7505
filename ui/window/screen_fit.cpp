#include "ui/window/screen_fit.h"

#include <QEvent>
#include <QScreen>
#include <QWindow>

namespace lab {

namespace {

void fitToScreen(QWidget& window)
{
    if (window.isMaximized() || window.isFullScreen())
        return;
    const QMargins frame = window.windowHandle() ? window.windowHandle()->frameMargins() : QMargins();
    const QRect place = fittedInto(window.geometry(), frame, window.screen()->availableGeometry());
    window.setMinimumSize(window.minimumSize().boundedTo(place.size()));
    if (place != window.geometry())
        window.setGeometry(place);
}

/// A frame's size is known only once the window is on screen.
class FirstExposure : public QObject {
public:
    explicit FirstExposure(QWidget& window) : QObject(&window), m_window(window)
    {
        window.windowHandle()->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::Expose && m_window.windowHandle()->isExposed()) {
            watched->removeEventFilter(this);
            QMetaObject::invokeMethod(this, [this] { fitToScreen(m_window); }, Qt::QueuedConnection);
        }
        return false;
    }

private:
    QWidget& m_window;
};

} // namespace

QRect fittedInto(QRect geometry, const QMargins& frame, const QRect& available)
{
    const QRect room = available.marginsRemoved(frame);
    geometry.setSize(geometry.size().boundedTo(room.size()));
    geometry.moveTo(std::clamp(geometry.left(), room.left(), room.left() + room.width() - geometry.width()),
                    std::clamp(geometry.top(), room.top(), room.top() + room.height() - geometry.height()));
    return geometry;
}

void showOnScreen(QWidget& window)
{
    fitToScreen(window);
    window.show();
    new FirstExposure(window);
}

} // namespace lab
