#include "ui/window/application.h"

#include "core/base/job.h"

#include <QAbstractSpinBox>
#include <QScrollBar>

namespace lab {

bool Application::notify(QObject* receiver, QEvent* event)
{
    // Qt runs the menus of these two in a nested event loop.
    if (event->type() == QEvent::ContextMenu
        && (qobject_cast<QScrollBar*>(receiver) || qobject_cast<QAbstractSpinBox*>(receiver)))
        return true;
    try {
        return QApplication::notify(receiver, event);
    } catch (...) {
        const QString message = failureOf([] { throw; });
        const auto report = [this, message] {
            failureOf([&] { Q_EMIT failed(message); }); // a message that can't be shown must not cause another
        };
        if (!message.isEmpty())
            QMetaObject::invokeMethod(this, report, Qt::QueuedConnection);
        return true;
    }
}

} // namespace lab
