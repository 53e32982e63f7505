// Evaluates off the GUI thread, on two threads: one makes snapshots, and the other runs passes through the whole model.
#pragma once

#include "ui/document/snapshot_maker.h"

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

    /// Takes the place of any request that is still waiting.
    void request(ViewRequest request);
    void cancel();
    bool isBusy() const;

Q_SIGNALS:
    /// During a drag this also brings results that a newer request has overtaken, or nothing would move until the
    /// mouse rests. It never goes back to an older one.
    void published(const lab::Snapshot& snapshot);
    void failed(const QString& message);
    void progressed(const QString& what, double fraction);
    void finished();

private:
    class Threads;
    std::unique_ptr<Threads> m_threads;
};

} // namespace lab
