// Why attention exists: what one word reads, where that moves its meaning, and how.
#include "core/base/text.h"
#include "core/explanation/caption.h"
#include "core/explanation/words.h"
#include "ui/document/survey_job.h"
#include "ui/matrix/word_source.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/formula_bar.h"
#include "ui/plots/token_chips.h"
#include "ui/plots/value_plot.h"
#include "ui/sentence/arc_heads.h"
#include "ui/sentence/arc_view.h"
#include "ui/sentence/how_list.h"
#include "ui/sentence/layer_path.h"
#include "ui/sentence/meaning_plot.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMenu>

namespace lab {
namespace {

using enum Stage;

class SentencePage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::SentencePage)

public:
    explicit SentencePage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QMenu* makePairMenu();
    void showPair(const ReadyPair& pair);
    void pickWord(int index);
    void presentSentence(const Snapshot& snapshot, int width);
    void presentMeaning(const Snapshot& snapshot);

    Reading m_reading;
    SurveyJob* m_survey;
    ArcView* m_arcs;
    TokenChips* m_wrapped; ///< in place of the arcs, for a text of several lines
    Card* m_sentence;
    ArcHeads* m_heads;
    QPushButton* m_words;
    MeaningPlot* m_map;
    LayerPath* m_path;
    ValuePlot* m_values;
    Card* m_meaning;
    QPushButton* m_pairs;
    HowList* m_lines;
    FormulaBar* m_formula;
    Card* m_how = nullptr;
};

SentencePage::SentencePage(Workspace& workspace)
    : PageWidget(workspace)
    , m_survey(new SurveyJob(workspace.results, this))
    , m_arcs(new ArcView(workspace.results))
    , m_wrapped(new TokenChips(22))
    , m_sentence(addCard(together({m_arcs, m_wrapped})))
    , m_heads(new ArcHeads(workspace.view, workspace.results, this))
    , m_words(makeWholeWordsSwitch(workspace.view))
    , m_map(new MeaningPlot(workspace.results, workspace.view))
    , m_path(new LayerPath(workspace.results, workspace.view))
    , m_values(new ValuePlot(workspace))
    , m_meaning(addCard(together({m_map, m_path, m_values})))
    , m_pairs(makeMenuButton(tr("Follow a word"), "pairs", makePairMenu()))
    , m_lines(new HowList(workspace.results, workspace.view))
    , m_formula(new FormulaBar(workspace.view, 26))
{
    m_sentence->setControl(together({m_heads->combo(), m_words}));
    m_meaning->setControl(m_pairs);
    m_values->setObjectName("meaning");
    auto* how = new QWidget;
    auto* layout = new QVBoxLayout(how);
    layout->setContentsMargins(0, 0, 0, 4);
    layout->addWidget(m_lines, 3);
    layout->addWidget(m_formula, 1);
    m_how = addCard(how);

    const auto toggle = [this, &workspace](int index) { toggleLink(workspace, Reading(m_reading), index); };
    connect(m_survey, &SurveyJob::finished, this, &PageWidget::refresh);
    connect(m_path, &LayerPath::finished, this, &PageWidget::refresh);
    connect(m_arcs, &ArcView::wordPicked, this, &SentencePage::pickWord);
    connect(m_arcs, &ArcView::arcPicked, this, toggle);
    connect(m_wrapped, &TokenChips::picked, this, [=, this](int index, bool adding) {
        if (adding)
            toggle(index);
        else
            pickWord(index);
    });
}

QMenu* SentencePage::makePairMenu()
{
    auto* menu = new QMenu(this);
    for (const ReadyPair& pair : readyPairs())
        menu->addAction(tr("%1, between two of its senses").arg(inQuotes(pair.word)), this,
                        [this, &pair] { showPair(pair); })
            ->setObjectName(pair.word);
    menu->addSeparator();
    menu->addAction(tr("This word, between two sentences of your own"), this,
                    [this] { workspace().view.change([](View& view) { view.between = {QString(), QString()}; }); })
        ->setObjectName("ownPair");
    return menu;
}

/// Keeps the text if it has the pair's word.
void SentencePage::showPair(const ReadyPair& pair)
{
    const auto findWord = [&] {
        const Plan& plan = workspace().document.plan();
        const Words words = wholeWordsOf(plan, plan.catalog.at(HeadId{}[Shares]).rows);
        const auto found = std::ranges::find(words, &pair, [](const Word& word) { return readyPairFor(word.text); });
        return found == words.end() ? -1 : found->tokens.first;
    };
    if (findWord() < 0)
        workspace().document.apply(tr("Try a sentence"), [&](const Plan& plan) {
            return withText(plan, pair.example, plan.scene.secondText);
        });
    workspace().view.change([](View& view) { view.between.clear(); });
    if (const int token = findWord(); token >= 0)
        workspace().view.select({workspace().view->head[Shares], token, token});
}

QString SentencePage::purpose(const Snapshot& snapshot) const
{
    const Architecture& model = snapshot.plan().architecture();
    if (const int heads = model.heads * model.layersOf(snapshot.view.head.stack); heads > 1)
        return tr("Attention lets a word read the others, and take on some of their meaning. This model does that in "
                  "%n head(s), "
                  "each with its own way of reading.",
                  nullptr, heads);
    return tr("A model turns each word into numbers. Attention lets a word read the others, and take on some of their "
              "meaning.");
}

