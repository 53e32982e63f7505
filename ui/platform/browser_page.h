// The program's end of its talk with the web page, all in JSON. packaging/web/site/program.js is the other end.
#pragma once

#include "core/hub/async.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QObject>

namespace lab::page {

/// Calls one of the page's functions, and returns its value.
QJsonValue call(const QString& name, const QJsonArray& arguments = {});

class Events : public QObject {
    Q_OBJECT

public:
    static Events& instance();

Q_SIGNALS:
    void happened(const QString& name, const QJsonObject& details);

protected:
    void customEvent(QEvent* event) override;
};

/// A call that takes time. Destroying it cancels it.
class Request : public QObject {
    Q_OBJECT

public:
    Request(const QString& name, const QJsonArray& arguments, QObject* parent = nullptr);
    Q_DISABLE_COPY_MOVE(Request)
    ~Request() override;

    hub::Async<> waitForEnd() const;
    QJsonValue value() const { return m_outcome["value"]; }
    /// The name of the JavaScript error, such as "QuotaExceededError"; empty if all went well.
    QString error() const { return m_outcome["error"].toString(); }

Q_SIGNALS:
    void progressed(double amount);
    void ended();

private:
    int m_ticket;
    QJsonObject m_outcome;
};

/// Nothing is called if `owner` has gone by the end.
void callThen(const QString& name, const QJsonArray& arguments, QObject* owner,
              const std::function<void(const Request&)>& then);

} // namespace lab::page
