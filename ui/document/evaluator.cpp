#include "ui/document/evaluator.h"

#include "core/base/error.h"
#include "core/models/prepare.h"

namespace lab {

/// What one run leaves for the next. Only the worker thread touches it.
class Evaluator::Worker {
public:
    void run(const Request& request, const Job& job, const std::function<void(Snapshot)>& publish)
    {
        const Plan& plan = *request.plan;
        Scene bare = plan.scene;
        bare.edits.clear();
        if (m_trace && m_trace->plan().model != plan.model)
            *this = {}; // lets go of the old weights before the new ones are loaded
        if (m_unedited && m_unedited->plan().scene != bare)
            m_unedited.reset();

        bool headShown = plan.architecture().layers == 1;
        const std::optional<Trace> previous = m_trace;
        m_trace = Trace::evaluate(request.plan, previous ? &*previous : nullptr, job, [&](const Trace& partial) {
            m_trace = partial;
            if (!headShown && !partial.isComplete() && partial.partOf(request.view.head[Stage::Shares])) {
                headShown = true;
                publish(snapshot(request.view, job));
            }
        });

        if (plan.scene.edits.isEmpty()) {
            m_unedited = m_trace;
        } else if (!m_unedited) {
            if (plan.architecture().layers > 1) // a second pass takes long enough to show the first meanwhile
                publish(snapshot(request.view, job));
            m_unedited = evaluateUnedited(bare, *m_trace, job);
        }
        publish(snapshot(request.view, job));
    }

private:
    static std::optional<Trace> evaluateUnedited(const Scene& bare, const Trace& edited, const Job& job)
    {
        try {
            return Trace::evaluate(prepare(bare, &edited.plan()), &edited, job);
        } catch (const Error&) {
            return std::nullopt; // it overflows without the edits, so there is nothing to compare with
        }
    }

    static Sheet ready(const Trace& trace, const View& view, std::optional<Sheet>& last, const Job& job)
    {
        Sheet sheet(trace, arithmeticOf(trace.plan().scene, view));
        const std::vector<MatrixId> wanted = wantedFor(trace.plan(), view);
        if (last)
            sheet.inherit(*last, wanted);
        for (const MatrixId& id : wanted)
            sheet.grid(id, job);
        last = sheet;
        return sheet;
    }

    Snapshot snapshot(const View& view, const Job& job)
    {
        const Trace& trace = m_trace.value();
        Snapshot result{.now = ready(trace, view, m_sheet, job), .view = view};
        result.remarks = result.now.remarks(view.head);
        if (m_unedited && !trace.plan().scene.edits.isEmpty())
            result.unedited = ready(*m_unedited, view, m_uneditedSheet, job);
        return result;
    }

    std::optional<Trace> m_trace;
    std::optional<Trace> m_unedited;
    std::optional<Sheet> m_sheet;
    std::optional<Sheet> m_uneditedSheet;
};

Evaluator::Evaluator(QObject* parent) : QObject(parent), m_worker(std::make_shared<Worker>())
{
    m_thread.setMaxThreadCount(1);
    m_grace.setSingleShot(true);
    m_grace.setInterval(80);
    connect(&m_grace, &QTimer::timeout, this, [this] {
        if (m_waiting)
            m_stop.request_stop();
    });
}

Evaluator::~Evaluator()
{
    m_stop.request_stop();
    m_thread.waitForDone();
}

void Evaluator::request(PlanPtr plan, const View& view)
{
    m_waiting = Request{std::move(plan), view};
    if (!m_running)
        start();
    else if (!m_grace.isActive())
        m_stop.request_stop();
}

void Evaluator::cancel()
{
    m_waiting.reset();
    m_stop.request_stop();
}

void Evaluator::start()
{
    m_running = true;
    m_stop = {};
    m_grace.start();

    // The destructor waits for this task, and Qt drops what is posted to an object that has gone.
    const auto post = [this](auto action) { QMetaObject::invokeMethod(this, std::move(action), Qt::QueuedConnection); };
    const Job job{m_stop.get_token(), [this, post](const QString& what, double fraction) {
                      post([=, this] { Q_EMIT progressed(what, fraction); });
                  }};
    m_thread.start([this, post, job, worker = m_worker, request = std::exchange(m_waiting, std::nullopt).value()] {
        const QString failure = failureOf([&] {
            worker->run(request, job, [&](Snapshot snapshot) {
                post([this, snapshot = std::move(snapshot)] { Q_EMIT published(snapshot); });
            });
        });
        post([this, failure] {
            if (!failure.isEmpty() && !m_waiting)
                Q_EMIT failed(failure);
            onDone();
        });
    });
}

void Evaluator::onDone()
{
    m_running = false;
    m_grace.stop();
    if (m_waiting)
        start();
    else
        Q_EMIT finished();
}

} // namespace lab
