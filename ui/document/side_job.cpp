#include "ui/document/side_job.h"

namespace lab {

SideJob::SideJob(Results& results, QObject* parent) : QObject(parent), m_results(&results)
{
}

SideJob::~SideJob()
{
    if (m_results && isRunning())
        --m_results->m_sideJobs;
}

void SideJob::run(const Work& work, const std::function<void(const QString&)>& onError)
{
    cancel();
    if (isRunning())
        m_waiting = [=, this] { start(work, onError); };
    else
        start(work, onError);
}

void SideJob::runIfNew(const Trace::Part& numbers, const QVariantList& question, const Work& work)
{
    if (m_numbers.lock() == numbers && m_question == question)
        return;
    run(work);
    m_numbers = numbers;
    m_question = question;
}

void SideJob::cancel()
{
    m_numbers.reset();
    m_waiting = nullptr;
    m_thread.stop();
}

void SideJob::post(const std::function<void()>& action)
{
    m_thread.post([this, action] {
        if (!m_thread.isStopping())
            action();
    });
}

void SideJob::start(const Work& work, const std::function<void(const QString&)>& onError)
{
    ++m_results->m_sideJobs;
    const auto result = std::make_shared<std::function<void()>>();
    m_thread.start(
        [this, work, result](const std::stop_token& stop) {
            const Job job{stop, [this](const QString& what, double fraction) { Q_EMIT progressed(what, fraction); }};
            job.check();
            *result = work(job);
        },
        [this, result, onError](const QString& failure) {
            --m_results->m_sideJobs;
            if (m_thread.isStopping()) {
                if (const std::function<void()> next = std::exchange(m_waiting, nullptr))
                    next();
            } else if (*result) {
                (*result)();
            } else if (onError) {
                onError(failure);
            } else {
                m_results->m_document.messages().refuse(failure);
            }
        });
}

} // namespace lab
