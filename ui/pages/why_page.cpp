// Why this token and not that one: which words matter, who writes the answer, and what patches bring back.
#include "core/analysis/why_report.h"
#include "core/base/text.h"
#include "core/explanation/caption.h"
#include "core/explanation/words.h"
#include "ui/effects/effect_legend.h"
#include "ui/pages/page_widget.h"
#include "ui/theme/theme.h"
#include "ui/why/method_panel.h"
#include "ui/why/pairs_menu.h"
#include "ui/why/question_bar.h"
#include "ui/why/why_pictures.h"
#include "ui/why/why_run.h"
#include "ui/widgets/controls.h"

namespace lab {
namespace {

class WhyPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::WhyPage)

public:
    explicit WhyPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString whyEmpty(const Snapshot& snapshot) const override;
    void hideEvent(QHideEvent* event) override;

private:
    /// What there is to show at the moment.
    struct Answer {
        const Why* why = nullptr;
        const Why* spread = nullptr; ///< of a mean
        bool stale = false;
        QString failure;  ///< in place of all of it
        QString mismatch; ///< in place of the patches
        QString about;    ///< the pairs
        QStringList caption;
    };

    bool isOfPairs() const { return m_bar->subject() != QuestionBar::OneText; }
    Measuring& run() { return isOfPairs() ? static_cast<Measuring&>(m_pairs) : m_text; }
    void ask(const Snapshot& snapshot, bool withWords);
    Answer answerForText(const Snapshot& snapshot) const;
    Answer answerForPairs(const Snapshot& snapshot) const;
    void offerSpaces();
    void choose(const WhyCell& cell);
    void inspect(int group);

    /// The cards that there is room for, from left to right.
    QList<Card*> chooseCards(const Plan& plan, int width);
    void placeCards(const Answer& answer, const QRect& area, QList<Card*> cards);
    std::optional<WhyCell> chosenIn(const Why& why) const;
    void presentWords(const Snapshot& snapshot, const Answer& answer, std::optional<WhyCell> chosen);
    void presentAttribution(const Answer& answer);
    void presentPatches(const Answer& answer, std::optional<WhyCell> chosen);

    QuestionBar* m_bar;
    TokenChips* m_chips;
    EffectLegend* m_legend;
    Card* m_words;
    BarList* m_bars;
    Card* m_parts;
    LayerGrid* m_tokenGrid;
    MethodPanel* m_tokenPanel;
    Card* m_tokens;
    LayerGrid* m_headGrid;
    MethodPanel* m_headPanel;
    Card* m_heads;
    QLabel* m_message;
    Card* m_refusal;
    PatchNote* m_note;
    QHash<Card*, QPushButton*> m_nextCardButtons; ///< of the cards that take turns at the left

    WhyRun m_text;
    PairsRun m_pairs;
    const PreparedPairs* m_toldOf = nullptr;
    Card* m_leftCard = nullptr; ///< the one that was asked for
    Card* m_nextLeftCard = nullptr;
    std::optional<WhyCell> m_chosen;
    int m_firstChip = 0;
    int m_firstColumn = 0;
    std::vector<PartGroup> m_groups;
    int m_inspected = 0; ///< among the groups; the total comes after them
    FindingPtr m_finding;
};

