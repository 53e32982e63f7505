// From logits to a drawn token or a classifier's label, and what each layer would predict.
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/document/side_job.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/token_chips.h"
#include "ui/prediction/sampling_panel.h"
#include "ui/theme/theme.h"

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

private:
    void presentText(const Snapshot& snapshot);
    void presentTop(const Snapshot& snapshot, const PredictedRow& prediction, int count);
    void presentLabels(const Snapshot& snapshot, const PredictedRow& prediction, int count);
    void presentLens(const Snapshot& snapshot, int most);

    TokenChips* m_chips;
    Card* m_text;
    BarList* m_top;
    Card* m_topCard;
    SamplingPanel* m_sampling;
    Card* m_draw;
    BarList* m_lens;
    Card* m_lensCard;

    int m_row = 0;
    std::vector<Candidate> m_candidates;
    SideJob* m_job;

    QList<BarList::Row> m_layers;
};

PredictionPage::PredictionPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_chips(new TokenChips(16))
    , m_text(addCard(m_chips))
    , m_top(new BarList("candidates", tr("The likeliest tokens")))
    , m_topCard(addCard(m_top))
    , m_sampling(new SamplingPanel(workspace))
    , m_draw(addCard(m_sampling))
    , m_lens(new BarList("lens", tr("What each layer would predict")))
    , m_lensCard(addCard(m_lens))
    , m_job(new SideJob(workspace.results, this))
{
    m_lens->setFocusPolicy(Qt::NoFocus);
    connect(m_top, &BarList::picked, this,
            [this, &workspace](int rank) { workspace.view.select({HeadId{}[Logits], m_row, m_candidates[rank].id}); });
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
    return snapshot.hides(Logits) ? tr("The prediction appears with the hidden numbers.")
                                  : PageWidget::whyEmpty(snapshot);
}

void PredictionPage::presentText(const Snapshot& snapshot)
{
    const Plan& plan = snapshot.plan();
    const Stack stack = plan.predictingStack();
    QList<TokenChips::Chip> chips
        = chipsOf(plan, stack, plan.architecture().pooling == Pooling::Mean ? -1 : plan.predicted[m_row], false);
    for (TokenChips::Chip& chip : chips)
        chip.captions.clear();
    m_chips->present(chips, workspace().results.isStale());
    if (plan.architecture().classifies()) {
        m_text->setHeading(0, tr("The text"),
                           plan.architecture().pooling == Pooling::Mean
                               ? tr("the labels are read off the mean of all tokens")
                               : tr("the labels are read off the marked token"));
        return;
    }
    const bool noMask = plan.fillsMasks() && plan.first[plan.predicted.first()].id != plan.model->tokenizer->maskId();
    m_text->setHeading(0, stack == Stack::Decoder ? tr("The decoder’s text so far") : tr("The text so far"),
                       noMask || plan.predicted.size() > 1 ? QString() : tr("dotted: added or generated"),
                       noMask ? tr("type %1 where a word should be guessed").arg(plan.model->maskText())
                           : plan.predicted.size() > 1
                           ? tr("click a %1 to see its prediction").arg(plan.model->maskText())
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

void PredictionPage::presentLens(const Snapshot& snapshot, int most)
{
    const Trace* known = snapshot.traceToTell({Logits});
    const Trace::Part part = known ? known->partOf(snapshot[Logits]) : nullptr;
    if (part) {
        m_job->runIfNew(part, {m_row}, [this, trace = *known, row = m_row](const Job& job) {
            const Matrix logits = logitLens(trace, row, job);
            const Prediction kind = trace.plan().architecture().prediction;
            QList<BarList::Row> layers;
            for (Index layer = 0; layer < logits.rows(); ++layer) {
                const Candidate best = Distribution(logits.row(layer).cast<double>(), {}, kind).top(1).front();
                layers.append({.label = QString::number(layer),
                               .value = best.probability,
                               .leading = {labelOf(trace.plan().model->outcomeText(best.id)).left(12)},
                               .trailing = {probabilityText(best.probability, kind)}});
            }
            return [this, layers] {
                m_layers = layers;
                refresh();
            };
        });
    }

    // Of a deep model, evenly spaced layers that end with the last.
    const qsizetype stride = ((m_layers.size() - 1) / most) + 1;
    QList<BarList::Row> shown;
    for (qsizetype layer = m_layers.size() - 1; layer >= 0; layer -= stride)
        shown.prepend(m_layers[layer]);
    m_lens->present(shown,
                    {tr("layer"), snapshot.plan().architecture().classifies() ? tr("top label") : tr("top token")});
    m_lens->setStale(!part || m_job->isRunning() || workspace().results.isStale());
    m_lensCard->setHeading(0, tr("If it stopped early"), tr("logit lens"));
}

void PredictionPage::present(const Snapshot& snapshot, const QRect& area)
{
    if (snapshot.plan().predicted.isEmpty())
        return;
    const Architecture& model = snapshot.plan().architecture();
    const bool draws = !model.classifies();
    // A classifier has few labels and nothing to draw, so the lens goes under them.
    const QList<QRect> columns = draws ? across(area, {{0, 0.7}, {0, 0.3}}) : QList<QRect>{area};
    const bool longText
        = snapshot.plan().tokensOf(snapshot.plan().predictingStack()).size() > columns[0].width() / px(62);
    const QList<QRect> rows
        = down(columns[0], {{1.0 * px(longText ? 114 : 86)}, {0, 1}, draws ? Demand{1.0 * px(176)} : Demand{0, 1.2}});
    const QRect lens = draws ? columns[1] : rows[2];

    m_row = logitsRowInView(snapshot);
    const std::optional<PredictedRow> prediction = PredictedRow::latest(snapshot, m_row);
    presentText(snapshot);
    const int count = std::clamp((rows[1].height() - px(66)) / px(22), 3, 12);
    if (prediction && draws)
        presentTop(snapshot, *prediction, count);
    else if (prediction)
        presentLabels(snapshot, *prediction, count);
    m_top->setStale(!prediction || prediction->late || workspace().results.isStale());
    for (BarList* bars : {m_top, m_lens})
        bars->setLeastReach(draws ? BarList::usualLeastReach : 1);
    m_topCard->setHeading(draws ? 1 : 0, predictionTitle(snapshot.plan(), m_row), wayFromLogits(model.prediction),
                          draws ? tr("click a token to trace it") : tr("click a label to trace it"));
    if (draws)
        m_sampling->present(snapshot, prediction, m_row);
    m_draw->setHeading(2, tr("Draw one"));
    presentLens(snapshot, std::max((lens.height() - px(66)) / px(15), 1));

    m_text->place(rows[0]);
    m_topCard->place(rows[1]);
    m_draw->place(draws ? rows[2] : QRect());
    m_lensCard->place(lens);
}

} // namespace

Page describePredictionPage()
{
    return {.name = "prediction",
            .title = QT_TRANSLATE_NOOP("lab", "Prediction"),
            .side = Page::NoPrediction,
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Logits]); },
            .isHomeOf = [](const Plan&, Stage stage) { return QList{Logits}.contains(stage); },
            .make = makePage<PredictionPage>};
}

} // namespace lab
