#include "core/analysis/effects.h"

#include "core/analysis/trials.h"
#include "core/base/error.h"

namespace lab {
namespace {

const MatrixId logitsId{Stage::Logits};

double logProbability(const Trace& trace, EffectTarget target)
{
    const MatrixPtr all = trace.fetch(logitsId).at(logitsId);
    const auto logits = all->row(target.row).array();
    if (trace.plan().architecture().prediction == Prediction::EachLabel) { // of the sigmoid
        const double logit = logits[target.token];
        return std::min(logit, 0.0) - std::log1p(std::exp(-std::abs(logit)));
    }
    const float largest = logits.maxCoeff();
    const Eigen::ArrayXf exponentials = (logits - largest).exp(); // vectorised in float, then added up in double
    return static_cast<double>(logits[target.token]) - largest - std::log(exponentials.cast<double>().sum());
}

void checkRow(const Plan& plan, const MatrixId& id, int row)
{
    if (const int rows = plan.catalog.at(id).rows.size; row < 0 || row >= rows)
        throw Error(
            tr("Row %1 is out of range: %2 has %3, counted from 0.").arg(num(row), inQuotes(shortName(id)), num(rows)));
}

Effects unmeasured(const Trace& trace, EffectTarget target, int rows, int cols)
{
    checkPredicts(trace.plan());
    checkRow(trace.plan(), logitsId, target.row);
    if (const int size = trace.plan().architecture().outcomes(); target.token < 0 || target.token >= size)
        throw Error(tr("The token id %1 is out of range; the last is %2.").arg(num(target.token), num(size - 1)));
    return {logProbability(trace, target), unmeasuredTable(rows, cols)};
}

/// The trials are of one layer, so that a batch shares all that comes before it.
void measure(const Trace& trace, const std::vector<Trial>& trials, EffectTarget target, Effects& effects,
             const Job& job, const EffectListener& onBatch)
{
    const auto read = [&](const Trace& tried) { return logProbability(tried, target) - effects.before; };
    runTrials(trace, trials, read, effects.changes, job, [&] {
        if (onBatch)
            onBatch(effects);
    });
}

} // namespace

std::optional<double> Effects::at(int row, int col) const
{
    if (row >= changes.rows() || col >= changes.cols() || std::isnan(changes(row, col)))
        return std::nullopt;
    return changes(row, col);
}

int Effects::measured() const
{
    return static_cast<int>(changes.array().isFinite().count());
}

std::vector<Effects::Item> Effects::ranking() const
{
    std::vector<Item> items;
    for (int row = 0; row < changes.rows(); ++row) {
        for (int col = 0; col < changes.cols(); ++col) {
            if (const std::optional<double> effect = at(row, col))
                items.push_back({row, col, *effect});
        }
    }
    std::ranges::stable_sort(items, std::greater(), [](const Item& item) { return std::abs(item.effect); });
    return items;
}

void checkPredicts(const Plan& plan)
{
    if (plan.architecture().prediction == Prediction::None)
        throw Error(
            (plan.scene.isGiven() ? tr("Given numbers make no prediction.") : tr("This model makes no prediction."))
            + u' ' + tr("Effects need a language model, such as distilbert/distilgpt2."));
    if (plan.architecture().prediction == Prediction::Score)
        throw Error(tr("This model gives a score, and an effect is a change in a probability."));
    if (plan.predicted.isEmpty())
        throw Error(tr("The text has no tokens, so there is no prediction."));
}

EffectTarget topTarget(const Trace& trace, int row)
{
    checkPredicts(trace.plan());
    checkRow(trace.plan(), logitsId, row);
    EffectTarget target{.row = row};
    trace.matrix(logitsId).row(row).maxCoeff(&target.token);
    return target;
}

Effects headEffects(const Trace& trace, Stack stack, EffectTarget target, const Job& job, const EffectListener& onBatch)
{
    const Architecture& model = trace.plan().architecture();
    Effects effects = unmeasured(trace, target, model.layersOf(stack), model.heads);
    effects.wanted = static_cast<int>(effects.changes.size());
    for (int layer = model.layersOf(stack) - 1; layer >= 0; --layer) { // late layers are the quickest
        std::vector<Trial> trials;
        trials.reserve(model.heads);
        for (int head = 0; head < model.heads; ++head)
            trials.push_back({{Edit{HeadId{stack, layer, head}[Stage::Output]}}, layer, head});
        measure(trace, trials, target, effects, job, onBatch);
    }
    return effects;
}

Effects cellEffects(const Trace& trace, const HeadId& head, int row, EffectTarget target, const Job& job,
                    const EffectListener& onBatch)
{
    const MatrixId mask = head[Stage::Mask];
    Effects effects = unmeasured(trace, target, 1, trace.plan().catalog.at(mask).cols.size);
    checkRow(trace.plan(), mask, row);
    const Record record = trace.fetch(mask, job);
    std::vector<Trial> trials;
    for (int col = 0; col < effects.changes.cols(); ++col) {
        if ((*record.at(mask))(row, col) != 0)
            trials.push_back({{Edit::ofCell({mask, row, col}, 0)}, 0, col});
    }
    // In a long text, the cells that are likely to matter come first.
    const Matrix& shares = *record.at(head[Stage::Shares]);
    std::ranges::stable_sort(trials, std::greater(), [&](const Trial& trial) { return shares(row, trial.col); });
    effects.wanted = static_cast<int>(trials.size());
    measure(trace, trials, target, effects, job, onBatch);
    return effects;
}

} // namespace lab
