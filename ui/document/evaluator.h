// Evaluates off the GUI thread. It holds one request: a newer one takes the place of one that is still waiting.
#pragma once

#include "ui/document/snapshot.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

namespace lab {

class Evaluator : public QObject {
    Q_OBJECT

public:
    explicit Evaluator(QObject* parent = nullptr);
    Q_DISABLE_COPY_MOVE(Evaluator)
    ~Evaluator() override;

    void request(PlanPtr plan, const View& view);
    void cancel();
    bool isBusy() const { return m_running; }

Q_SIGNALS:
    /// During a drag this also brings results that a newer request has overtaken, or nothing would move until the
    /// mouse rests. It never goes back to an older one.
    void published(const lab::Snapshot& snapshot);
    void failed(const QString& message);
    void progressed(const QString& what, double fraction);
    void finished();

private:
    struct Request {
        PlanPtr plan;
        View view;
    };
    class Worker;

    void start();
    void onDone();

    std::shared_ptr<Worker> m_worker;
    std::optional<Request> m_waiting;
    std::stop_source m_stop;
    bool m_running = false;
    QTimer m_grace; ///< while it runs, an overtaken run is left to finish
    QThreadPool m_thread;
};

} // namespace lab
