#include "ui/pages/prediction_page.h"

#include "core/explanation/words.h"
#include "ui/theme/theme.h"

namespace lab {

using enum Stage;

PredictionPage::PredictionPage(Document& document)
    : PageWidget(document)
    , m_chips(new TokenChips(16))
    , m_text(addCard(m_chips))
    , m_top(new BarList("candidates", tr("The likeliest tokens")))
    , m_topCard(addCard(m_top))
    , m_sampling(new SamplingPanel(document))
    , m_draw(addCard(m_sampling))
    , m_lens(new BarList("lens", tr("What each layer would predict")))
    , m_lensCard(addCard(m_lens))
    , m_job(new SideJob(document, this))
{
    m_lens->setFocusPolicy(Qt::NoFocus);
    connect(m_top, &BarList::picked, this,
            [this, &document](int rank) { document.select({HeadId{}[Logits], m_row, m_candidates[rank].id}); });
    connect(m_chips, &TokenChips::picked, this, [&document](int index) {
        const QList<int>& predicted = document.plan().predicted;
        if (const auto row = std::ranges::lower_bound(predicted, index); row != predicted.end())
            document.select({HeadId{}[PredictionInput], static_cast<int>(row - predicted.begin()), 0});
    });
}

QString PredictionPage::purpose(const Snapshot&) const
{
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
    QList<TokenChips::Chip> chips = chipsOf(plan.tokensOf(stack), plan.textOf(stack), plan.predicted[m_row], false);
    for (TokenChips::Chip& chip : chips)
        chip.captions.clear();
    m_chips->present(chips, document().isStale());
    const bool noMask = plan.fillsMasks() && plan.first[plan.predicted.first()].id != plan.model->maskId;
    m_text->setHeading(0, stack == Stack::Decoder ? tr("The decoder’s text so far") : tr("The text so far"),
                       noMask                          ? tr("type [MASK] where a word should be guessed")
                           : plan.predicted.size() > 1 ? tr("click a [MASK] to see its prediction")
                                                       : tr("dotted: added or generated"));
}

void PredictionPage::presentTop(const Snapshot& snapshot, const Forecast& forecast, int count)
{
    m_candidates = forecast.now->top(count);
    QList<BarList::Row> rows = forecast.rows(snapshot, m_row, count);
    for (int rank = 0; rank < rows.size(); ++rank) {
        const Candidate& candidate = m_candidates[rank];
        BarList::Row& row = rows[rank];
        row.cut = rank >= forecast.now->keptCount();
        row.leading = {formatNumber(candidate.logit, {}),
                       formatNumber(candidate.logit / snapshot.view.sampling.temperature, {})};
        if (row.before)
            row.trailing << percentText(*row.before);
        row.trailing << (row.cut ? tr("cut") : percentText(candidate.chance));
    }
    QStringList headings{tr("token"), tr("logit"), tr("÷ temperature"), {}, tr("probability")};
    if (forecast.unedited)
        headings << tr("unedited");
    m_top->present(rows, headings << tr("chance in the draw"));
}

void PredictionPage::presentLens(const Snapshot& snapshot, int most)
{
    const Trace& trace = snapshot.now.trace();
    const Trace::Part part = trace.partOf(snapshot[Logits]);
    if (part && m_lensAsked.isNew(part, m_row)) {
        m_job->run([this, trace, row = m_row](const Job& job) {
            const Matrix logits = logitLens(trace, row, job);
            QList<BarList::Row> layers;
            for (Index layer = 0; layer < logits.rows(); ++layer) {
                const Candidate best = Distribution(logits.row(layer).cast<double>(), {}).top(1).front();
                layers.append({.label = QString::number(layer),
                               .value = best.probability,
                               .leading = {labelOf(trace.plan().model->tokenizer->textOf(best.id)).left(12)},
                               .trailing = {percentText(best.probability)}});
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
    m_lens->present(shown, {tr("layer"), tr("top token")});
    m_lens->setStale(!part || m_job->isRunning() || document().isStale());
    m_lensCard->setHeading(0, tr("If it stopped early"), tr("logit lens"));
}

void PredictionPage::present(const Snapshot& snapshot, const QRect& area)
{
    if (snapshot.plan().predicted.isEmpty())
        return;
    const QList<QRect> columns = across(area, {{0, 0.7}, {0, 0.3}});
    const bool longText
        = snapshot.plan().tokensOf(snapshot.plan().predictingStack()).size() > columns[0].width() / px(62);
    const QList<QRect> rows = down(columns[0], {{1.0 * px(longText ? 114 : 86)}, {0, 1}, {1.0 * px(176)}});

    m_row = predictedRow(snapshot, document().focus().reader);
    const std::optional<Forecast> forecast = Forecast::latest(snapshot, m_row);
    presentText(snapshot);
    if (forecast)
        presentTop(snapshot, *forecast, std::clamp((rows[1].height() - px(66)) / px(22), 3, 12));
    m_top->setStale(!forecast || forecast->late || document().isStale());
    m_topCard->setHeading(1, predictionTitle(snapshot.plan(), m_row),
                          tr("logit → ÷ temperature → softmax → keep the top · click a token to trace it"));
    m_sampling->present(snapshot, forecast, m_row);
    m_draw->setHeading(2, tr("Draw one"));
    presentLens(snapshot, std::max((area.height() - px(66)) / px(15), 1));

    m_text->place(rows[0]);
    m_topCard->place(rows[1]);
    m_draw->place(rows[2]);
    m_lensCard->place(columns[1]);
}

} // namespace lab
