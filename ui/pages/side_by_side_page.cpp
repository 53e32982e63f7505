// A matrix of the pinned scene beside the same matrix of the current one, and their difference.
#include "core/analysis/comparison.h"
#include "core/base/text.h"
#include "ui/document/side_job.h"
#include "ui/matrix/figure_pane.h"
#include "ui/pages/page_widget.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>

namespace lab {
namespace {

using enum Stage;

Source sourceOf(const Snapshot& snapshot, Stage stage)
{
    return stage == Rescaled ? scoresSource(snapshot, false) : Source{snapshot[stage]};
}

QString headingOf(const QString& side, const Scene& scene)
{
    return scene.text.isEmpty() ? side : side + ": " + inQuotes(scene.text);
}

class SideBySidePage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::SideBySidePage)

public:
    explicit SideBySidePage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    struct Request {
        std::shared_ptr<const Scene> scene;
        Stage stage = Stage::Shares;
        Arithmetic arithmetic;
        HiddenCells hidden;

        bool operator==(const Request&) const = default;
    };
    struct Pane {
        FigurePane* pane = nullptr;
        Card* card = nullptr;
    };

    Pane addPane(const QString& name, MatrixView* view = nullptr);
    void select(Stage stage, int row, int col);
    void request(const Snapshot& snapshot, Stage stage);
    void presentChooser(const Snapshot& snapshot, Stage stage);
    void presentSides(const Snapshot& snapshot, Stage stage, bool hidden);
    void presentDifference(const Snapshot& snapshot, bool hidden);
    void placeCards(const QRect& area);

    Pane m_left;
    MatrixView* m_view;
    Pane m_right;
    Pane m_change;
    QLabel* m_verdict;
    QLabel* m_matching;
    Card* m_words;
    QComboBox* m_chooser;
    QPushButton* m_pin;
    QPushButton* m_unpin;
    QList<Stage> m_stages;

    SideJob* m_job;
    Request m_asked;
    std::optional<Snapshot> m_pinned; ///< of the scene that was asked for, though perhaps for an earlier stage
    QString m_failure;
    Comparison m_comparison;
};

SideBySidePage::SideBySidePage(Workspace& workspace)
    : PageWidget(workspace)
    , m_left(addPane("pinnedPane"))
    , m_view(new MatrixView(workspace, nullptr))
    , m_right(addPane("currentPane", m_view))
    , m_change(addPane("differencePane"))
    , m_verdict(makeLabel({}, "heading", true))
    , m_matching(makeLabel({}, "muted", true))
    , m_chooser(makeCombo("comparedMatrix", tr("Matrix to compare")))
    , m_pin(makeButton({}, "pin"))
    , m_unpin(makeButton(tr("Unpin"), "unpin"))
    , m_job(new SideJob(workspace.results, this))
{
    m_verdict->setObjectName("difference");
    m_matching->setObjectName("matching");
    auto* words = new QWidget;
    auto* lines = new QVBoxLayout(words);
    lines->setContentsMargins(px(4), 0, px(4), 0);
    lines->addStretch();
    lines->addWidget(m_verdict);
    lines->addWidget(m_matching);
    lines->addStretch();
    m_words = addCard(words);
    m_words->setControl(together({m_chooser, m_pin, m_unpin}));
    m_words->setHeading(0, tr("Compare"));

    connect(m_pin, &QPushButton::clicked, this, [&workspace] {
        Scene scene = workspace.document.plan().scene;
        scene.view.head = workspace.view->head;
        workspace.document.setPinned(tr("Pin the scene"), std::make_shared<const Scene>(scene));
    });
    connect(m_unpin, &QPushButton::clicked, this, [&workspace] { workspace.document.setPinned(tr("Unpin"), nullptr); });
    connect(m_chooser, &QComboBox::activated, this, [this, &workspace](int index) {
        const Stage stage = m_stages.value(index, Shares);
        if (const MatrixId id = workspace.view->head[stage]; workspace.document.plan().catalog.has(id)) {
            const Cell cell = cellInFocus(workspace.document.plan(), workspace.view.focus(), id);
            select(stage, cell.row, cell.col);
        }
    });
    connect(m_change.pane, &FigurePane::picked, this, [this](int row, int col) { select(m_asked.stage, row, col); });
    connect(m_left.pane, &FigurePane::picked, this, [this](int row, int col) {
        if (!m_comparison.difference.isNull())
            select(m_asked.stage, static_cast<int>(m_comparison.pinnedRows.indexOf(row)),
                   static_cast<int>(m_comparison.pinnedCols.indexOf(col)));
    });
    connect(&workspace.document, &Document::changed, this, [this, &workspace] {
        if (!workspace.document.pinned() && m_asked.scene) { // lets go of its weights
            m_job->cancel();
            m_asked = {};
            m_pinned.reset();
        }
    });
}

