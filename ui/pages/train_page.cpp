// Where weights come from: gradient descent from a random start, towards chosen links or the next word.
#include "core/base/error.h"
#include "core/base/ranking.h"
#include "core/editing/cells.h"
#include "core/explanation/words.h"
#include "core/models/classroom_weights.h"
#include "core/training/link_task.h"
#include "core/training/next_word_task.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/loss_plot.h"
#include "ui/theme/theme.h"
#include "ui/training/link_picker.h"
#include "ui/training/train_controls.h"
#include "ui/training/training_run.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QListWidget>

namespace lab {
namespace {

using enum Stage;

void setLines(QListWidget& list, const QStringList& lines, int current)
{
    const QSignalBlocker quiet(list);
    if (list.count() != lines.size()) {
        list.clear();
        list.addItems(lines);
    }
    for (int line = 0; line < lines.size(); ++line)
        list.item(line)->setText(lines[line]);
    list.setCurrentRow(current);
}

/// The likeliest words after the text, with the right one marked.
QList<BarList::Row> likeliest(const Grid& projected, const Grid& embeddings, const QString& right)
{
    constexpr int shown = 5;
    const QStringList& vocabulary = ClassroomWeights::bundled().vocabulary;
    const Eigen::RowVectorXd probabilities = nextWordProbabilities(projected.roughTable(), embeddings.roughTable());
    std::vector<int> ids = largestFirst(probabilities.size(), shown, probabilities);
    if (const auto id = static_cast<int>(vocabulary.indexOf(right)); id >= 0 && std::ranges::count(ids, id) == 0)
        ids.back() = id;

    QList<BarList::Row> rows;
    for (const int id : ids)
        rows << BarList::Row{.label = vocabulary[id],
                             .value = probabilities[id],
                             .trailing = {percentText(probabilities[id])},
                             .current = vocabulary[id] == right};
    return rows;
}

class TrainPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::TrainPage)

public:
    explicit TrainPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    void hideEvent(QHideEvent* event) override;

private:
    bool learnsNextWord() const;
    void followScene();
    void chooseObjective();
    void pickLink(int row, int col);
    void pickLine(int line);
    void selectLastToken();
    void renewTask();

    void presentLinks(const Snapshot& snapshot);
    void presentCorpus(const Snapshot& snapshot);
    void presentLoss(const Snapshot& snapshot);
    QString outcome(const Snapshot& snapshot) const;
    void place(const QRect& area);

    TrainingRun* m_run;
    QComboBox* m_objective;
    QWidget* m_controls;
    QLabel* m_outcome;
    MatrixCard m_shares;
    MatrixCard m_weights;
    QListWidget* m_list; ///< of the links, or of the corpus
    Card* m_listCard;
    BarList* m_words;
    Card* m_wordsCard;
    LossPlot* m_loss;
    Card* m_lossCard;
    LinkPicker* m_picker = nullptr;

    std::vector<Link> m_links;
    bool m_linksChosen = false; ///< until then, the one link is the selected share
    PlanPtr m_plan;             ///< the scene and the head that the links are for
    HeadId m_head;
};

TrainPage::TrainPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_run(new TrainingRun(workspace.document, workspace.results, this))
    , m_objective(makeCombo("trainObjective", tr("What to learn"), {tr("Learn links"), tr("Predict the next word")}))
    , m_controls(new TrainControls(workspace.messages, *m_run, m_objective))
    , m_outcome(makeLabel({}, "notice", true))
    , m_shares(addMatrices())
    , m_weights(addMatrices())
    , m_list(new QListWidget)
    , m_listCard(addCard(m_list))
    , m_words(new BarList("trainWords", tr("The likeliest next words")))
    , m_wordsCard(addCard(m_words))
    , m_loss(new LossPlot(workspace.results))
    , m_lossCard(addCard(m_loss))
{
    m_controls->setParent(m_listCard->parentWidget());
    m_outcome->setParent(m_listCard->parentWidget());
    m_outcome->setObjectName("trainOutcome");
    m_shares.matrices->setFilling(true);
    m_words->setLeastReach(1);
    m_list->setObjectName("trainList");
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    followScene();
    connect(&workspace.view, &ViewState::changed, this, &TrainPage::followScene);
    connect(m_run, &TrainingRun::changed, this, [this] {
        if (PageWidget::workspace().results.isCurrent()) // or else the numbers are on their way, and bring a refresh
            refresh();
    });
    connect(m_objective, &QComboBox::currentIndexChanged, this, &TrainPage::chooseObjective);
    connect(m_list, &QListWidget::currentRowChanged, this, &TrainPage::pickLine);
}

