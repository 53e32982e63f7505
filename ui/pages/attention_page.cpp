// From dots to shares, step by step, and the shares as lines and as a shaded sentence.
#include "core/explanation/words.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/read_lines.h"
#include "ui/plots/token_chips.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lab {
namespace {

using enum Stage;

class AttentionPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::AttentionPage)

public:
    explicit AttentionPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    void presentChain(const Snapshot& snapshot);
    void presentOneStep(const Snapshot& snapshot);
    void presentSentence(const Snapshot& snapshot);
    void pick(int index, bool adding);
    /// Whether the same tokens read and are read.
    bool readsItself() const;

    MatrixCard m_scores;
    MatrixCard m_softmax;
    MatrixCard m_oneStep; ///< takes the place of both where all the steps would be too small to read
    std::map<Stage, QPushButton*> m_steps;
    Stage m_step = Stage::Scores;
    Card* m_lines;
    TokenChips* m_chips;
    Card* m_sentence;
    int m_hovered = -1;
};

AttentionPage::AttentionPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_scores(addMatrices())
    , m_softmax(addMatrices())
    , m_oneStep(addMatrices())
    , m_lines(addCard(new ReadLines(workspace.results, workspace.view)))
    , m_chips(new TokenChips(17))
    , m_sentence(addCard(m_chips))
{
    QWidget* steps = together({});
    for (const Stage stage : {Dots, Scores, Rescaled, Mask, Exponentials}) {
        QPushButton* button = m_steps[stage]
            = makeButton(stage == Rescaled ? tr("Multiplied") : titleOf(stage), infoOf(stage).name);
        button->setCheckable(true);
        steps->layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [stage, &workspace] {
            workspace.view.select(
                {workspace.view->head[stage], workspace.view.focus().reader, workspace.view.focus().source});
        });
    }
    m_oneStep.card->setControl(steps);

    connect(m_chips, &TokenChips::picked, this, &AttentionPage::pick);
    connect(m_chips, &TokenChips::hovered, this, [this, &workspace](int index) {
        m_hovered = index;
        presentSentence(*workspace.results.snapshot());
    });
}

QString AttentionPage::purpose(const Snapshot&) const
{
    return tr("Each row scores every column, and softmax turns its allowed scores into shares that add up to 1.");
}

bool AttentionPage::readsItself() const
{
    const Entry shares = workspace().document.plan().catalog.at(workspace().view->head[Shares]);
    return shares.rows == shares.cols;
}

void AttentionPage::pick(int index, bool adding)
{
    if (!readsItself())
        workspace().view.select({workspace().view->head[Shares], workspace().view.focus().reader, index});
    else if (adding)
        workspace().view.toggleExtraReader(index);
    else
        workspace().view.select(workspace().results.largestShareIn(index));
}

void AttentionPage::presentSentence(const Snapshot& snapshot)
{
    const Grid shares = snapshot.grid(snapshot[Shares]);
    const double range = shareRange(shares);
    const Grid mask = snapshot.grid(snapshot[Mask]);
    const Entry entry = snapshot.plan().catalog.at(snapshot[Shares]);
    if (shares.rows() == 0)
        return;
    QList<int> readers = QList{snapshot.reader()} + snapshot.focus.moreReaders;
    readers.removeIf([&](int row) { return row >= shares.rows(); });
    if (readsItself() && m_hovered >= 0 && m_hovered < shares.rows() && !readers.contains(m_hovered))
        readers = {m_hovered};

    NumberStyle style = snapshot.styleOf(snapshot[Shares]);
    style.fractions = style.fractions && readers.size() == 1;
    const QString who = nameAt(snapshot.plan(), entry.rows, readers.first());
    QList<TokenChips::Chip> chips;
    for (int col = 0; col < shares.cols(); ++col) {
        double total = 0;
        for (const int row : readers)
            total += shares.at(row, col);
        const double share = total / static_cast<double>(readers.size());
        const bool excluded = std::ranges::all_of(readers, [&](int row) { return mask.rough(row, col) == 0; });
        const bool hidden
            = std::ranges::any_of(readers, [&](int row) { return !snapshot.value({snapshot[Shares], row, col}); });
        chips.append({.text = labelAt(snapshot.plan(), entry.cols, col),
                      .captions = {hidden         ? "?"
                                       : excluded ? tr("excluded")
                                                  : formatNumber(share, style)},
                      .share = hidden ? 0 : share / range,
                      .excluded = excluded && !hidden,
                      .current = readsItself() ? readers.contains(col) : col == workspace().view.focus().source});
    }
    m_chips->present(chips, workspace().results.isStale());
    m_sentence->setHeading(0,
                           readers.size() > 1
                               ? tr("The mean share of %n row(s)", nullptr, static_cast<int>(readers.size()))
                               : tr("What %1 reads from").arg(who),
                           {},
                           readsItself() ? tr("click a word to make it the reader · Ctrl+click adds one")
                                         : tr("click a word to see how its share was made"));
}

