#include "ui/document/side_job.h"

#include "core/base/error.h"

namespace lab {

SideJob::SideJob(Document& document, QObject* parent) : QObject(parent), m_document(document)
{
    m_thread.setMaxThreadCount(1);
}

SideJob::~SideJob()
{
    cancel();
    m_thread.waitForDone();
}

void SideJob::run(const Work& work, const std::function<void(const QString&)>& onError)
{
    cancel();
    m_stop = {};
    ++m_runs;
    m_document.countSideJobs(1);
    const Job job{m_stop.get_token(),
                  [this](const QString& what, double fraction) { Q_EMIT progressed(what, fraction); }};
    m_thread.start([this, work, onError, job] {
        std::function<void()> then;
        const QString failure = failureOf([&] {
            job.check();
            then = work(job);
        });
        QMetaObject::invokeMethod(
            this,
            [=, this] {
                --m_runs;
                m_document.countSideJobs(-1);
                if (job.stop.stop_requested())
                    return;
                if (then)
                    then();
                else if (onError)
                    onError(failure);
                else
                    m_document.refuse(failure);
            },
            Qt::QueuedConnection);
    });
}

} // namespace lab
