#include "ui/prediction/predicted_row.h"

#include "core/base/text.h"
#include "core/explanation/words.h"

namespace lab {

std::optional<PredictedRow> PredictedRow::latest(const Snapshot& snapshot, int row)
{
    if (row >= snapshot.probabilities().rows())
        return std::nullopt;
    const Sampling& sampling = snapshot.view.sampling;
    return PredictedRow{
        .now = snapshot.probabilities().of(row, sampling),
        .unedited = snapshot.hasUnedited() ? snapshot.uneditedProbabilities().of(row, {sampling.temperature}) : nullptr,
        .late = !snapshot.isReady(snapshot[Stage::Logits])};
}

QList<BarList::Row> PredictedRow::rows(const Snapshot& snapshot, int row, int count) const
{
    const Prediction kind = snapshot.plan().architecture().prediction;
    QList<BarList::Row> all;
    for (const Candidate& candidate : now->top(count)) {
        all.append({.label = labelOf(snapshot.plan().model->outcomeText(candidate.id)),
                    .value = candidate.probability,
                    .before = unedited ? std::optional(unedited->probabilityOf(candidate.id)) : std::nullopt,
                    .trailing = {probabilityText(candidate.probability, kind)},
                    .current = snapshot.view.selection == Cell{snapshot[Stage::Logits], row, candidate.id}});
    }
    return all;
}

int logitsRowInView(const Snapshot& snapshot)
{
    const std::optional<Cell>& cell = snapshot.view.selection;
    if (cell && snapshot.plan().catalog.at(cell->matrix).rows.kind == Axis::Predicted)
        return cell->row;
    return static_cast<int>(std::max<qsizetype>(snapshot.plan().predicted.indexOf(snapshot.focus.reader), 0));
}

void addTopToken(Workspace& workspace, int row)
{
    const std::optional<PredictedRow> next
        = workspace.results.isCurrent() ? PredictedRow::latest(*workspace.results.snapshot(), row) : std::nullopt;
    if (next && !next->late)
        workspace.document.apply(tr("Add a token"),
                                 [&](const Plan& plan) { return withToken(plan, next->now->top(1).front().id, row); });
}

QString predictionTitle(const Plan& plan, int row)
{
    if (plan.architecture().classifies())
        return plan.architecture().prediction == Prediction::Score ? tr("Score") : tr("Label");
    if (!plan.fillsMasks() || plan.predicted.isEmpty())
        return tr("Next token");
    return tr("In place of %1")
        .arg(nameAt(plan, {Axis::First, static_cast<int>(plan.first.size())}, plan.predicted[row]));
}

} // namespace lab