bool TrainPage::learnsNextWord() const
{
    return m_objective->currentIndex() == 1;
}

void TrainPage::hideEvent(QHideEvent*)
{
    m_run->pause();
}

void TrainPage::followScene()
{
    const Plan& plan = workspace().document.plan();
    const PlanPtr before = std::exchange(m_plan, workspace().document.sharedPlan());
    const bool otherHead = m_head != workspace().view->head;
    m_head = workspace().view->head;
    if (const bool predicts = predictsNextWord(plan); !before || predicts != predictsNextWord(*before)) {
        const QSignalBlocker quiet(m_objective);
        const bool switches = predicts != learnsNextWord();
        m_objective->setCurrentIndex(predicts ? 1 : 0);
        if (switches || !before)
            renewTask();
    }
    const bool otherText = before && (before->first != plan.first || before->second != plan.second);
    if (otherHead || otherText)
        m_linksChosen = false;
    if (otherText && learnsNextWord() && !plan.first.isEmpty() && isVisible()) // only the last row predicts
        QTimer::singleShot(0, this, &TrainPage::selectLastToken);
    if (m_linksChosen || learnsNextWord() || ((m_run->trainer() || m_run->isPlaying()) && !otherHead))
        return;

    const Focus& focus = workspace().view.focus();
    std::vector<Link> links;
    if (const Cell cell{m_head[Mask], focus.reader, focus.source}; plan.has(cell) && isAllowed(plan, cell))
        links.push_back({cell.row, cell.col});
    if (std::exchange(m_links, links) != links || otherHead)
        renewTask();
}

void TrainPage::selectLastToken()
{
    const int last = m_plan->catalog.at(m_head[Shares]).rows.size - 1;
    if (const Cell cell{m_head[Shares], last, last}; m_plan->has(cell))
        workspace().view.select(cell);
}

void TrainPage::renewTask()
{
    if (learnsNextWord())
        m_run->setTask([](const Plan& plan, int seed, const Job&) { return nextWordTask(plan, seed); });
    else
        m_run->setTask([head = m_head, links = m_links](const Plan& plan, int seed, const Job& job) {
            return linkTask(plan, head, links, seed, job);
        });
}

void TrainPage::chooseObjective()
{
    renewTask();
    followScene();
    if (learnsNextWord() && !predictsNextWord(*m_plan))
        m_run->start();
}

void TrainPage::pickLink(int row, int col)
{
    const Link link{row, col};
    const bool removes = m_linksChosen && std::ranges::count(m_links, link) > 0;
    try {
        if (!removes)
            checkLink(*m_plan, m_head, link);
    } catch (const Error& error) {
        workspace().messages.refuse(error.message());
        return;
    }
    std::erase_if(m_links, [&](const Link& other) { return !m_linksChosen || other.row == row; });
    if (!removes)
        m_links.insert(std::ranges::upper_bound(m_links, row, {}, &Link::row), link);
    m_linksChosen = true;
    renewTask();
}

void TrainPage::pickLine(int line)
{
    if (learnsNextWord() && line >= 0)
        m_run->apply([&](const Plan& plan) { return withText(plan, nextWordCorpus()[line].text, {}); });
    else if (line >= 0 && line < std::ssize(m_links))
        workspace().view.select({m_head[Shares], m_links[line].row, m_links[line].col});
}

