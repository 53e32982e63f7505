// From logits to a drawn token or a classifier's label, and what each layer would predict.
#include "core/base/text.h"
#include "core/explanation/caption.h"
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/token_chips.h"
#include "ui/prediction/lens_grid.h"
#include "ui/prediction/sampling_panel.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

namespace lab {
namespace {

using enum Stage;

QString wayFromLogits(Prediction kind)
{
    switch (kind) {
    case Prediction::OneLabel: return tr("logit → softmax");
    case Prediction::EachLabel: return tr("logit → sigmoid, for each label alone");
    case Prediction::Score: return tr("the logit itself");
    default: return tr("logit → ÷ temperature → softmax → keep the top");
    }
}

class PredictionPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::PredictionPage)

public:
    explicit PredictionPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    QString whyEmpty(const Snapshot& snapshot) const override;
    void hideEvent(QHideEvent*) override { m_run.suspend(); }

private:
    void presentText(const Snapshot& snapshot);
    void presentTop(const Snapshot& snapshot, const PredictedRow& prediction, int count);
    void presentLabels(const Snapshot& snapshot, const PredictedRow& prediction, int count);
    void presentLens(const Snapshot& snapshot, bool all);
    /// Those of this text, if there are any yet.
    const LensRun::Guesses* guessesFor(const Plan& plan) const;

    TokenChips* m_chips;
    Card* m_text;
    BarList* m_top;
    Card* m_topCard;
    SamplingPanel* m_sampling;
    Card* m_draw;
    LensGrid* m_lens;
    Card* m_lensCard;
    QPushButton* m_allTokens;

    int m_row = 0;
    std::vector<Candidate> m_candidates;
    LensRun m_run;
};

PredictionPage::PredictionPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_chips(new TokenChips(16))
    , m_text(addCard(m_chips))
    , m_top(new BarList("candidates", tr("The likeliest tokens")))
    , m_topCard(addCard(m_top))
    , m_sampling(new SamplingPanel(workspace))
    , m_draw(addCard(m_sampling))
    , m_lens(new LensGrid)
    , m_lensCard(addCard(m_lens))
    , m_allTokens(makeButton(tr("All tokens"), "allTokens"))
    , m_run(workspace.results)
{
    m_allTokens->setCheckable(true);
    m_lensCard->setControl(m_allTokens);
    connect(m_allTokens, &QPushButton::clicked, this, &PageWidget::refresh);
    connect(m_lens, &LayerGrid::picked, this, &PageWidget::refresh);
    connect(&m_run, &Measuring::advanced, this, &PageWidget::refresh);
    connect(&m_run, &Measuring::failed, &workspace.messages, &Messages::refuse);
    connect(&workspace.document, &Document::changed, this, [this, &workspace] {
        if (!workspace.results.isCurrent()) // the new scene's pass needs the processor
            m_run.suspend();
    });
    connect(&workspace.document, &Document::replaced, this, [this] { m_allTokens->setChecked(false); });
    connect(m_top, &BarList::picked, this, [this, &workspace](int rank) {
        workspace.view.inspect(Cell{HeadId{}[Logits], m_row, m_candidates[rank].id});
    });
    connect(m_chips, &TokenChips::picked, this, [&workspace](int index) {
        const QList<int>& predicted = workspace.document.plan().predicted;
        if (const auto row = std::ranges::lower_bound(predicted, index); row != predicted.end())
            workspace.view.select({HeadId{}[PredictionInput], static_cast<int>(row - predicted.begin()), 0});
    });
}

QString PredictionPage::purpose(const Snapshot& snapshot) const
{
    if (snapshot.plan().architecture().classifies())
        return tr("This model is a classifier: it reads the whole text, and ends in one logit for each of its labels.");
    return tr("These are probabilities over the whole vocabulary. Shares are not: they say only how much tokens read "
              "from each other.");
}

