#include "ui/platform/browser_page.h"

#include <QCoreApplication>
#include <QJsonDocument>

#include <cstdlib>
#include <memory>

extern "C" {

/// In packaging/web/bridge.js. The answer is ours to free.
char* askPage(const char* request);

/// The page calls this for each event. It goes through the application, which catches what a slot throws.
[[gnu::used]] void takeEvent()
{
    QEvent event(QEvent::User);
    QCoreApplication::sendEvent(&lab::page::Events::instance(), &event);
}
}

namespace lab::page {

QJsonValue call(const QString& name, const QJsonArray& arguments)
{
    QJsonArray request = arguments;
    request.prepend(name);
    const std::unique_ptr<char, decltype(&std::free)> answer(
        askPage(QJsonDocument(request).toJson(QJsonDocument::Compact).constData()), &std::free);
    return QJsonDocument::fromJson(answer.get()).array().at(0);
}

Events& Events::instance()
{
    static Events events;
    return events;
}

void Events::customEvent(QEvent*)
{
    const QJsonObject details = call("nextEvent").toObject();
    Q_EMIT happened(details["name"].toString(), details);
}

Request::Request(const QString& name, const QJsonArray& arguments, QObject* parent)
    : QObject(parent)
    , m_ticket([] {
        static int count = 0;
        return ++count;
    }())
{
    connect(&Events::instance(), &Events::happened, this, [this](const QString& event, const QJsonObject& details) {
        if (details["ticket"] != m_ticket)
            return;
        if (event == "progress") {
            Q_EMIT progressed(details["value"].toDouble());
        } else {
            m_outcome = details;
            Q_EMIT ended();
        }
    });
    call("begin", {m_ticket, name, arguments});
}

Request::~Request()
{
    call("cancel", {m_ticket});
}

hub::Async<> Request::waitForEnd() const
{
    while (m_outcome.isEmpty()) {
        hub::Pause pause(std::chrono::minutes(1));
        pause.endOn(this, &Request::ended);
        co_await pause;
    }
}

void callThen(const QString& name, const QJsonArray& arguments, QObject* owner,
              const std::function<void(const Request&)>& then)
{
    auto* request = new Request(name, arguments, owner);
    QObject::connect(request, &Request::ended, request, [request, then] {
        request->setParent(nullptr); // `then` may delete the owner
        request->deleteLater();
        then(*request);
    });
}

} // namespace lab::page
