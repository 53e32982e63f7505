// Long work: how it is stopped, how it reports progress, and how it spreads over the thread pool.
#pragma once

#include "core/base/span.h"

#include <QString>

#include <algorithm>
#include <exception>
#include <functional>
#include <stop_token>

namespace lab {

/// Thrown out of work whose job was stopped.
struct Cancelled : std::exception {};

struct Job {
    std::stop_token stop;
    std::function<void(const QString& what, double fraction)> onProgress;

    void check() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }

    void report(const QString& what, double fraction) const
    {
        check();
        if (onProgress)
            onProgress(what, fraction);
    }
};

/// The edge of a job: runs `work`, and returns the message of what went wrong. Being cancelled isn't a failure.
QString failureOf(const std::function<void()>& work);

/// Calls `work` for 0…count − 1 on the pool, and checks the job before each call. `cost` is the rough number of
/// multiplications in all: small work stays on the calling thread, and so does a call from within `work`.
/// The lowest index's exception is thrown again.
void parallelFor(int count, double cost, const Job& job, const std::function<void(int)>& work);

} // namespace lab
