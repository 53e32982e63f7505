#include "ui/document/side_job.h"

namespace lab {

SideJob::SideJob(Document& document, QObject* parent) : QObject(parent), m_document(&document)
{
}

SideJob::~SideJob()
{
    if (m_document && isRunning())
        m_document->countSideJobs(-1);
}

void SideJob::run(const Work& work, const std::function<void(const QString&)>& onError)
{
    cancel();
    if (isRunning())
        m_waiting = [=, this] { start(work, onError); };
    else
        start(work, onError);
}

void SideJob::cancel()
{
    m_waiting = nullptr;
    m_lane.stop();
}

void SideJob::post(const std::function<void()>& action)
{
    m_lane.post([this, action] {
        if (!m_lane.isStopping())
            action();
    });
}

void SideJob::start(const Work& work, const std::function<void(const QString&)>& onError)
{
    m_document->countSideJobs(1);
    const auto result = std::make_shared<std::function<void()>>();
    m_lane.start(
        [this, work, result](const std::stop_token& stop) {
            const Job job{stop, [this](const QString& what, double fraction) { Q_EMIT progressed(what, fraction); }};
            job.check();
            *result = work(job);
        },
        [this, result, onError](const QString& failure) {
            m_document->countSideJobs(-1);
            if (m_lane.isStopping()) {
                if (const std::function<void()> next = std::exchange(m_waiting, nullptr))
                    next();
            } else if (*result) {
                (*result)();
            } else if (onError) {
                onError(failure);
            } else {
                m_document->refuse(failure);
            }
        });
}

} // namespace lab
