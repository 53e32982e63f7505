// A thread that does one task at a time for the GUI thread, and can be asked to stop it.
#pragma once

#include "core/base/job.h"

#include <QThreadPool>
#include <QTimer>

namespace lab {

class WorkerThread : public QObject {
public:
    /// For this long an overtaken task is left to finish: otherwise nothing would move during a drag.
    static constexpr std::chrono::milliseconds grace{80};

    WorkerThread();
    Q_DISABLE_COPY_MOVE(WorkerThread)
    ~WorkerThread() override;

    /// Only when none is running. `then` is called on the GUI thread, with the message of what went wrong, if anything.
    void start(const std::function<void(const std::stop_token&)>& task,
               const std::function<void(const QString&)>& then);
    /// Lets a task hand something to the GUI thread. Actions arrive in order, and before `then`.
    void post(std::function<void()> action);

    bool isRunning() const { return m_running; }
    bool isStopping() const { return m_stop.stop_requested(); }
    void stop() { m_stop.request_stop(); }
    /// Stops the task when its grace is over.
    void overtake();

private:
    std::stop_source m_stop;
    bool m_running = false;
    bool m_overtaken = false;
    QTimer m_grace;
    QThreadPool m_thread;
};

} // namespace lab
