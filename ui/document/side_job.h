// Work that one page needs besides the trace, done off the GUI thread. A new run stops the one before it.
#pragma once

#include "ui/document/document.h"

namespace lab {

class SideJob : public QObject {
    Q_OBJECT

public:
    /// Runs on another thread, so it holds only values. It returns what the GUI thread then does with its result.
    using Work = std::function<std::function<void()>(const Job&)>;

    SideJob(Document& document, QObject* parent);
    Q_DISABLE_COPY_MOVE(SideJob)
    ~SideJob() override;

    /// An Error is shown as a refusal, unless `onError` is given.
    void run(const Work& work, const std::function<void(const QString&)>& onError = {});
    void cancel() { m_stop.request_stop(); }
    bool isRunning() const { return m_runs > 0; }

Q_SIGNALS:
    void progressed(const QString& what, double fraction);

private:
    Document& m_document;
    std::stop_source m_stop;
    int m_runs = 0;
    QThreadPool m_thread;
};

} // namespace lab