QString TrainPage::purpose(const Snapshot&) const
{
    return learnsNextWord()
        ? tr("The model is told only which word comes next, never where to look. Watch the last row of the shares.")
        : tr("A link says which token should read which. Training starts from random weights, and moves them until "
             "the links hold.");
}

void TrainPage::present(const Snapshot& snapshot, const QRect& area)
{
    m_shares.matrices->present(MatrixItems().add({snapshot[Shares]}, RowLabels | ColLabels | NoTitle));
    m_shares.card->setHeading(0, tr("Shares"), tr("computed for this text · each row reads from the columns"));
    m_weights.matrices->present(MatrixItems().add({snapshot[Wq]}).sign(" ").add({snapshot[Wk]}));
    m_weights.card->setHeading(0, tr("Learned weights"),
                               learnsNextWord() ? tr("also Wv, Wo, embeddings")
                                                : tr("the same for every text · only these are trained"));
    if (!m_picker) {
        m_picker = new LinkPicker(*m_shares.matrices->findChild<MatrixView*>());
        connect(m_picker, &LinkPicker::picked, this, &TrainPage::pickLink);
    }
    m_picker->setVisible(!learnsNextWord());
    m_picker->present(m_links);
    if (learnsNextWord())
        presentCorpus(snapshot);
    else
        presentLinks(snapshot);
    presentLoss(snapshot);
    m_outcome->setText(outcome(snapshot));
    setRole(m_outcome, m_run->failure().isEmpty() ? "notice" : "error");
    place(area);
}

void TrainPage::presentLinks(const Snapshot& snapshot)
{
    const Grid shares = snapshot.grid(snapshot[Shares]);
    QStringList lines;
    int current = -1;
    for (const Link& link : m_links) {
        const Cell cell{snapshot[Shares], link.row, link.col};
        if (link.row >= shares.rows() || link.col >= shares.cols())
            continue; // the snapshot is still that of another text
        if (cell == snapshot.view.selection)
            current = static_cast<int>(lines.size());
        lines << tr("%1: share %2").arg(describe(snapshot.plan(), snapshot.view.head, link), snapshot.text(cell));
    }
    setLines(*m_list, lines, current);
    m_list->setAccessibleName(tr("Links to learn"));
    m_listCard->setHeading(0, tr("Links to learn"),
                           m_links.empty()     ? tr("none yet")
                               : m_linksChosen ? QString()
                                               : tr("the selected share"),
                           m_linksChosen && !m_links.empty() ? tr("click again to remove")
                                                             : tr("click a share to link it"));
}

void TrainPage::presentCorpus(const Snapshot& snapshot)
{
    const Plan& plan = snapshot.plan();
    QStringList lines;
    QString right;
    int current = -1;
    for (const auto& [text, next] : nextWordCorpus()) {
        if (text == plan.scene.text) {
            current = static_cast<int>(lines.size());
            right = next;
        }
        lines << text + " → " + next;
    }
    setLines(*m_list, lines, current);
    m_list->setAccessibleName(tr("The corpus"));
    m_listCard->setHeading(0, tr("The corpus"), {}, tr("click a sentence"));

    const Grid projected = snapshot.has(Projected) ? snapshot.grid(snapshot[Projected]) : Grid();
    const Grid table = snapshot.has(EmbeddingTable) ? snapshot.grid(snapshot[EmbeddingTable]) : Grid();
    const bool shown = predictsNextWord(plan) && !projected.isNull() && !table.isNull() && !snapshot.hides(Projected)
        && !snapshot.hides(EmbeddingTable);
    m_words->present(
        shown ? likeliest(projected, table, right) : QList<BarList::Row>(),
        {QString(), tr("of all %n word(s)", nullptr, ClassroomWeights::bundled().vocabulary.size()), QString()});
    m_words->setStale(workspace().results.isStale());
    m_words->setToolTip(
        plainTip(tr("The last token’s output, times Wo, is matched with every word’s embedding by a dot "
                    "product. Softmax over the vocabulary turns those into probabilities.")));
    m_wordsCard->setHeading(0, tr("Next word: probabilities"), tr("over the vocabulary"));
}

