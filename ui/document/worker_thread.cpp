#include "ui/document/worker_thread.h"

namespace lab {

WorkerThread::WorkerThread()
{
    m_thread.setMaxThreadCount(1);
    m_grace.setSingleShot(true);
    m_grace.setInterval(grace);
    connect(&m_grace, &QTimer::timeout, this, [this] {
        if (m_overtaken)
            stop();
    });
}

WorkerThread::~WorkerThread()
{
    stop();
    m_thread.waitForDone();
}

void WorkerThread::start(const std::function<void(const std::stop_token&)>& task,
                         const std::function<void(const QString&)>& then)
{
    m_running = true;
    m_overtaken = false;
    m_stop = {};
    m_grace.start();
    m_thread.start([this, task, then, token = m_stop.get_token()] {
        post([this, then, failure = failureOf([&] { task(token); })] {
            m_running = false;
            m_grace.stop();
            then(failure);
        });
    });
}

void WorkerThread::post(std::function<void()> action)
{
    // The destructor waits for the task, and Qt drops what is posted to an object that has gone.
    QMetaObject::invokeMethod(this, std::move(action), Qt::QueuedConnection);
}

void WorkerThread::overtake()
{
    m_overtaken = true;
    if (!m_grace.isActive())
        stop();
}

} // namespace lab