SideBySidePage::Pane SideBySidePage::addPane(const QString& name, MatrixView* view)
{
    auto* pane = new FigurePane(name, view);
    return {pane, addCard(pane)};
}

void SideBySidePage::select(Stage stage, int row, int col)
{
    const MatrixId id = workspace().view->head[stage].behind();
    for (const Cell& cell : {Cell{id, row, col}, Cell{id}}) {
        if (workspace().document.plan().has(cell)) {
            workspace().view.select(cell);
            return;
        }
    }
}

void SideBySidePage::request(const Snapshot& snapshot, Stage stage)
{
    const Request wanted{workspace().document.pinned(), stage, snapshot.arithmetic(), snapshot.hidden()};
    if (wanted == m_asked)
        return;
    if (wanted.scene != m_asked.scene || wanted.hidden != m_asked.hidden)
        m_pinned.reset();
    m_asked = wanted;
    m_failure.clear();
    if (!wanted.scene)
        return;
    m_job->run(
        [this, wanted,
         known = m_pinned && m_pinned->arithmetic() == wanted.arithmetic ? *m_pinned : snapshot](const Job& job) {
            return [this, pinned = known.ofOther(*wanted.scene, {wanted.stage, Scores, Scale, Mask}, job)] {
                m_pinned = pinned;
                refresh();
            };
        },
        [this](const QString& message) {
            m_failure = tr("The pinned scene can’t be shown: %1").arg(message);
            m_pinned.reset();
            refresh();
        });
}

void SideBySidePage::presentChooser(const Snapshot& snapshot, Stage stage)
{
    m_stages = {Input, Q, K, V, Dots, Rescaled, Shares, Output, Result};
    if (!m_stages.contains(stage))
        m_stages << stage;
    m_stages.removeIf([&](Stage one) { return !snapshot.has(one); });
    std::ranges::sort(m_stages);
    QStringList titles;
    for (const Stage one : m_stages)
        titles << titleOf(one);
    setItems(m_chooser, titles, static_cast<int>(m_stages.indexOf(stage)));
}

void SideBySidePage::presentSides(const Snapshot& snapshot, Stage stage, bool hidden)
{
    Figure pinned;
    if (m_pinned && m_pinned->has(stage) && !hidden)
        pinned = figureOf(*m_pinned, sourceOf(*m_pinned, stage));
    Source source = sourceOf(snapshot, stage);
    source.leastRange = pinned.grid.isNull() ? 0 : pinned.range;
    m_view->present(source);
    m_right.pane->present(particularsOf(snapshot.plan(), snapshot.view.head, snapshot.hidden()), m_view->figure());
    m_right.card->setHeading(0, headingOf(tr("Now"), snapshot.plan().scene));

    pinned.range = m_view->figure().range;
    if (const std::optional<QPoint> cell = m_view->figure().selected; cell && !m_comparison.difference.isNull())
        pinned.selected = QPoint(m_comparison.pinnedCols.value(cell->x()), m_comparison.pinnedRows.value(cell->y()));
    const QString caption
        = m_pinned ? particularsOf(m_pinned->plan(), m_pinned->view.head, snapshot.hidden()) : QString();
    m_left.card->setHeading(0, m_asked.scene ? headingOf(tr("Pinned"), *m_asked.scene) : tr("Pinned"));
    if (!m_asked.scene)
        m_left.pane->say({}, tr("A pinned scene stays here while you change the other side."));
    else if (!m_failure.isEmpty())
        m_left.pane->say(caption, m_failure);
    else if (hidden)
        m_left.pane->say(caption, tr("Hidden for now"));
    else if (m_pinned && !m_pinned->has(stage))
        m_left.pane->say(caption, tr("This scene has no %1.").arg(inQuotes(titleOf(stage))));
    else if (pinned.grid.isNull())
        m_left.pane->say(caption, tr("Computing…"));
    else if (pinned.rows() == 0 || pinned.cols() == 0)
        m_left.pane->say(caption, tr("This scene has no tokens."));
    else
        m_left.pane->present(caption, pinned);
}

