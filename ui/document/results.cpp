#include "ui/document/results.h"

#include "core/analysis/word_path.h"
#include "core/base/ranking.h"

#include <QScopedValueRollback>

namespace lab {

namespace {

/// The row that the prediction is made from, or a word with two senses, which comes first on the Sentence page. Failing
/// both the second, since the first often has no choice.
int likelyReader(const Plan& plan, const View& view, const Page& page)
{
    const bool predicts = !plan.predicted.isEmpty() && view.head.stack == plan.predictingStack();
    const int usual = predicts ? plan.predicted.first() : 1;
    const bool bySense = view.head.stack == Stack::Main && (!predicts || page.showsArcs);
    return bySense ? firstWithTwoSenses(plan).value_or(usual) : usual;
}

} // namespace

Results::Results(const SceneDocument& document, ViewState& view) : m_document(document), m_view(view)
{
    m_staleTimer.setSingleShot(true);
    m_staleTimer.setInterval(150); // sooner than this, dimming would only flicker
    connect(&m_staleTimer, &QTimer::timeout, this, [this] {
        m_stale = true;
        Q_EMIT changed();
    });
    connect(&view, &ViewState::changed, this, &Results::follow);
    connect(&document, &Document::replaced, this, [this] {
        m_locked.clear();
        m_locksQuantities = false;
    });
    connect(&document, &SceneDocument::dragEnded, this, &Results::changed);
    connect(&m_evaluator, &Evaluator::published, this, &Results::take);
    connect(&m_evaluator, &Evaluator::progressed, this, &Results::progressed);
    connect(&m_evaluator, &Evaluator::finished, this, [this] { Q_EMIT progressed({}, 1); });
    connect(&m_evaluator, &Evaluator::failed, this, [this](const QString& message) {
        m_stale = true;
        m_document.messages().setFailure(message);
        Q_EMIT changed();
    });
}

Cell Results::largestShareIn(int row) const
{
    const MatrixId id = m_view->head[Stage::Shares];
    const Grid shares = m_snapshot ? m_snapshot->grid(id) : Grid();
    const int folded = foldedTokens(m_view.plan(), *m_view);
    const int first = row < folded ? 0 : folded;
    if (row >= shares.rows() || shares.cols() <= first)
        return {id, row, first};
    const auto shareOf = [&](int col) { return shares.rough(row, first + col); };
    return {id, row, first + largestFirst(shares.cols() - first, 1, shareOf).front()};
}

void Results::setLocked(const std::set<MatrixId>& matrices, bool quantities)
{
    const bool others = std::exchange(m_locksQuantities, quantities) != quantities;
    if (std::exchange(m_locked, matrices) != matrices || others)
        follow();
}

void Results::setStopped(bool stopped)
{
    if (stopped)
        m_evaluator.cancel();
    else
        evaluate();
    m_stopped = stopped;
}

void Results::follow()
{
    if (m_suggesting)
        return;
    const bool newScene = m_requested != m_document.sharedPlan();
    HiddenCells hidden = m_document.hidden();
    hidden.quantities = m_locksQuantities;
    for (const MatrixId& id : m_locked)
        hidden.matrices[id] = {.locked = true};
    const bool otherHidden = std::exchange(m_hidden, hidden) != hidden;

    updateSnapshot();
    if (newScene)
        m_document.messages().setFailure({});
    // A running evaluation may be for an earlier view, so ask again.
    if (newScene || !m_snapshot || m_snapshot->view != *m_view || m_evaluator.isBusy())
        evaluate();
    if (!newScene || otherHidden)
        Q_EMIT changed();
}

void Results::evaluate()
{
    m_stopped = false;
    m_requested = m_document.sharedPlan();
    m_evaluator.request({m_requested, *m_view, wantedFor(m_view.pages(), *m_requested, *m_view)});
    if (!m_staleTimer.isActive())
        m_staleTimer.start();
}

void Results::take(const Snapshot& snapshot)
{
    const HiddenCells hiddenBefore = m_snapshot ? m_snapshot->hidden() : HiddenCells();
    m_snapshot = snapshot;
    m_snapshot->setHidden(hiddenBefore);
    updateSnapshot();
    m_stale = m_stale && !isCurrent();
    if (isCurrent()) {
        m_staleTimer.stop();
        suggestSelection();
    } else {
        m_staleTimer.start();
    }
    Q_EMIT changed();
}

void Results::suggestSelection()
{
    const Plan& plan = m_document.plan();
    const Grid shares = m_snapshot->grid(m_view->head[Stage::Shares]);
    if (!m_view.wantsSuggestion() || shares.rows() == 0 || shares.cols() == 0)
        return;
    const QScopedValueRollback suggesting(m_suggesting, true); // as a rule, a share needs no further numbers
    m_view.suggest(largestShareIn(std::min(likelyReader(plan, *m_view, m_view.page()), shares.rows() - 1)));
    updateSnapshot();
    if (m_snapshot->view != *m_view)
        evaluate();
}

void Results::updateSnapshot()
{
    if (!m_snapshot)
        return;
    HiddenCells hidden = m_hidden;
    if (!isCurrent()) { // old numbers stay on screen until new ones arrive, and so does what is hidden among them
        hidden.matrices.insert(m_snapshot->hidden().matrices.begin(), m_snapshot->hidden().matrices.end());
        hidden.quantities = hidden.quantities || m_snapshot->hidden().quantities;
    }
    m_snapshot->setHidden(hidden);
    m_snapshot->focus = m_view.focus();

    const Plan& plan = m_snapshot->plan();
    const View& view = *m_view;
    if (view.head == m_snapshot->view.head && fitted(m_view.pages(), plan, view) == view
        && arithmeticOf(plan.scene, view) == m_snapshot->arithmetic()
        && std::ranges::all_of(wantedFor(m_view.pages(), plan, view),
                               [&](const MatrixId& id) { return m_snapshot->isReady(id); }))
        m_snapshot->view = view;
}

} // namespace lab
