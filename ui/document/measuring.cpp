#include "ui/document/measuring.h"

namespace lab {

void Measuring::start(const std::function<void(const Job&)>& work)
{
    m_state = Running;
    m_failure.clear();
    const auto end = [this](const QString& failure) {
        m_state = Finished;
        m_failure = failure;
        if (!failure.isEmpty())
            Q_EMIT failed(failure);
        Q_EMIT advanced();
    };
    m_job.run(
        [work, end](const Job& job) {
            work(job);
            return [end] { end({}); };
        },
        end);
}

void Measuring::hand(const std::function<void()>& action)
{
    m_job.post([this, action] {
        action();
        Q_EMIT advanced();
    });
}

void Measuring::stop()
{
    m_job.cancel();
    if (m_state == Running)
        m_state = Stopped;
}

void Measuring::suspendIfRunning()
{
    if (isRunning())
        suspend();
}

void Measuring::suspend()
{
    m_job.cancel();
    if (m_state != Finished)
        m_state = Idle;
}

} // namespace lab
