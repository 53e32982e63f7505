#include "ui/training/training_run.h"

#include "core/base/error.h"

#include <QScopedValueRollback>

namespace lab {

TrainingRun::TrainingRun(SceneDocument& document, Results& results, QObject* parent)
    : QObject(parent)
    , m_document(document)
    , m_results(results)
    , m_known(document.sharedPlan())
    , m_job(results, nullptr)
{
    m_timer.setInterval(50);
    connect(&m_timer, &QTimer::timeout, this, &TrainingRun::tick);
    connect(&document, &Document::changed, this, [this] {
        if (std::exchange(m_known, m_document.sharedPlan()) != m_document.sharedPlan() && !m_applying)
            end();
    });
}

void TrainingRun::setTask(TaskMaker maker)
{
    m_maker = std::move(maker);
    end();
}

void TrainingRun::end()
{
    m_trainer.reset();
    m_moments.clear();
    m_inView = 0;
    m_mergeKey = Document::neverMerges;
    m_failure.clear();
    pause();
}

void TrainingRun::start(bool nextSeed)
{
    m_seed = (m_seed.value_or(m_known->scene.settings.seed) + (nextSeed ? 1LL : 0LL)) % INT_MAX;
    m_job.run(
        [this, maker = m_maker, plan = m_known, seed = *m_seed](const Job& job) {
            const Trainer trainer(maker(*plan, seed, job));
            return [this, trainer, moment = trainer.moment()] {
                const Change& setting = trainer.task().setting;
                m_failure.clear();
                m_moments.clear();
                record(trainer, moment);
                apply([&](const Plan& now) {
                    const Scene scene = withWeights(setting.plan->scene, moment.weights);
                    return Change{withScene(now, scene).plan, setting.notices};
                });
                Q_EMIT changed();
            };
        },
        [this](const QString& message) { fail(message); });
}

void TrainingRun::play()
{
    if (!m_trainer || isAtEnd())
        start();
    m_playing = true;
    m_timer.start();
    Q_EMIT changed();
}

void TrainingRun::pause()
{
    m_playing = false;
    m_timer.stop();
    m_job.cancel();
    Q_EMIT changed();
}

void TrainingRun::step()
{
    pause();
    if (!m_trainer)
        start();
    else
        advance(1);
}

void TrainingRun::tick()
{
    constexpr int slowSteps = 40; // the first steps are shown one by one, and later ones in growing strides
    if (m_job.isRunning() || m_results.isEvaluating() || !m_trainer)
        return;
    if (isAtEnd())
        pause();
    else
        advance(std::min(1 + (m_trainer->steps() / slowSteps), Trainer::mostSteps - m_trainer->steps()));
}

void TrainingRun::advance(int steps)
{
    if (hasLaterMoment()) {
        show(m_inView + 1);
        return;
    }
    m_job.run(
        [this, from = m_trainer.value(), steps, rate = rate().value()](const Job& job) {
            Trainer trainer = from;
            trainer.step(rate); // a single step may go past the goal
            trainer.runTo(from.steps() + steps, rate, job);
            return [this, trainer, moment = trainer.moment()] {
                m_failure.clear();
                record(trainer, moment);
                show(m_inView);
            };
        },
        [this](const QString& message) { fail(message); });
}

void TrainingRun::record(const Trainer& trainer, const WeightsAtStep& moment)
{
    constexpr Index mostNumbers = 16'000'000; // 128 MB; past it, every other moment is forgotten
    Index numbers = 0;
    for (const auto& [id, weights] : moment.weights)
        numbers += weights->size();
    if (numbers * std::ssize(m_moments) > mostNumbers)
        std::erase_if(m_moments, [index = 0](const WeightsAtStep&) mutable { return index++ % 2 == 1; });
    m_trainer = trainer;
    m_moments.push_back(moment);
    m_inView = static_cast<int>(m_moments.size()) - 1;
}

void TrainingRun::showMoment(int index)
{
    pause();
    if (index >= 0 && index < std::ssize(m_moments))
        show(index);
}

void TrainingRun::show(int index)
{
    m_inView = index;
    apply([&](const Plan& plan) {
        Change change = withScene(plan, withWeights(plan.scene, m_moments[index].weights));
        change.notices = m_document.messages().notices(); // what the start had to say would be gone before it is read
        return change;
    });
    Q_EMIT changed();
}

bool TrainingRun::apply(const SceneDocument::Changer& changer)
{
    if (m_mergeKey == Document::neverMerges)
        m_mergeKey = m_document.newMergeKey();
    const QScopedValueRollback applying(m_applying, true);
    return m_document.apply(tr("Train"), changer, m_mergeKey);
}

void TrainingRun::setRate(std::optional<double> rate)
{
    m_job.cancel();
    m_rate = rate;
    if (m_trainer && hasLaterMoment()) {
        m_moments.resize(m_inView + 1);
        m_trainer->rewind(m_moments.back());
    }
    m_failure.clear();
    Q_EMIT changed();
}

void TrainingRun::fail(const QString& message)
{
    m_failure = message;
    pause();
}

bool TrainingRun::isAtEnd() const
{
    return m_trainer && !hasLaterMoment()
        && (m_trainer->isDone() || m_trainer->steps() >= Trainer::mostSteps || !m_failure.isEmpty());
}

std::optional<double> TrainingRun::rate() const
{
    return m_rate || !m_trainer ? m_rate : m_trainer->task().rate;
}

} // namespace lab