WhyPage::WhyPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_bar(addPanel(new QuestionBar(workspace)))
    , m_chips(new TokenChips(26))
    , m_legend(new EffectLegend)
    , m_words(
          addCard(new MethodPanel(tr("How the difference changes when no head may read a token."), m_chips, m_legend,
                                  tr("It can’t show two words that stand in for each other. The first token may matter "
                                     "only because idle heads read it."))))
    , m_bars(new BarList("attribution", tr("What each part adds to the difference")))
    , m_parts(addCard(new MethodPanel(tr("What each part adds straight to the difference."), m_bars, nullptr,
                                      tr("It can’t show a part that works through later ones."))))
    , m_tokenGrid(new LayerGrid("patchTokens", tr("What each token’s vector brings back")))
    , m_tokenPanel(new MethodPanel({}, m_tokenGrid, nullptr, tr("It can’t show who moves it there.")))
    , m_tokens(addCard(m_tokenPanel))
    , m_headGrid(new LayerGrid("patchHeads", tr("What each head’s output brings back")))
    , m_headPanel(
          new MethodPanel({}, m_headGrid, nullptr, tr("It can’t show a head that does the same for both texts.")))
    , m_heads(addCard(m_headPanel))
    , m_message(makeLabel({}, "prose", true))
    , m_refusal(addCard(m_message))
    , m_note(addPanel(new PatchNote(workspace)))
    , m_text(workspace.results)
    , m_pairs(workspace.results)
{
    m_chips->setObjectName("words");
    m_message->setObjectName("whyMessage");
    m_message->setAlignment(Qt::AlignCenter);
    for (Card* card : {m_words, m_parts, m_tokens}) {
        QPushButton* button = m_nextCardButtons[card] = makeButton({}, "nextCard", "link");
        card->setControl(button);
        connect(button, &QPushButton::clicked, this, [this] {
            m_leftCard = m_nextLeftCard;
            refresh();
        });
    }
    for (const Measuring* measuring : std::initializer_list<Measuring*>{&m_text, &m_pairs})
        connect(measuring, &Measuring::advanced, this, &PageWidget::refresh);
    connect(&m_pairs, &Measuring::advanced, this, &WhyPage::offerSpaces);
    connect(&workspace.document, &Document::changed, this,
            [this, &workspace] { // a new scene gets the processor at once
                if (!m_text.isAbout(workspace.document.sharedPlan()))
                    m_text.suspend();
                if (!m_pairs.isAbout(workspace.document.plan()))
                    m_pairs.suspend();
            });
    connect(&workspace.document, &Document::replaced, this, [this] {
        m_leftCard = nullptr;
        m_chosen.reset();
    });
    connect(m_bar, &QuestionBar::subjectChanged, this, &PageWidget::refresh);
    connect(m_bar, &QuestionBar::differencePicked, this, [this] { inspect(INT_MAX); });
    connect(m_bar->stopButton(), &QPushButton::clicked, this, [this] {
        (run().*(run().isRunning() ? &Measuring::stop : &Measuring::suspend))();
        refresh();
    });
    connect(m_bars, &BarList::picked, this, &WhyPage::inspect);
    connect(m_chips, &TokenChips::picked, this, [this](int chip) { choose({&Why::words, 0, m_firstChip + chip}); });
    connect(m_tokenGrid, &LayerGrid::picked, this,
            [this](int row, int col) { choose({&Why::tokens, row, m_firstColumn + col}); });
    connect(m_headGrid, &LayerGrid::picked, this, [this](int row, int col) { choose({&Why::heads, row, col}); });
}

QString WhyPage::whyEmpty(const Snapshot& snapshot) const
{
    if (!snapshot.hidden().isEmpty())
        return tr("This page appears once no number is hidden.");
    return PageWidget::whyEmpty(snapshot);
}

void WhyPage::hideEvent(QHideEvent*)
{
    m_text.suspendIfRunning();
    m_pairs.suspendIfRunning();
}

void WhyPage::choose(const WhyCell& cell)
{
    m_chosen = cell;
    if (cell.table == &Why::heads) // so that whatever acts on the head in view acts on this one
        workspace().view.showHeadIfAny(patchOfHead(workspace().document.plan(), cell.row, cell.col).at.place);
    refresh();
}

void WhyPage::inspect(int group)
{
    if (isOfPairs()) {
        workspace().messages.tell(tr("This is a mean. Choose one pair to trace its numbers."));
        return;
    }
    m_inspected = group;
    m_leftCard = m_parts->isHidden() ? m_leftCard : m_parts; // it stays when the inspector takes room
    const auto explain = [this, group](int mostAddends) -> std::optional<Explanation> {
        const Snapshot* snapshot = workspace().results.snapshot();
        const std::optional<Why>& why = m_text.why();
        if (isOfPairs() || !why || why->plan != snapshot->sharedPlan() || !snapshot->isComplete()
            || !snapshot->hidden().isEmpty())
            return std::nullopt;
        const Sheet sheet(snapshot->wholeTrace(), {.decimals = snapshot->arithmetic().decimals});
        if (!why->attribution || group >= std::ssize(m_groups))
            return explainDifference(sheet, why->contrast);
        return explainGroup(sheet, *why->attribution->workings, m_groups[group], mostAddends);
    };
    m_finding = std::make_shared<const Finding>(Finding{whyPage, explain});
    workspace().view.inspect(m_finding);
}

