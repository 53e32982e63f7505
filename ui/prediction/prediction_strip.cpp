#include "ui/prediction/prediction_strip.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {

PredictionStrip::PredictionStrip(Document& document)
    : m_document(document)
    , m_rule(makeRule())
    , m_title(makeLabel({}, "heading"))
    , m_hint(makeLabel({}, "muted"))
    , m_bars(new BarList("topTokens", tr("The likeliest tokens")))
    , m_add(makeButton(tr("Add top token"), "stripAdd"))
{
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_rule);
    layout->addLayout(inRow({m_title, m_hint}, 0));
    layout->addWidget(m_bars);
    layout->addWidget(m_add, 0, Qt::AlignLeft);
    layout->addStretch();
    hide();

    connect(&document, &Document::repaintDue, this, &PredictionStrip::refresh);
    connect(m_bars, &BarList::picked, this,
            [this](int rank) { Q_EMIT picked({HeadId{}[Stage::Logits], m_row, m_top[rank].id}); });
    connect(m_add, &QPushButton::clicked, this, [this] {
        if (m_document.isCurrent()) // else that prediction is of an earlier text
            m_document.apply(tr("Add a token"),
                             [this](const Plan& plan) { return withToken(plan, m_top.front().id, m_row); });
    });
}

void PredictionStrip::refresh()
{
    const Snapshot* snapshot = m_document.snapshot();
    const Page page = m_document.view().page;
    setVisible(snapshot && !snapshot->plan().predicted.isEmpty() && page != Page::Prediction
               && !snapshot->hides(Stage::Logits));
    if (isHidden())
        return;

    const int row = predictedRow(*snapshot, m_document.focus().reader);
    const std::optional<Forecast> forecast = Forecast::latest(*snapshot, row);
    const int count = page == Page::Heads ? 8 : 3;
    if (forecast) {
        m_row = row;
        m_top = forecast->now->top(count);
        m_bars->present(forecast->rows(*snapshot, row, count));
    }
    m_title->setText(predictionTitle(snapshot->plan(), row));
    const std::optional<double> before = m_bars->rows().value(0).before;
    m_hint->setText(before ? tr("tick: was %1").arg(percentText(*before)) : tr("probability"));
    m_bars->setFixedHeight(count * px(page == Page::Heads ? (window()->height() >= px(860) ? 23 : 38) : 21));
    const bool ready = forecast && !forecast->late;
    m_bars->setStale(!ready || m_document.isStale());
    m_add->setVisible(page == Page::Heads);
    m_rule->setVisible(page != Page::Heads || window()->height() >= px(860)); // under the inspector
    m_add->setEnabled(ready && m_document.isCurrent());
}

} // namespace lab