void TrainPage::presentLoss(const Snapshot& snapshot)
{
    const Trainer* trainer = m_run->trainer();
    const bool hidden = snapshot.hides(learnsNextWord() ? Projected : Shares);
    const QString formula = learnsNextWord()
        ? tr("−ln(probability of the right word), plus a small penalty on scores beyond ±6")
        : tr("−ln(linked share)");
    m_loss->setToolTip(plainTip(tr("The mean of %1.").arg(formula)));
    if (!trainer || hidden) {
        m_loss->present(
            {}, 0,
            hidden ? tr("The loss would tell a hidden number.")
                   : tr("The loss says how wrong the model is: the mean of %1. Training makes it fall.").arg(formula));
        m_lossCard->setHeading(0, tr("Loss"));
        return;
    }
    m_loss->present(trainer->losses(), m_run->stepInView(), {});
    m_lossCard->setHeading(0, tr("Loss %1").arg(formatNumber(trainer->losses()[m_run->stepInView()], {})),
                           learnsNextWord() ? tr("over the corpus") : tr("mean of %1").arg(formula));
}

/// What went wrong, if anything did.
QString TrainPage::outcome(const Snapshot& snapshot) const
{
    const Trainer* trainer = m_run->trainer();
    if (!m_run->failure().isEmpty() || !m_run->isAtEnd() || trainer->loss().weakest() > Trainer::pass
        || snapshot.hides(Shares))
        return m_run->failure();
    return tr("After %n step(s), not everything has passed %1.", nullptr, trainer->steps()).arg(Trainer::pass) + u' '
        + (learnsNextWord() ? tr("Try a new start or another learning rate.")
                            : tr("If tokens are too alike to tell apart, positions or a larger embedding size help."));
}

void TrainPage::place(const QRect& area)
{
    const int outcomeHeight = m_outcome->text().isEmpty() ? 0 : m_outcome->heightForWidth(area.width());
    const QList<QRect> bands = down(area, {{1.0 * m_controls->sizeHint().height()}, {1.0 * outcomeHeight}, {0, 1}});
    m_controls->setGeometry(bands[0]);
    m_outcome->setGeometry(bands[1]);
    m_outcome->setVisible(outcomeHeight > 0);

    const bool nextWord = learnsNextWord();
    const QList<QRect> columns = across(bands[2], {{nextWord ? 1.0 * px(272) : 0}, {0, 1}});
    const QList<QRect> sides = across(columns[1], {{0, nextWord ? 1.5 : 1.9}, {0, 1}});
    const Demand weights = m_weights.height(sides[0].width());
    const QList<QRect> left
        = down(sides[0], {m_shares.height(sides[0].width()), {weights.pixels, weights.units * 0.8}});
    const QList<QRect> right = down(
        sides[1], {nextWord ? Demand{0, 1} : Demand{1.0 * px(54 + (24 * std::clamp(m_list->count(), 2, 6)))}, {0, 1}});
    m_shares.card->place(left[0]);
    m_weights.card->place(left[1]);
    m_listCard->place(nextWord ? columns[0] : right[0]);
    m_wordsCard->place(nextWord ? right[0] : QRect());
    m_lossCard->place(right[1]);
}

} // namespace

Page describeTrainPage()
{
    return {.name = "train",
            .title = QT_TRANSLATE_NOOP("lab", "Train"),
            .isFor = isTrainable,
            .needs =
                [](const Plan& plan, const View& view) {
                    return predictsNextWord(plan) ? std::vector{view.head[EmbeddingTable], view.head[Projected]}
                                                  : std::vector<MatrixId>();
                },
            .make = makePage<TrainPage>};
}

} // namespace lab