void WhyPage::offerSpaces()
{
    const PreparedPairs* pairs = m_pairs.pairs();
    if (std::exchange(m_toldOf, pairs) == pairs || !pairs || pairs->notice.isEmpty())
        return;
    workspace().messages.tell(pairs->notice);
    workspace().messages.offer({tr("Add the spaces"), [this, corrected = pairs->corrected] {
                                    setPairs(workspace(), tr("Add the spaces"), [&] { return corrected; });
                                }});
}

void WhyPage::ask(const Snapshot& snapshot, bool withWords)
{
    (isOfPairs() ? static_cast<Measuring&>(m_text) : m_pairs).suspendIfRunning();
    if (workspace().results.isCurrent() && snapshot.isComplete()) {
        if (isOfPairs())
            m_pairs.ask(snapshot.wholeTrace());
        else
            m_text.ask(snapshot.wholeTrace(), withWords);
    }
    m_bar->stopButton()->setText(run().isRunning() ? tr("Stop") : tr("Go on"));
    m_bar->stopButton()->setVisible(run().isRunning() || run().isStopped());
}

WhyPage::Answer WhyPage::answerForText(const Snapshot& snapshot) const
{
    if (m_text.isAbout(snapshot.sharedPlan()) && !m_text.failure().isEmpty())
        return {.failure = m_text.failure()};
    const std::optional<Why>& why = m_text.why();
    if (!why || why->plan->model != snapshot.plan().model)
        return {};
    return {.why = &*why,
            .stale = why->plan != workspace().document.sharedPlan(),
            .mismatch = m_text.mismatch(),
            .caption = QStringList{tr("Why %1?").arg(contrastInWords(*why->plan, why->contrast))}
                + captionOf(*why->plan, {}, {Stage::Input}, {})};
}

WhyPage::Answer WhyPage::answerForPairs(const Snapshot& snapshot) const
{
    const std::optional<PairsSummary>& summary = m_pairs.summary();
    const bool current = m_pairs.isAbout(workspace().document.plan());
    if (current && !m_pairs.failure().isEmpty())
        return {.failure = m_pairs.failure()};
    if (!summary || summary->mean.plan->model != snapshot.plan().model)
        return {};
    const qsizetype all = summary->mean.plan->scene.pairs.size();
    Answer answer{&summary->mean, &summary->spread, !current};
    answer.mismatch = failureOf([&] { summary->checkGap(); });
    answer.about = (summary->count < all ? tr("%1 of %2 pairs so far. ").arg(summary->count).arg(all) : QString())
        + tr("In %1 of %2 the difference moves as in the mean. Its standard deviation is %3.")
              .arg(num(summary->agreeing), num(summary->count),
                   formatNumber(summary->spread.difference, {.decimals = 2}));
    answer.caption = QStringList{tr("Of %n pair(s). The first:", nullptr, summary->count)}
        + captionOf(*summary->mean.plan, {}, {Stage::Input}, {});
    return answer;
}

void WhyPage::presentWords(const Snapshot& snapshot, const Answer& answer, std::optional<WhyCell> chosen)
{
    const Why* why = answer.why;
    m_firstChip = why ? foldedTokens(*why->plan, snapshot.view) : 0;
    m_chips->present(why ? wordChips(*why, m_firstChip, chosen) : QList<TokenChips::Chip>(), answer.stale);
    const double range = why ? wordsRange(*why) : 1;
    m_legend->present(range, why && (why->words.array().abs() > range).any());
    m_words->setHeading(0, tr("Which words matter"), answer.spread ? tr("named after the first pair") : tr("ablation"));
    m_words->setExported({why ? std::function([why = *why] { return wordsTable(why); }) : nullptr, answer.caption});
}