QString PredictionPage::whyEmpty(const Snapshot& snapshot) const
{
    if (snapshot.plan().lacksMask())
        return maskAdvice(*snapshot.plan().model);
    return snapshot.hides(Logits) ? tr("The prediction appears once no number is hidden.")
                                  : PageWidget::whyEmpty(snapshot);
}

const LensRun::Guesses* PredictionPage::guessesFor(const Plan& plan) const
{
    const PlanPtr& guessed = m_run.guesses().plan;
    return guessed && guessed->hasTokensOf(plan) ? &m_run.guesses() : nullptr;
}

void PredictionPage::presentText(const Snapshot& snapshot)
{
    const Plan& plan = snapshot.plan();
    const Stack stack = plan.predictingStack();
    QList<TokenChips::Chip> chips
        = chipsOf(plan, stack, plan.architecture().pooling == Pooling::Mean ? -1 : plan.predicted[m_row], false);
    const LensRun::Guesses* guesses = guessesFor(plan);
    const int last = plan.architecture().layersOf(stack) - 1;
    for (int token = 0; token < chips.size(); ++token) {
        const bool known = guesses && guesses->has(last, token);
        chips[token].captions.clear();
        if (plan.architecture().classifies())
            continue;
        chips[token].captions << (known ? guesses->labelAt(last, token).left(14) : QString());
        if (known)
            chips[token].tip += u'\n'
                + tr("guess: %1, %2")
                      .arg(inQuotes(guesses->labelAt(last, token)), percentText(guesses->probabilities(last, token)));
    }
    m_chips->present(chips, workspace().results.isStale());
    if (plan.architecture().classifies()) {
        m_text->setHeading(0, tr("The text"),
                           plan.architecture().pooling == Pooling::Mean
                               ? tr("the labels are read off the mean of all tokens")
                               : tr("the labels are read off the marked token"));
        return;
    }
    m_text->setHeading(0, stack == Stack::Decoder ? tr("The decoder’s text so far") : tr("The text so far"),
                       plan.fillsMasks() ? tr("under each token: the guess for its place")
                                         : tr("under each token: its guess of the next · dotted: added or generated"),
                       plan.predicted.size() > 1 ? tr("click a %1 to see its prediction").arg(plan.model->maskText())
                                                 : QString());
}

void PredictionPage::presentTop(const Snapshot& snapshot, const PredictedRow& prediction, int count)
{
    m_candidates = prediction.now->top(count);
    QList<BarList::Row> rows = prediction.rows(snapshot, m_row, count);
    for (int rank = 0; rank < rows.size(); ++rank) {
        const Candidate& candidate = m_candidates[rank];
        BarList::Row& row = rows[rank];
        row.cut = rank >= prediction.now->keptCount();
        row.leading = {formatNumber(candidate.logit, {}),
                       formatNumber(candidate.logit / snapshot.view.sampling.temperature, {})};
        if (row.before)
            row.trailing << percentText(*row.before);
        row.trailing << (row.cut ? tr("cut") : percentText(candidate.chance));
    }
    QStringList headings{tr("token"), tr("logit"), tr("÷ temperature"), {}, tr("probability")};
    if (prediction.unedited)
        headings << tr("unedited");
    m_top->present(rows, headings << tr("chance in the draw"));
}

void PredictionPage::presentLabels(const Snapshot& snapshot, const PredictedRow& prediction, int count)
{
    const Prediction kind = snapshot.plan().architecture().prediction;
    m_candidates = prediction.now->top(count);
    QList<BarList::Row> rows = prediction.rows(snapshot, m_row, count);
    for (int rank = 0; rank < rows.size(); ++rank) {
        rows[rank].leading = {formatNumber(m_candidates[rank].logit, {})};
        if (const std::optional<double> before = rows[rank].before)
            rows[rank].trailing << probabilityText(*before, kind);
    }
    QStringList headings{tr("label"), tr("logit"), {}, kind == Prediction::Score ? tr("score") : tr("probability")};
    if (prediction.unedited)
        headings << tr("unedited");
    m_top->present(rows, headings);
}

