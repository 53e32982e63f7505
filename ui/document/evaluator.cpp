#include "ui/document/evaluator.h"

#include "ui/document/worker_thread.h"

#include <QDeadlineTimer>

namespace lab {
namespace {

/// Evaluates `state.request`, and tells of each step forward.
void runPass(Evaluated state, const Job& job, const std::function<void(const Evaluated&)>& tell)
{
    const Plan& plan = *state.request.plan;
    const View& view = state.request.view;
    const bool deep = plan.architecture().layers > 1;
    const Trace trace = Trace::evaluate(state.request.plan, state.traces(), job, [&](const Trace& partial) {
        state.latest = partial;
        if (deep && !partial.isComplete())
            tell(state);
    });
    state.latest = state.complete = trace;
    state.probabilities
        = Probabilities(Sheet(trace, arithmeticOf(plan.scene, view)), view.sampling, state.probabilities, job);

    if (plan.scene.edits.isEmpty()) {
        state.unedited = trace;
    } else if (!state.hasUnedited(plan)) {
        if (deep) // a second pass takes long enough to show the first meanwhile
            tell(state);
        state.unedited = evaluateUnedited(trace, job);
    }
    tell(state);
}

} // namespace

/// Decides on the GUI thread what each thread does next. The tasks get copies.
class Evaluator::Threads {
public:
    explicit Threads(Evaluator& owner) : m_owner(owner)
    {
        m_pause.setSingleShot(true);
        m_pause.setTimerType(Qt::PreciseTimer);
        connect(&m_pause, &QTimer::timeout, &owner, [this] { advance(); });
    }

    bool isBusy() const { return m_busy; }

    void request(ViewRequest request)
    {
        if (request.plan != m_newest.plan) {
            m_passDue = true;
            m_inBurst = !m_burst.hasExpired();
            m_burst.setRemainingTime(WorkerThread::grace);
            if (givesWay())
                m_passes.stop();
            else
                m_passes.overtake();
        }
        m_passDue = m_passDue || m_passes.isStopping() || m_passFailed;
        request.number = m_newest.number + 1;
        m_newest = std::move(request);
        m_failure.clear();
        m_snapshots.overtake();
        m_busy = true;
        m_answered = false;
        // A single layer has no head to show ahead of its pass.
        m_snapshotDue = m_snapshotDue || !m_passDue || m_newest.plan->architecture().layers > 1;
        m_tried = !m_snapshotDue;
        m_pause.stop();
        advance();
    }

    void cancel()
    {
        m_passDue = m_snapshotDue = false;
        m_passes.stop();
        m_snapshots.stop();
    }

private:
    /// A long pass wouldn't end before the next edit of a drag, and would only take the cores from the head in view.
    bool givesWay() const { return m_passesAreLong && m_headsComeEarly && m_inBurst; }

    void advance()
    {
        if (m_snapshotDue && !m_snapshots.isRunning())
            startSnapshot();
        if (m_passDue && m_tried && !m_passes.isRunning() && !m_pause.isActive())
            startPass();
        if (!m_busy || m_passDue || m_passes.isRunning() || m_snapshots.isRunning())
            return;
        m_busy = false;
        if (!m_failure.isEmpty())
            Q_EMIT m_owner.failed(std::exchange(m_failure, {}));
        Q_EMIT m_owner.finished();
    }

    void startSnapshot()
    {
        m_snapshotDue = false;
        const auto made = std::make_shared<std::optional<Snapshot>>();
        m_snapshots.start([this, made, request = m_newest, evaluated = m_evaluated](
                              const std::stop_token& stop) { *made = m_maker.next(request, evaluated, {stop}); },
                          [this, made, number = m_newest.number, plan = m_newest.plan](const QString& failure) {
                              const std::optional<Snapshot> snapshot = std::exchange(*made, std::nullopt);
                              const bool answers = snapshot && snapshot->sharedPlan() == plan;
                              if (number == m_newest.number)
                                  onTried(answers, failure);
                              if (snapshot)
                                  Q_EMIT m_owner.published(*snapshot);
                              advance();
                          });
    }

    void onTried(bool answered, const QString& failure)
    {
        constexpr int rest = 40; // ms without an edit; a moving mouse sends one every 8 to 16
        m_answered = m_answered || answered;
        m_failure = failure.isEmpty() ? m_failure : failure;
        if (std::exchange(m_tried, true) || !m_passDue)
            return;
        m_headsComeEarly = answered;
        if (answered) // even a pause of 0 lets the head be painted first
            m_pause.start(givesWay() ? rest : 0);
    }

    void startPass()
    {
        m_passDue = m_passFailed = false;
        if (m_evaluated.request.plan && m_evaluated.request.plan->model != m_newest.plan->model)
            m_evaluated = {}; // lets go of the old weights before the new ones are loaded
        Evaluated state = m_evaluated;
        state.request = m_newest;
        const QDeadlineTimer brief = state.latest ? QDeadlineTimer(WorkerThread::grace) : QDeadlineTimer::Forever;

        m_passes.start(
            [this, state](const std::stop_token& stop) {
                const auto report = [this](const QString& what, double fraction) {
                    m_passes.post([=, this] { Q_EMIT m_owner.progressed(what, fraction); });
                };
                runPass(state, {stop, report},
                        [&](const Evaluated& now) { m_passes.post([this, now] { onEvaluated(now); }); });
            },
            [this, brief, plan = m_newest.plan](const QString& failure) {
                m_passesAreLong = brief.hasExpired() || (m_passesAreLong && m_passes.isStopping());
                m_passFailed = !failure.isEmpty();
                if (m_passFailed && plan == m_newest.plan && !m_passDue)
                    m_failure = failure;
                advance();
            });
    }

    void onEvaluated(const Evaluated& evaluated)
    {
        m_evaluated = evaluated;
        const bool ends = evaluated.latest.value().isComplete() && evaluated.request.plan == m_newest.plan;
        const bool cancelled = m_passes.isStopping() && !m_passDue;
        m_snapshotDue = m_snapshotDue || (!cancelled && (ends || !m_answered));
        advance();
    }

    Evaluator& m_owner;
    ViewRequest m_newest;
    Evaluated m_evaluated;
    QString m_failure;
    bool m_busy = false;
    bool m_snapshotDue = false;
    bool m_passDue = false;
    bool m_passFailed = false;
    bool m_tried = false;    ///< the newest request has had its chance of a snapshot ahead of its pass
    bool m_answered = false; ///< its head is on screen

    bool m_passesAreLong = false;
    bool m_headsComeEarly = false;
    bool m_inBurst = false;
    QDeadlineTimer m_burst;
    QTimer m_pause; ///< holds the next pass back

    SnapshotMaker m_maker;    ///< only the tasks of `m_snapshots` touch it
    WorkerThread m_snapshots; // last, so that their tasks end before anything else goes
    WorkerThread m_passes;
};

Evaluator::Evaluator(QObject* parent) : QObject(parent), m_threads(std::make_unique<Threads>(*this))
{
}

Evaluator::~Evaluator() = default;

void Evaluator::request(ViewRequest request)
{
    m_threads->request(std::move(request));
}

void Evaluator::cancel()
{
    m_threads->cancel();
}

bool Evaluator::isBusy() const
{
    return m_threads->isBusy();
}

} // namespace lab