void WhyPage::presentAttribution(const Answer& answer)
{
    constexpr int mostHeads = 8;
    const Why* why = answer.why && answer.why->attribution ? answer.why : nullptr;
    m_groups.clear();
    std::function<OutgoingTable()> table;
    if (why && why->attribution) {
        m_groups = groupsOf(*why->plan, *why->attribution,
                            std::clamp(((m_parts->height() - px(110)) / px(22)) - 4, 2, mostHeads));
        table = [plan = why->plan, all = *why->attribution] { return attributionTable(plan->architecture(), all); };
    }
    const bool inspected = m_finding && workspace().view.finding() == m_finding;
    m_bars->present(why ? attributionBars(m_groups, inspected ? std::min<int>(m_inspected, std::ssize(m_groups)) : -1)
                        : QList<BarList::Row>());
    m_bars->setStale(answer.stale);
    m_parts->setHeading(0, tr("Who writes the answer"), tr("attribution"), tr("click a bar to trace it"));
    m_parts->setExported({table, answer.caption});
}

void WhyPage::presentPatches(const Answer& answer, std::optional<WhyCell> chosen)
{
    const bool spread = m_bar->subject() == QuestionBar::SpreadOfPairs;
    const Why* why = answer.why && answer.why->hasGap() ? answer.why : nullptr;
    m_firstColumn = why ? tokensAlike(*why) : 0;
    for (const auto& [table, grid, card] :
         {std::tuple{&Why::tokens, m_tokenGrid, m_tokens}, {&Why::heads, m_headGrid, m_heads}}) {
        if (!why || (why->*table).size() == 0) {
            grid->present({}, std::nullopt, false);
            card->setExported({});
            continue;
        }
        const Why& shown = spread ? *answer.spread : *why;
        const int first = table == &Why::tokens ? m_firstColumn : 0;
        grid->present(patchCells(table, *why, shown),
                      chosen && chosen->table == table ? std::optional(QPoint(chosen->col - first, chosen->row))
                                                       : std::nullopt,
                      answer.stale);
        const auto tableOf = table == &Why::tokens ? tokenPatchesTable : headPatchesTable;
        card->setExported(
            {std::bind_front(tableOf, shown, spread ? std::abs(why->gap()) : why->gap()), answer.caption});
    }
    const QString deviation = tr("Each cell’s standard deviation over the pairs, in % of the mean’s gap.");
    const QString alike = m_firstColumn > 0
        ? u' ' + tr("The first %n token(s) (is|are) the same in both.", nullptr, m_firstColumn)
        : QString();
    m_tokenPanel->setMethod(
        spread ? deviation : tr("Copy one token’s vector into the compared text: how much comes back?") + alike);
    m_headPanel->setMethod(
        spread ? deviation : tr("Copy one head’s output into the compared text: what % of the difference comes back?"));
    m_tokens->setHeading(0, tr("Where the difference travels"));
    m_heads->setHeading(0, tr("Which heads carry it"), tr("activation patching"));
}

QList<Card*> WhyPage::chooseCards(const Plan& plan, int width)
{
    const bool byTokens = !isOfPairs() || !m_pairs.pairs() || m_pairs.pairs()->oneLength;
    const bool compares = isOfPairs() || !plan.scene.comparedText.isEmpty();
    const bool narrow = width < px(1060);
    QList<Card*> lefts;
    if (compares && byTokens && narrow)
        lefts << m_tokens;
    if (hasAttribution(plan.architecture()))
        lefts << m_parts;
    if (byTokens)
        lefts << m_words;

    for (QPushButton* button : std::as_const(m_nextCardButtons))
        button->setVisible(compares && lefts.size() > 1);
    if (!compares)
        return {lefts.rbegin(), lefts.rend()};
    const qsizetype left = std::max<qsizetype>(lefts.indexOf(m_leftCard), 0);
    m_nextLeftCard = lefts.value(left + 1, lefts.value(0));
    for (QPushButton* button : std::as_const(m_nextCardButtons))
        button->setText((m_nextLeftCard == m_words       ? tr("Words")
                             : m_nextLeftCard == m_parts ? tr("Parts")
                                                         : tr("Tokens"))
                        + " ›");
    m_nextCardButtons[m_tokens]->setVisible(narrow && lefts.size() > 1);
    return lefts.mid(left, 1) + (byTokens && !narrow ? QList{m_tokens, m_heads} : QList{m_heads});
}