void PredictionPage::presentLens(const Snapshot& snapshot, bool all)
{
    const Plan& plan = snapshot.plan();
    const int token = plan.predicted[m_row];
    const Trace* trace = snapshot.traceToTell({Logits});
    if (trace && trace->isComplete() && workspace().results.isCurrent())
        m_run.ask(*trace, token, all);
    const LensRun::Guesses* guesses = guessesFor(plan);
    if (guesses) {
        const int first = std::min(snapshot.folded(), token);
        m_lens->presentGuesses(*guesses,
                               all ? Span{first, static_cast<int>(guesses->ids.cols()) - first} : Span{token, 1}, token,
                               !trace || !m_run.isAbout(*trace) || workspace().results.isStale());
    }
    m_lens->setVisible(guesses != nullptr);
    m_lensCard->setHeading(0, tr("If it stopped early"),
                           tr("logit lens") + (all ? " · " + m_lens->reading() : QString()));
    m_lensCard->setExported({guesses ? std::function([this] { return m_lens->tableWithWords(); }) : nullptr,
                             captionOf(plan, {}, {Input}, snapshot.hidden())});
}

void PredictionPage::present(const Snapshot& snapshot, const QRect& area)
{
    if (snapshot.plan().predicted.isEmpty())
        return;
    const Architecture& model = snapshot.plan().architecture();
    const bool draws = !model.classifies();
    const bool all = draws && m_allTokens->isChecked();
    const bool longText = snapshot.plan().tokensOf(snapshot.plan().predictingStack()).size() > area.width() / px(66);
    const QList<QRect> whole = down(area, {{1.0 * px((draws ? 98 : 86) + (longText ? (draws ? 56 : 28) : 0))}, {0, 1}});
    // A classifier has few labels and nothing to draw, so the lens goes under them.
    const QList<QRect> columns = draws ? across(whole[1], {{0, 0.7}, {0, 0.3}}) : QList<QRect>{whole[1]};
    const QList<QRect> rows = down(columns[0], {{0, 1}, draws ? Demand{1.0 * px(176)} : Demand{0, 1.2}});

    m_row = logitsRowInView(snapshot);
    const std::optional<PredictedRow> prediction = PredictedRow::latest(snapshot, m_row);
    presentText(snapshot);
    const int count = std::clamp((rows[0].height() - px(66)) / px(22), 3, 12);
    if (prediction && draws)
        presentTop(snapshot, *prediction, count);
    else if (prediction)
        presentLabels(snapshot, *prediction, count);
    m_top->setStale(!prediction || prediction->late || workspace().results.isStale());
    m_top->setLeastReach(draws ? BarList::usualLeastReach : 1);
    m_topCard->setHeading(draws ? 1 : 0, predictionTitle(snapshot.plan(), m_row), wayFromLogits(model.prediction),
                          draws ? tr("click a token to trace it") : tr("click a label to trace it"));
    if (draws)
        m_sampling->present(snapshot, prediction, m_row);
    m_draw->setHeading(2, tr("Draw one"));

    m_allTokens->setVisible(draws);
    m_text->place(whole[0]);
    m_topCard->place(all ? QRect() : rows[0]);
    m_draw->place(draws && !all ? rows[1] : QRect());
    m_lensCard->place(all ? whole[1] : draws ? columns[1] : rows[1]);
    presentLens(snapshot, all);
}

} // namespace

Page describePredictionPage()
{
    return {.name = "prediction",
            .title = QT_TRANSLATE_NOOP("lab", "Prediction"),
            .side = Page::NoColumn,
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Logits]); },
            .isHomeOf = [](const Plan&, Stage stage) { return QList{Logits}.contains(stage); },
            .make = makePage<PredictionPage>};
}

} // namespace lab
