#include "ui/prediction/prediction_strip.h"

#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {

PredictionStrip::PredictionStrip(Workspace& workspace)
    : m_workspace(workspace)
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

    connect(&workspace.results, &Results::changed, this, &PredictionStrip::refresh);
    connect(m_bars, &BarList::picked, this,
            [this](int rank) { Q_EMIT picked({HeadId{}[Stage::Logits], m_row, m_top[rank].id}); });
    connect(m_add, &QPushButton::clicked, this, [this] { addTopToken(m_workspace, m_row); });
}

void PredictionStrip::refresh()
{
    const Snapshot* snapshot = m_workspace.results.snapshot();
    const Page::Side side = m_workspace.view.page().side;
    setVisible(snapshot && !snapshot->plan().predicted.isEmpty()
               && !m_workspace.view.page().isHomeOf(snapshot->plan(), Stage::Logits) && !snapshot->hides(Stage::Logits)
               && !snapshot->plan().lacksMask());
    if (isHidden())
        return;

    const int row = logitsRowInView(*snapshot);
    const std::optional<PredictedRow> prediction = PredictedRow::latest(*snapshot, row);
    const bool first = side == Page::PredictionFirst;
    const Architecture& model = snapshot->plan().architecture();
    const int count = std::min(first ? 8 : 3, model.outcomes());
    if (prediction) {
        m_row = row;
        m_top = prediction->now->top(count);
        m_bars->present(prediction->rows(*snapshot, row, count));
    }
    m_title->setText(predictionTitle(snapshot->plan(), row));
    const std::optional<double> before = m_bars->rows().value(0).before;
    m_hint->setText(before ? tr("tick: was %1").arg(probabilityText(*before, model.prediction))
                        : model.prediction == Prediction::Score ? QString()
                                                                : tr("probability"));
    m_bars->setLeastReach(model.classifies() ? 1 : BarList::usualLeastReach);
    m_bars->setFixedHeight(count * px(first ? (window()->height() >= px(860) ? 23 : 38) : 21));
    const bool ready = prediction && !prediction->late;
    m_bars->setStale(!ready || m_workspace.results.isStale());
    m_add->setVisible(first && !model.classifies());
    m_rule->setVisible(!first || window()->height() >= px(860)); // under the inspector
    m_add->setEnabled(ready && m_workspace.results.isCurrent());
}

} // namespace lab