void SentencePage::pickWord(int index)
{
    const Reading::Item& item = m_reading.items[index];
    const Cell cell = item.reads
        ? workspace().results.largestShareIn(item.word.tokens.first)
        : Cell{workspace().view->head[Shares], workspace().view.focus().reader, item.word.tokens.first};
    if (!workspace().view.plan().has(cell))
        return;
    if (item.reads)
        workspace().view.select(cell);
    else
        workspace().view.inspect(cell);
}

void SentencePage::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && m_wrapped->hasFocus())
        toggleLink(workspace(), Reading(m_reading), m_reading.mainLink());
    else
        PageWidget::keyPressEvent(event);
}

void SentencePage::presentSentence(const Snapshot& snapshot, int width)
{
    const Architecture& model = snapshot.plan().architecture();
    const bool severalHeads = model.heads * model.layersOf(snapshot.view.head.stack) > 1;
    const bool current = !severalHeads || m_survey->keepCurrent(snapshot, {snapshot.view.head.stack});
    const bool waiting = !current && showsMean(snapshot) && SurveyJob::isAllowedFor(snapshot);
    const HeadSurvey* survey = severalHeads ? m_survey->surveyOfText(snapshot) : nullptr;
    m_reading = Reading::of(snapshot, survey);
    m_heads->present(snapshot, survey, m_reading.items.value(m_reading.mainLink()).word.tokens.first);
    m_heads->combo()->setVisible(severalHeads);
    m_words->setVisible(offersWholeWords(snapshot));
    m_words->parentWidget()->setVisible(severalHeads || offersWholeWords(snapshot));

    const bool arcs = ArcView::fitsInOneLine(m_reading, Card::bodyWidth(width));
    m_arcs->setVisible(arcs);
    m_wrapped->setVisible(!arcs);
    if (arcs)
        m_arcs->present(m_reading, waiting);
    else
        m_wrapped->present(shadedChipsOf(m_reading), waiting || workspace().results.isStale());

    QStringList hints;
    if (std::ranges::any_of(m_reading.items, &Reading::Item::unknown))
        hints << (snapshot.plan().model->isDesigned() ? tr("dotted: not in the vocabulary, so neutral")
                                                      : tr("dotted: not in the vocabulary, so untrained"));
    hints << (!showsMean(snapshot) ? tr("the numbers are shares (attention weights)")
                  : snapshot.view.arcs == Reach::Model
                  ? tr("mean shares (attention weights) of all heads")
                  : tr("mean shares (attention weights) of layer %1").arg(snapshot.view.head.layer));
    if (arcs && std::ranges::any_of(m_reading.items, &Reading::Item::rests))
        hints << tr("grey, not to scale: where idle heads rest");
    m_sentence->setHeading(0, tr("What does %1 read?").arg(inQuotes(m_reading.items[m_reading.reader].word.label)),
                           hints.join(" · "),
                           arcs ? tr("click a word to make it the reader · click an arc to cut it")
                                : tr("Ctrl+click a word to cut its link · click it to make it the reader"));
    const MatrixId shown = snapshot[showsMean(snapshot) ? Input : Shares]; // a mean belongs to no one head
    m_sentence->setExported({.caption = captionOf(snapshot.plan(), snapshot.arithmetic(), shown, snapshot.hidden())});
}

void SentencePage::presentMeaning(const Snapshot& snapshot)
{
    const bool named = snapshot.plan().model->isDesigned();
    const bool path = !LayerPath::sentencesFor(snapshot).isEmpty();
    m_map->setVisible(named);
    m_path->setVisible(path);
    m_values->setVisible(!named && !path);
    m_pairs->setVisible(snapshot.plan().scene.isPretrained() && snapshot.view.head.stack == Stack::Main);
    if (path)
        m_path->present(snapshot);
    const QString verdict = path ? m_path->verdict() : QString();
    m_meaning->setHeading(0, verdict.isEmpty() ? tr("Where its meaning moves") : verdict,
                          named || path ? QString()
                                        : tr("a map of the values") + (m_values->hint().isEmpty() ? "" : " · ")
                                  + m_values->hint());
}

void SentencePage::present(const Snapshot& snapshot, const QRect& area)
{
    presentSentence(snapshot, area.width());
    presentMeaning(snapshot);
    m_lines->present(snapshot);
    m_formula->present(snapshot, {});
    const QString place = placeName(snapshot.plan(), snapshot[Shares]);
    const bool inPieces = m_reading.items[m_reading.reader].word.tokens.count > 1;
    m_how->setHeading(0, place.isEmpty() ? tr("How") : tr("How, in one head: %1").arg(place),
                      inPieces ? tr("for one piece of the word") : QString(), tr("click a line to trace its number"));

    const QList<QRect> rows = down(area, {{0, m_path->isHidden() ? 0.9 : 0.8}, {0, 1}});
    const QList<QRect> below = across(rows[1], {{0, 0.45}, {0, 0.55}});
    m_sentence->place(rows[0]);
    m_meaning->place(below[0]);
    m_how->place(below[1]);
}

} // namespace

Page describeSentencePage()
{
    return {.name = sentencePage,
            .title = QT_TRANSLATE_NOOP("lab", "Sentence"),
            .side = Page::NoColumn,
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Embedding]); },
            .needs =
                [](const Plan& plan, const View& view) {
                    return plan.model->isDesigned() ? std::vector{view.head[EmbeddingTable]} : std::vector<MatrixId>();
                },
            .showsWords = true,
            .showsArcs = true,
            .make = makePage<SentencePage>};
}

} // namespace lab
