// From dots to shares, step by step, and the shares as lines and as a shaded sentence.
#include "core/base/text.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "ui/matrix/word_source.h"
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
    QList<Stage> litInFormula() const override { return {Shares, Q, Dots, K, Scores, Rescaled}; }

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
    QPushButton* m_words;
    Card* m_lines;
    TokenChips* m_chips;
    Card* m_sentence;
    Words m_sources; ///< of the chips
    int m_hovered = -1;
};

AttentionPage::AttentionPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_scores(addMatrices())
    , m_softmax(addMatrices())
    , m_oneStep(addMatrices())
    , m_words(makeWholeWordsSwitch(workspace.view))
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
    m_lines->setControl(m_words);

    connect(m_chips, &TokenChips::picked, this, &AttentionPage::pick);
    connect(m_chips, &TokenChips::hovered, this, [this, &workspace](int index) {
        m_hovered = index;
        presentSentence(*workspace.results.snapshot());
    });
}

QString AttentionPage::purpose(const Snapshot&) const
{
    return tr("Softmax turns each row’s scores into shares (attention weights), which add up to 1.");
}

bool AttentionPage::readsItself() const
{
    const Entry shares = workspace().document.plan().catalog.at(workspace().view->head[Shares]);
    return shares.rows == shares.cols;
}

void AttentionPage::pick(int index, bool adding)
{
    const int token = m_sources[index].tokens.first;
    if (!readsItself())
        workspace().view.select({workspace().view->head[Shares], workspace().view.focus().reader, token});
    else if (adding)
        workspace().view.toggleExtraReader(token);
    else
        workspace().view.select(workspace().results.largestShareIn(token));
}

void AttentionPage::presentSentence(const Snapshot& snapshot)
{
    const Entry entry = snapshot.plan().catalog.at(snapshot[Shares]);
    if (snapshot.grid(snapshot[Shares]).rows() == 0)
        return;
    const Words rows = wordsInView(snapshot, entry.rows);
    m_sources = wordsInView(snapshot, entry.cols);
    QList<int> readers;
    for (const int token : QList{snapshot.reader()} + snapshot.focus.moreReaders) {
        if (token < entry.rows.size && !readers.contains(wordWith(rows, token)))
            readers << wordWith(rows, token);
    }
    if (readsItself() && m_hovered >= 0 && m_hovered < rows.size() && !readers.contains(m_hovered))
        readers = {m_hovered};
    Words picked;
    for (const int row : readers)
        picked << rows[row];

    const Arithmetic arithmetic = snapshot.view.words ? snapshot.arithmetic() : Arithmetic();
    const Table shares
        = sharesByWords(snapshot.grid(snapshot[Shares]), picked, m_sources, arithmetic).table().colwise().mean();
    const Table allowed = anyByWords(snapshot.grid(snapshot[Mask]), picked, m_sources).roughTable();
    const Table secret = snapshot.hides(Shares)
        ? anyByWords(snapshot.hiddenIn(snapshot[Shares]), picked, m_sources).roughTable()
        : Table::Zero(1, shares.cols());
    // A mean is spread thinner than any of its rows, so its own largest share gets the full colour.
    const double range
        = readers.size() > 1 ? std::max(shares.maxCoeff(), 1e-9) : shareRange(snapshot.grid(snapshot[Shares]));
    NumberStyle style = snapshot.styleOf(snapshot[Shares]);
    style.fractions = style.fractions && readers.size() == 1;
    const QString who = snapshot.view.words ? inQuotes(picked.first().label)
                                            : nameAt(snapshot.plan(), entry.rows, picked.first().tokens.first);
    QList<TokenChips::Chip> chips;
    for (int col = 0; col < shares.cols(); ++col) {
        const bool excluded = allowed.col(col).isZero();
        const bool hidden = !secret.col(col).isZero();
        chips.append(
            {.text = m_sources[col].label,
             .captions = {hidden         ? "?"
                              : excluded ? tr("excluded")
                                         : formatNumber(shares(0, col), style)},
             .share = hidden ? 0 : shares(0, col) / range,
             .excluded = excluded && !hidden,
             .current = readsItself() ? readers.contains(col) : m_sources[col].tokens.contains(snapshot.source())});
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
    scores.add({snapshot[Scores]}, labelled | (snapshot.has(Dots) ? 0 : RowLabels));
    const std::optional<Cell>& selected = snapshot.view.selection;
    if (factor != "1" || (selected && selected->matrix.stage == Rescaled)) // else it would repeat the scores
        scores.sign("× " + factor + "\n→").add({snapshot[Rescaled], rescaledTitle(snapshot)}, labelled);
    m_scores.matrices->present(scores);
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
        button->setVisible(snapshot.has(stage) && !snapshot.view.words);
        button->setChecked(stage == m_step);
    }
    if (snapshot.view.words) { // the steps before the shares exist only for tokens
        m_oneStep.matrices->present(MatrixItems().add(sharesByWordsIfAsked(snapshot), RowLabels | ColLabels | Legend));
        m_oneStep.card->setHeading(0, tr("Whole words"), tr("a word’s columns are added, and its rows averaged"));
        return;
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
    Entry shares = snapshot.plan().catalog.at(snapshot[Shares]);
    shares.rows.size -= snapshot.folded();
    shares.cols.size -= snapshot.folded();
    const bool longText = shares.cols.size > 8; // the sentence then takes the whole width
    const QList<QRect> columns = across(area, {{0, 0.76}, {0, 0.24}});
    presentSentence(snapshot);
    const int sentence = px(m_chips->fitInOneLine(Card::bodyWidth((longText ? area : columns[0]).width())) ? 100 : 146);
    // The sentence gives way before a row would lose its label.
    const bool crowded
        = shares.rows.size <= mostAlwaysLabelled && area.height() - sentence < px(165 + (13 * shares.rows.size));
    const QList<QRect> rows = down(area, {{0, 1}, {crowded ? 0.0 : sentence}});
    const QRect steps = columns[0] & rows[0];

    const bool chainFits = !snapshot.view.words && steps.width() >= px(170) + (px(3 * 38) * shares.cols.size)
        && steps.height() >= px(230) + (px(2 * 18) * shares.rows.size);
    QList<QRect> chain(2);
    if (chainFits) {
        presentChain(snapshot);
        chain = down(steps, {m_scores.height(steps.width()), m_softmax.height(steps.width())});
    } else {
        presentOneStep(snapshot);
    }
    m_words->setVisible(offersWholeWords(snapshot));
    m_lines->setHeading(0, m_words->isHidden() || columns[1].width() > px(290) ? tr("Who reads whom") : tr("Links"));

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
            .showsWords = true,
            .make = makePage<AttentionPage>};
}

} // namespace lab