void SideBySidePage::presentDifference(const Snapshot& snapshot, bool hidden)
{
    const bool untouched = m_comparison.same && m_comparison.matching.isEmpty();
    m_verdict->setText(!m_asked.scene
                           ? tr("Pin this scene, then change the text, the multiplier, the head or any number.")
                           : hidden               ? tr("The difference is shown once these numbers are revealed.")
                           : !m_failure.isEmpty() ? tr("Unpin the scene, or pin this one instead.")
                                                  : m_comparison.verdict);
    const Scene& scene = snapshot.plan().scene;
    const bool twoChanges
        = m_asked.scene && m_asked.scene->text != scene.text && m_asked.scene->settings != scene.settings;
    m_matching->setText(
        untouched ? tr("The pinned side stays as it is. Change the text, the multiplier, the head or any number.")
            : twoChanges ? tr("Both the text and a setting differ. To see what the text alone does, pin this instead.")
                         : m_comparison.matching);
    setDimmed(m_verdict, workspace().results.isStale());
    m_change.card->setHeading(0, tr("Difference"));
    if (m_comparison.difference.isNull()) {
        m_change.pane->say({}, hidden ? tr("Hidden for now") : tr("Nothing to subtract"));
        return;
    }
    const Figure& now = m_view->figure();
    m_change.pane->present(tr("blue: larger now · orange: smaller now"),
                           {.title = tr("Now − pinned"),
                            .titleColour = theme().text,
                            .shape = now.shape,
                            .note = m_comparison.same ? tr("all 0") : QString(),
                            .grid = m_comparison.difference,
                            .range = m_comparison.same ? now.range : m_comparison.difference.largest(),
                            .style = {.decimals = snapshot.arithmetic().decimals},
                            .mayDropDecimals = now.mayDropDecimals,
                            .rowLabels = now.rowLabels,
                            .colLabels = now.colLabels,
                            .colsAreWords = now.colsAreWords,
                            .selected = now.selected},
                           workspace().results.isStale());
}

void SideBySidePage::placeCards(const QRect& area)
{
    QList<QRect> places; // pinned, now, difference, words
    if (m_view->figure().rows() > 6) {
        const QList<QRect> rows = down(area, {{0, 1}, {1.0 * px(112)}});
        places = across(rows[0], {{0, 1}, {0, 1}, {0, 1}}) << rows[1];
    } else {
        for (const QRect& row : down(area, {{0, 1}, {0, 1}}))
            places << across(row, {{0, 1}, {0, 1}});
    }
    for (Card* card : {m_left.card, m_right.card, m_change.card, m_words})
        card->place(places.takeFirst());
}

void SideBySidePage::present(const Snapshot& snapshot, const QRect& area)
{
    const bool pinned = workspace().document.pinned() != nullptr;
    m_pin->setText(pinned ? tr("Pin this instead") : tr("Pin this scene"));
    setRole(m_pin, pinned ? "" : "accent");
    m_unpin->setVisible(pinned);

    const Stage stage = comparedStage(snapshot.plan(), snapshot.view);
    request(snapshot, stage);
    const bool hidden = snapshot.hides(stage) || (pinned && snapshot.hidden().hides(m_asked.scene->view.head[stage]));
    m_comparison = m_pinned ? snapshot.comparedWith(*m_pinned, stage).value_or(Comparison()) : Comparison();

    presentChooser(snapshot, stage);
    presentSides(snapshot, stage, hidden);
    presentDifference(snapshot, hidden);
    const auto line = [](const Pane& side) { return side.card->accessibleName() + " · " + side.pane->caption(); };
    m_left.pane->setExported({tr("%1, pinned").arg(m_left.pane->figure().title), {line(m_left)}});
    m_change.pane->setExported({m_change.pane->figure().title, {line(m_left), line(m_right), line(m_change)}});
    placeCards(area);
}

} // namespace

Page describeSideBySidePage()
{
    return {.name = "side-by-side",
            .title = QT_TRANSLATE_NOOP("lab", "Side by side"),
            .place = Page::More,
            .needs
            = [](const Plan& plan, const View& view) { return std::vector{view.head[comparedStage(plan, view)]}; },
            .comparesWithPin = true,
            .make = makePage<SideBySidePage>};
}

} // namespace lab
