// One stage of the computation in large type: what goes in, and what comes out.
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/formula_bar.h"
#include "ui/plots/row_play.h"
#include "ui/plots/token_chips.h"
#include "ui/prediction/predicted_row.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QLabel>

namespace lab {
namespace {

using enum Stage;

constexpr std::array softmaxSteps{Exponentials, Totals, Shares};

QList<Stage> partsOfFormula(Stage stage)
{
    switch (stage) {
    case Dots: return {Q, Dots, K};
    case Mask:
    case Exponentials:
    case Totals: return {Shares};
    case Output: return {Output, V};
    default: return {firstFormOf(stage)};
    }
}

/// A step of softmax for the reader's row alone, stood upright: the numbers of a longer text wouldn't fit all at once.
MatrixItems softmaxOfOneRow(const Snapshot& snapshot, Stage stage)
{
    const int reader = snapshot.reader();
    const auto upright = [&](Source source) {
        source.rows = {reader};
        source.transposed = true;
        return source;
    };
    const Source total{.id = snapshot[Totals], .rows = {reader}};
    constexpr int first = RowLabels | Scrolls;
    MatrixItems items;
    if (stage == Exponentials)
        return items.add(upright(scoresSource(snapshot, false)), first)
            .sign("→")
            .add(upright({snapshot[Exponentials]}), Scrolls);
    items.add(upright({snapshot[Exponentials]}), first).sign(stage == Totals ? "→" : "÷").add(total);
    return stage == Totals ? items
                           : items.sign(sharesAreGiven(snapshot) ? "≈" : "=").add(upright({snapshot[Shares]}), Scrolls);
}

class SlidePage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::SlidePage)

public:
    explicit SlidePage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void presentStage(const Snapshot& snapshot, Stage stage);

    QLabel* m_title;
    FormulaBar* m_formula;
    QLabel* m_meaning;
    TokenChips* m_chips;
    MatrixGroup* m_matrices;
    Mixture m_mixture;
    BarList* m_top;
    RowPlay* m_play;
    Card* m_card = nullptr;
};

SlidePage::SlidePage(Workspace& workspace)
    : PageWidget(workspace)
    , m_title(makeLabel({}, "slide title"))
    , m_formula(new FormulaBar(workspace.view, 24))
    , m_meaning(makeLabel({}, "slide text", true))
    , m_chips(new TokenChips(26))
    , m_matrices(new MatrixGroup(workspace, 20))
    , m_top(new BarList("slideTokens", tr("The likeliest tokens")))
    , m_play(new RowPlay(workspace.results))
{
    m_title->setObjectName("slideTitle");
    m_top->setFocusPolicy(Qt::NoFocus);
    m_matrices->setFilling(true);
    auto* body = new QWidget;
    auto* layout = new QVBoxLayout(body);
    layout->setContentsMargins(6, 0, 6, 4);
    layout->setSpacing(2);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    layout->addLayout(inRow({m_title, m_formula}, 0));
    layout->addWidget(m_meaning);
    layout->addWidget(m_chips, 1);
    for (QWidget* view : std::initializer_list<QWidget*>{m_matrices, m_top, m_play})
        layout->addWidget(view, 3);
    m_card = addCard(body);
    connect(m_chips, &TokenChips::picked, &workspace,
            [&workspace](int index) { workspace.view.select({workspace.view->head[Embedding], index, 0}); });
    connect(m_play, &RowPlay::phaseChanged, this, &PageWidget::refresh);
}

void SlidePage::presentStage(const Snapshot& snapshot, Stage stage)
{
    const Plan& plan = snapshot.plan();
    const Stack stack = snapshot.view.head.stack;
    constexpr int labelled = RowLabels | ColLabels | Legend;
    m_title->setText(stage == Logits ? predictionTitle(plan, 0) : titleOf(stage));
    const auto step = std::ranges::find(softmaxSteps, stage) - softmaxSteps.begin();
    const bool softmax = step < std::ssize(softmaxSteps);
    const bool oneRow = softmax && plan.catalog.at(snapshot[Shares]).cols.size > width() / px(170);
    m_meaning->setText(!softmax     ? meaningOf(stage)
                           : oneRow ? tr("Softmax, step %1 of 3, for the row of %2. %3")
                                          .arg(num(step + 1), readerName(snapshot), meaningOf(stage))
                                    : tr("Softmax, step %1 of 3. %2").arg(num(step + 1), meaningOf(stage)));
    if (stage == Embedding) {
        m_chips->present(chipsOf(plan, stack, snapshot.reader(), false), workspace().results.isStale());
        m_matrices->present(MatrixItems().add({snapshot[Embedding]}, labelled));
    } else if (oneRow) {
        m_matrices->present(softmaxOfOneRow(snapshot, stage));
    } else if (stage == Mask) {
        m_matrices->present(MatrixItems()
                                .add(scoresSource(snapshot, false), labelled)
                                .sign(tr("with"))
                                .add({snapshot[Mask]}, ColLabels | Legend));
    } else if (stage == Output && plan.catalog.at(snapshot[Output]).rows.size == 1) {
        m_mixture.present(*m_matrices, workspace().results);
    } else if (stage == Logits) {
        const std::optional<PredictedRow> prediction = PredictedRow::latest(snapshot, 0);
        m_top->setStale(!prediction || prediction->late || workspace().results.isStale());
        const bool guesses = !snapshot.plan().lacksMask();
        m_meaning->setText(guesses ? tr("Softmax turns a score for each word of the vocabulary into a probability.")
                                   : maskAdvice(*snapshot.plan().model));
        m_top->present(prediction && guesses ? prediction->rows(snapshot, 0, 6) : QList<BarList::Row>());
    } else {
        m_matrices->present(equationItems(snapshot, snapshot[stage]));
    }
}

void SlidePage::present(const Snapshot& snapshot, const QRect& area)
{
    const Stage stage = snapshot.view.slide;
    const bool playing = m_play->isShowing();
    m_chips->setVisible(!playing && stage == Embedding);
    m_matrices->setVisible(!playing && stage != Logits);
    m_top->setVisible(!playing && stage == Logits);
    m_play->setVisible(playing);
    constexpr std::array played{Dots, Exponentials, Shares, Output};
    m_formula->present(snapshot, partsOfFormula(playing ? played[m_play->phase()] : stage));
    m_formula->setMaximumWidth(area.width() * 2 / 5);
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

} // namespace

Page describeSlidePage()
{
    return {.name = slidePage,
            .place = Page::Unlisted,
            .side = Page::NoColumn,
            .needs = [](const Plan& plan, const View& view) { return shownToMake(plan, view.head[view.slide]); },
            .make = makePage<SlidePage>};
}

} // namespace lab
