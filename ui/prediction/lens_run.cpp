#include "ui/prediction/lens_run.h"

#include "core/analysis/logit_lens.h"
#include "core/analysis/trials.h"
#include "core/explanation/words.h"

namespace lab {
namespace {

/// Those that are seen first come first.
std::vector<LensPlace> placesToGuess(const LensRun::Guesses& known, int token, bool all)
{
    const auto layers = static_cast<int>(known.ids.rows());
    const bool classifies = known.plan->architecture().classifies();
    std::vector<LensPlace> places;
    for (int col = 0; col < known.ids.cols(); ++col) {
        for (int layer = 0; layer < layers; ++layer) {
            if (!known.has(layer, col) && (col == token || (!classifies && (all || layer == layers - 1))))
                places.push_back({layer, col});
        }
    }
    std::ranges::stable_sort(places, {}, [&](const LensPlace& place) { return std::abs(place.token - token); });
    return places;
}

} // namespace

QString LensRun::Guesses::labelAt(int layer, int token) const
{
    return has(layer, token) ? labelOf(plan->model->outcomeText(ids(layer, token))) : QString();
}

void LensRun::ask(const Trace& trace, int token, bool all)
{
    const Trace::Part part = trace.partOf({Stage::Logits});
    if (m_askedOf.lock() == part && m_asked == std::pair(token, all) && !isIdle())
        return;
    m_askedOf = part;
    m_asked = {token, all};
    const Plan& plan = trace.plan();
    const int layers = plan.architecture().layersOf(plan.predictingStack());
    const qsizetype tokens = plan.tokensOf(plan.predictingStack()).size();
    const Guesses known = isAbout(trace)
        ? m_guesses
        : Guesses{trace.sharedPlan(), unmeasuredTable(layers, tokens), MatrixOf<int>::Zero(layers, tokens)};
    start([this, trace, known, token, all](const Job& job) {
        Guesses guesses = known;
        const std::vector<LensPlace> places = placesToGuess(guesses, token, all);
        const Blocks batches{static_cast<int>(places.size()), 96}; // each has a logit for the whole vocabulary
        for (int index = 0; index < batches.count(); ++index) {
            const auto batch = std::span(places).subspan(batches[index].first, batches[index].count);
            const Matrix logits = logitLens(trace, batch, job);
            for (Index row = 0; row < logits.rows(); ++row) {
                const Candidate guess = guessOf(logits.row(row), trace.plan().architecture().prediction);
                guesses.ids(batch[row].layer, batch[row].token) = guess.id;
                guesses.probabilities(batch[row].layer, batch[row].token) = guess.probability;
            }
            hand([this, guesses, from = trace.partOf({Stage::Logits})] {
                m_guesses = guesses;
                m_guessedFrom = from;
            });
        }
    });
}

} // namespace lab
