#include "core/base/job.h"

#include "core/base/error.h"

#include <QtConcurrentMap>

#include <vector>

namespace lab {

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
    }
}

void parallelFor(int count, double cost, const Job& job, const std::function<void(int)>& work)
{
    constexpr double worthWakingThreads = 2e5;
    if (count <= 1 || cost < worthWakingThreads) {
        for (int index = 0; index < count; ++index) {
            job.check();
            work(index);
        }
        return;
    }

    std::vector<std::exception_ptr> failures(count);
    QtConcurrent::blockingMap(failures, [&](std::exception_ptr& failure) {
        try {
            job.check();
            work(static_cast<int>(&failure - failures.data()));
        } catch (...) {
            failure = std::current_exception();
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure)
            std::rethrow_exception(failure);
    }
}

} // namespace lab
