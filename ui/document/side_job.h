// Work that one page needs besides the trace, done off the GUI thread. A new run stops the one before it.
#pragma once

#include "ui/document/results.h"
#include "ui/document/worker_thread.h"

#include <QPointer>
#include <QVariant>

namespace lab {

class SideJob : public QObject {
    Q_OBJECT

public:
    /// Runs on another thread, so it holds only values. It returns what the GUI thread then does with its result.
    using Work = std::function<std::function<void()>(const Job&)>;

    SideJob(Results& results, QObject* parent);
    Q_DISABLE_COPY_MOVE(SideJob)
    ~SideJob() override;

    /// An Error is shown as a refusal, unless `onError` is given.
    void run(const Work& work, const std::function<void(const QString&)>& onError = {});
    /// Does nothing if the last run was about the very same numbers and question, so that a repaint can ask again.
    void runIfNew(const Trace::Part& numbers, const QVariantList& question, const Work& work);
    void cancel();
    bool isRunning() const { return m_thread.isRunning(); }
    /// Lets the work hand a part of its result to the GUI thread. A run that has been stopped hands over nothing.
    void post(const std::function<void()>& action);

Q_SIGNALS:
    void progressed(const QString& what, double fraction);

private:
    void start(const Work& work, const std::function<void(const QString&)>& onError);

    QPointer<Results> m_results;     ///< a window's results go before its children
    std::function<void()> m_waiting; ///< starts the newest run, once the one before it has stopped
    Trace::Part::weak_type m_numbers;
    QVariantList m_question;
    WorkerThread m_thread;
};

} // namespace lab
