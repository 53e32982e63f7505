// A side job that hands over its results as they come, and that the user can stop.
#pragma once

#include "ui/document/side_job.h"

namespace lab {

class Measuring : public QObject {
    Q_OBJECT

public:
    explicit Measuring(Results& results) : m_job(results, nullptr) {}

    /// Stops until another question is asked, and keeps what has been measured.
    void stop();
    /// Stops, and has unfinished work start again when it is next asked for.
    void suspend();
    /// For a page that is left. Work that the user has stopped stays stopped.
    void suspendIfRunning();

    bool isRunning() const { return m_state == Running; }
    bool isStopped() const { return m_state == Stopped; }
    /// Why the last run ended early, or nothing.
    const QString& failure() const { return m_failure; }

Q_SIGNALS:
    void advanced();
    void failed(const QString& failure);

protected:
    /// Whether nothing has been started since the last `suspend`.
    bool isIdle() const { return m_state == Idle; }
    /// `work` runs on another thread. It holds only values, and calls nothing of this object but `hand`.
    void start(const std::function<void(const Job&)>& work);
    /// Has the GUI thread do something, unless the run has been stopped.
    void hand(const std::function<void()>& action);

private:
    enum State : std::uint8_t { Idle, Running, Stopped, Finished };

    State m_state = Idle;
    QString m_failure;
    SideJob m_job; ///< last, so that its thread ends before the rest goes
};

} // namespace lab
