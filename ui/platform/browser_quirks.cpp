// Works around what Qt's plugin for browsers does otherwise than those for desktops.
#include "ui/platform/platform.h"
#include "ui/widgets/controls.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QPointer>
#include <QStyleHints>
#include <QTimer>

namespace lab {
namespace {

class Quirks : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() == QEvent::MouseButtonPress) {
            preventDragAndDrop();
            m_pressed = true;
        } else if (event->type() == QEvent::Expose && std::exchange(m_pressed, false)) {
            const QPointer<QObject> window = watched;
            awaitNewNumbers();
            return window.isNull();
        } else if (event->type() == QEvent::Create || event->type() == QEvent::Show) {
            activateOnceShown(qobject_cast<QWidget*>(watched), event->type() == QEvent::Show);
        }
        return false;
    }

private:
    /// Qt would drag selected text in a nested event loop, which never ends here. Menus use the same distance, to pass
    /// over a press where they opened.
    static void preventDragAndDrop()
    {
        QGuiApplication::styleHints()->setStartDragDistance(
            QApplication::activePopupWidget() ? dragDistance : std::numeric_limits<int>::max());
    }

    /// After a press, a browser draws a frame before it wakes Qt, and would spend it on the old numbers. Those of a
    /// small scene come from their threads in less time than that frame takes.
    static void awaitNewNumbers()
    {
        for (const QDeadlineTimer soon(4, Qt::PreciseTimer); !soon.hasExpired();)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }

    /// Qt would activate a window while its widgets are still hidden, and so pass over the one that has the focus.
    static void activateOnceShown(QWidget* widget, bool shown)
    {
        if (!widget
            || (widget->windowType() != Qt::Window && widget->windowType() != Qt::Dialog
                && widget->windowType() != Qt::Sheet))
            return;
        widget->setAttribute(Qt::WA_ShowWithoutActivating);
        if (shown)
            QTimer::singleShot(0, widget, &QWidget::activateWindow);
    }

    bool m_pressed = false;
};

} // namespace

void platform::prepare()
{
    qApp->installEventFilter(new Quirks(qApp));
#if QT_VERSION >= QT_VERSION_CHECK(6, 8, 0) // the linter reads this with the desktop's Qt
    // Qt closes every menu after a press that no widget accepts, and so the one that the press has opened.
    QGuiApplication::styleHints()->setContextMenuTrigger(Qt::ContextMenuTrigger::Release);
#endif
}

} // namespace lab
