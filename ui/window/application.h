// The application, in which an error that a slot or an event throws becomes a message.
#pragma once

#include <QApplication>

namespace lab {

class Application : public QApplication {
    Q_OBJECT

public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override;

Q_SIGNALS:
    /// Sent from the event loop, once the failed event is over.
    void failed(const QString& message);
};

} // namespace lab
