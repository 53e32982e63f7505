#include "core/base/job.h"

#include "core/base/error.h"

#include <QDeadlineTimer>
#include <QSemaphore>
#include <QThreadPool>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace lab {

namespace {

thread_local bool insideWork = false;

/// One call of `parallelFor`. Any thread may take its next index.
class Batch {
public:
    Batch(int count, const Job& job, const std::function<void(int)>& work)
        : m_job(job)
        , m_work(work)
        , m_count(count)
        , m_failures(count)
        , m_unfinished(count)
    {
    }

    bool hasWork() const { return m_next < m_count; }

    void drain()
    {
        insideWork = true;
        for (int index = m_next++; index < m_count; index = m_next++) {
            try {
                m_job.check();
                m_work(index);
            } catch (...) {
                m_failures[index] = std::current_exception();
            }
            if (--m_unfinished == 0)
                m_finished.release();
        }
        insideWork = false;
    }

    void finish()
    {
        const QDeadlineTimer deadline(lingering, Qt::PreciseTimer);
        while (m_unfinished > 0) {
            if (deadline.hasExpired())
                m_finished.acquire();
            else
                std::this_thread::yield();
        }
        // Taken out, so that they end on this thread and not with a helper that still holds the batch.
        for (const std::exception_ptr& failure : std::exchange(m_failures, {})) {
            if (failure)
                std::rethrow_exception(failure);
        }
    }

    /// Waking a thread takes as long as a short product, and a pass has hundreds. So a thread stays up for this long
    /// before it sleeps.
    static constexpr std::chrono::microseconds lingering{500};

private:
    const Job& m_job; // neither is touched once the last index has been taken and finished
    const std::function<void(int)>& m_work;
    int m_count;
    std::vector<std::exception_ptr> m_failures;
    std::atomic<int> m_next = 0;
    std::atomic<int> m_unfinished;
    QSemaphore m_finished; ///< waiting on the atomic itself can miss its wake-up under MinGW (GCC bug 106183)
};

/// The threads of Qt's pool that are helping with batches.
class Helpers {
public:
    static Helpers& instance()
    {
        static auto* const helpers = new Helpers; // it has to outlive the pool's threads
        return *helpers;
    }

    void offer(const std::shared_ptr<Batch>& batch, int mostHelpers)
    {
        const std::scoped_lock lock(m_mutex);
        m_open.push_back(batch);
        ++m_offers;
        while (m_helpers < mostHelpers && QThreadPool::globalInstance()->tryStart([this] { help(); }))
            ++m_helpers;
    }

private:
    void help()
    {
        for (bool rested = false;;) {
            std::unique_lock lock(m_mutex);
            std::erase_if(m_open, [](const std::shared_ptr<Batch>& batch) { return !batch->hasWork(); });
            if (m_open.empty() && rested) {
                --m_helpers;
                return;
            }
            const std::shared_ptr<Batch> batch = m_open.empty() ? nullptr : m_open.back();
            const unsigned seen = m_offers;
            lock.unlock();
            const QDeadlineTimer deadline(Batch::lingering, Qt::PreciseTimer);
            while (!batch && m_offers == seen && !deadline.hasExpired())
                std::this_thread::yield();
            if (batch)
                batch->drain();
            rested = !batch && m_offers == seen;
        }
    }

    std::mutex m_mutex;
    std::vector<std::shared_ptr<Batch>> m_open;
    std::atomic<unsigned> m_offers = 0;
    int m_helpers = 0;
};

} // namespace

QString failureOf(const std::function<void()>& work)
{
    try {
        work();
        return {};
    } catch (const Cancelled&) {
        return {};
    } catch (const Error& error) {
        return error.message();
    } catch (const std::bad_alloc&) {
        return tr("There is not enough memory for this scene.");
    } catch (const std::exception& error) {
        return tr("Something unexpected went wrong: %1").arg(QString::fromLocal8Bit(error.what()).simplified());
    }
}

void parallelFor(int count, double cost, const Job& job, const std::function<void(int)>& work)
{
    constexpr double worthWakingThreads = 2e5;
    const int helpers = count <= 1 || cost < worthWakingThreads || insideWork
        ? 0
        : std::min(count, QThreadPool::globalInstance()->maxThreadCount()) - 1;
    if (helpers <= 0) {
        for (int index = 0; index < count; ++index) {
            job.check();
            work(index);
        }
        return;
    }

    const auto batch = std::make_shared<Batch>(count, job, work);
    Helpers::instance().offer(batch, helpers);
    batch->drain();
    batch->finish();
}

} // namespace lab
