#include "ui/pages/slide_page.h"

#include "core/explanation/words.h"
#include "ui/prediction/forecast.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>

namespace lab {

using enum Stage;

SlidePage::SlidePage(Document& document)
    : PageWidget(document)
    , m_title(makeLabel({}, "slide title"))
    , m_meaning(makeLabel({}, "slide text", true))
    , m_chips(new TokenChips(26))
    , m_board(new Board(document, 20))
    , m_top(new BarList("slideTokens", tr("The likeliest tokens")))
    , m_play(new RowPlay(document))
{
    m_title->setObjectName("slideTitle");
    m_top->setFocusPolicy(Qt::NoFocus);
    m_board->setFilling(true);
    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(6, 0, 6, 4);
    layout->setSpacing(2);
    layout->addWidget(m_title);
    layout->addWidget(m_meaning);
    layout->addWidget(m_chips, 1);
    for (QWidget* view : std::initializer_list<QWidget*>{m_board, m_top, m_play})
        layout->addWidget(view, 3);
    m_card = addCard(body);
    connect(m_chips, &TokenChips::picked, &document,
            [&document](int index) { document.select({document.view().head[Embedding], index, 0}); });
    connect(m_play, &RowPlay::phaseChanged, this, &PageWidget::refresh);
}

void SlidePage::presentStage(const Snapshot& snapshot, Stage stage)
{
    const Plan& plan = snapshot.plan();
    const Stack stack = snapshot.view.head.stack;
    constexpr int labelled = RowLabels | ColLabels | Legend;
    m_title->setText(stage == Logits ? predictionTitle(plan, 0) : titleOf(stage));
    m_meaning->setText(meaningOf(stage));
    if (stage == Embedding) {
        m_chips->present(chipsOf(plan.tokensOf(stack), plan.textOf(stack), readerIn(snapshot), false),
                         document().isStale());
        m_board->present(Board::Items().add({snapshot[Embedding]}, labelled));
    } else if (stage == Mask) {
        m_board->present(Board::Items()
                             .add(scoresSource(snapshot, false), labelled)
                             .sign(tr("with"))
                             .add({snapshot[Mask]}, ColLabels | Legend));
    } else if (stage == Output && plan.catalog.at(snapshot[Output]).rows.size == 1) {
        m_mixture.present(*m_board, document(), 0);
    } else if (stage == Logits) {
        const std::optional<Forecast> forecast = snapshot.hides(Logits) ? std::nullopt : Forecast::latest(snapshot, 0);
        m_top->setStale(!forecast || forecast->late || document().isStale());
        m_meaning->setText(tr("Softmax turns a score for each word of the vocabulary into a probability."));
        m_top->present(forecast ? forecast->rows(snapshot, 0, 6) : QList<BarList::Row>());
    } else {
        m_board->present(equationItems(snapshot, snapshot[stage]));
    }
}

void SlidePage::present(const Snapshot& snapshot, const QRect& area)
{
    const Stage stage = snapshot.view.slide;
    const bool playing = m_play->isShowing();
    m_chips->setVisible(!playing && stage == Embedding);
    m_board->setVisible(!playing && stage != Logits);
    m_top->setVisible(!playing && stage == Logits);
    m_play->setVisible(playing);
    if (playing) {
        m_title->setText(m_play->title());
        m_meaning->setText(m_play->caption());
    } else {
        presentStage(snapshot, stage);
    }

    m_card->setHeading(
        0, playing ? tr("The row of %1, from query to output").arg(readerName(snapshot)) : tr("One stage, up close"),
        placeName(snapshot.plan(), snapshot[stage]));
    m_card->place(area);
}

} // namespace lab