void WhyPage::placeCards(const Answer& answer, const QRect& area, QList<Card*> cards)
{
    const bool failed = !answer.failure.isEmpty();
    const bool picks = !failed && (answer.mismatch.isEmpty() || cards.contains(m_words));
    const QList<QRect> rows = down(area, {{1.0 * m_bar->sizeHint().height()}, {0, 1}, {picks ? px(42) : 0.0}});
    m_bar->setGeometry(rows[0]);
    m_note->setGeometry(rows[2]);
    m_note->setVisible(picks);
    const bool compares = cards.contains(m_heads);
    if (failed)
        cards = {m_refusal};
    else if (compares && !answer.mismatch.isEmpty()
             && cards.removeIf([this](Card* card) { return card == m_tokens || card == m_heads; }))
        cards << m_refusal;

    const bool many = answer.why && answer.why->tokens.cols() - tokensAlike(*answer.why) > 8;
    const QList<std::pair<Card*, double>> widths{{m_words, compares ? 1.1 : 1.7},
                                                 {m_parts, 1.1},
                                                 {m_tokens, many ? 1.25 : 1},
                                                 {m_heads, 1.35},
                                                 {m_refusal, 2.35}};
    QList<Demand> demands;
    for (const auto& [card, units] : widths)
        demands << Demand{0, cards.contains(card) ? units : 0};
    const QList<QRect> columns = across(rows[1], demands);
    for (qsizetype index = 0; index < widths.size(); ++index)
        widths[index].first->place(columns[index]);
    m_refusal->setHeading(0, failed ? tr("Nothing to explain yet") : tr("These can’t be compared yet"));
    m_message->setText(failed ? answer.failure : answer.mismatch);
}

/// The user's while it is in view, and else the strongest head or word.
std::optional<WhyCell> WhyPage::chosenIn(const Why& why) const
{
    const auto isShown = [&](Table Why::* table) {
        return table == &Why::words ? !m_words->isHidden()
                                    : why.hasGap() && !(table == &Why::heads ? m_heads : m_tokens)->isHidden();
    };
    if (m_chosen && isShown(m_chosen->table) && m_chosen->isIn(why))
        return m_chosen;
    const auto table = isShown(&Why::heads) ? &Why::heads : &Why::words;
    return isShown(table) ? strongestCell(why, table) : std::nullopt;
}

void WhyPage::present(const Snapshot& snapshot, const QRect& area)
{
    const QList<Card*> cards = chooseCards(snapshot.plan(), area.width());
    ask(snapshot, cards.contains(m_words));
    const Answer answer = isOfPairs() ? answerForPairs(snapshot) : answerForText(snapshot);
    m_bar->present(snapshot, answer.why, answer.stale, answer.about);
    placeCards(answer, area, cards);

    const std::optional<WhyCell> chosen = answer.why ? chosenIn(*answer.why) : std::nullopt;
    presentWords(snapshot, answer, chosen);
    presentAttribution(answer);
    presentPatches(answer, chosen);
    m_note->present(answer.why, answer.spread, chosen);
    Q_EMIT workspace().view.findingChanged();
}

} // namespace

Page describeWhyPage()
{
    return {.name = whyPage,
            .title = QT_TRANSLATE_NOOP("lab", "Why"),
            .side = Page::NoColumn,
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Stage::Logits]); },
            .hasBar = false,
            .presents = true,
            .make = makePage<WhyPage>};
}

} // namespace lab