void AttentionPage::presentChain(const Snapshot& snapshot)
{
    const QString factor = formatTyped(scaleOf(snapshot.plan(), snapshot.view.head));
    const bool divides = !divisorText(snapshot.plan().architecture(), snapshot.view.head.layer).isEmpty();
    constexpr int labelled = ColLabels | Legend;

    MatrixItems scores;
    if (snapshot.has(Dots))
        scores.add({snapshot[Dots], tr("Dots = Q · Kᵀ")}, labelled | RowLabels).sign(scalingText(snapshot) + "\n→");
    scores.add({snapshot[Scores]}, labelled | (snapshot.has(Dots) ? 0 : RowLabels)).sign("× " + factor + "\n→");
    m_scores.matrices->present(scores.add({snapshot[Rescaled], rescaledTitle(snapshot)}, labelled));
    m_scores.card->setHeading(1, tr("Score every pair"),
                              !snapshot.has(Dots) ? tr("these scores are already scaled")
                                  : !divides      ? tr("the dots are not scaled")
                                                  : tr("the row reads from the column"));

    MatrixItems softmax;
    softmax.add({snapshot[Mask]}, labelled | RowLabels).sign("→").add({snapshot[Exponentials]}, ColLabels).sign("÷");
    m_softmax.matrices->present(softmax.add({snapshot[Totals]})
                                    .sign(sharesAreGiven(snapshot) ? "≈" : "=")
                                    .add(sharesSource(snapshot), labelled));
    m_softmax.card->setHeading(2, tr("Softmax over the allowed cells"), {}, tr("click or paint the mask"));
}

void AttentionPage::presentOneStep(const Snapshot& snapshot)
{
    if (const std::optional<Cell>& cell = snapshot.view.selection; cell && m_steps.contains(cell->matrix.stage))
        m_step = cell->matrix.stage;
    else if (cell && cell->matrix.stage == Totals)
        m_step = Exponentials;
    m_step = snapshot.has(m_step) ? m_step : Scores;
    for (const auto& [stage, button] : m_steps) {
        button->setVisible(snapshot.has(stage));
        button->setChecked(stage == m_step);
    }

    Source step{snapshot[m_step]};
    if (m_step == Rescaled)
        step.title = rescaledTitle(snapshot);
    MatrixItems items;
    items.add(step, RowLabels | ColLabels | Legend);
    if (m_step == Exponentials)
        items.sign("÷").add({snapshot[Totals]});
    m_oneStep.matrices->present(items.sign(m_step != Exponentials         ? "→"
                                               : sharesAreGiven(snapshot) ? "≈"
                                                                          : "=")
                                    .add(sharesSource(snapshot), ColLabels | Legend));
    m_oneStep.card->setHeading(0, tr("One step at a time"));
}

void AttentionPage::present(const Snapshot& snapshot, const QRect& area)
{
    const Entry shares = snapshot.plan().catalog.at(snapshot[Shares]);
    const bool longText = shares.cols.size > 8; // the sentence then takes the whole width
    const QList<QRect> columns = across(area, {{0, 0.76}, {0, 0.24}});
    const QList<QRect> rows = down(area, {{0, 1}, {1.0 * px(shares.cols.size > area.width() / px(62) ? 146 : 100)}});
    const QRect steps = columns[0] & rows[0];

    const bool chainFits = steps.width() >= px(170) + (px(3 * 38) * shares.cols.size)
        && steps.height() >= px(230) + (px(2 * 18) * shares.rows.size);
    QList<QRect> chain(2);
    if (chainFits) {
        presentChain(snapshot);
        chain = down(steps, {m_scores.height(steps.width()), m_softmax.height(steps.width())});
    } else {
        presentOneStep(snapshot);
    }
    m_lines->setHeading(0, tr("Who reads whom"));
    presentSentence(snapshot);

    m_scores.card->place(chain[0]);
    m_softmax.card->place(chain[1]);
    m_oneStep.card->place(chainFits ? QRect() : steps);
    m_lines->place(longText ? columns[1] & rows[0] : columns[1]);
    m_sentence->place(longText ? rows[1] : columns[0] & rows[1]);
}

} // namespace

Page describeAttentionPage()
{
    return {.name = "attention",
            .title = QT_TRANSLATE_NOOP("lab", "Attention"),
            .isHomeOf =
                [](const Plan&, Stage stage) {
                    return QList{Dots, Scores, Rescaled, Mask, Exponentials, Totals, Shares}.contains(stage);
                },
            .make = makePage<AttentionPage>};
}

} // namespace lab
