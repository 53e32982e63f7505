#include "ui/pages/side_by_side_page.h"

#include "core/base/text.h"
#include "core/models/prepare.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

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

/// `known` lends its model and its weights, if the pinned scene has the same.
Snapshot evaluated(const Scene& scene, const Trace& known, Stage stage, Arithmetic arithmetic, const Job& job)
{
    const PlanPtr plan = prepare(scene, &known.plan());
    plan->catalog.at(scene.view.head[Shares]);
    Snapshot pinned{.now = Sheet(Trace::evaluate(plan, &known, job), arithmetic), .view = {.head = scene.view.head}};
    for (const Stage wanted : {stage, Scores, Scale, Mask}) {
        if (pinned.has(wanted))
            pinned.now.grid(pinned[wanted], job);
    }
    return pinned;
}

} // namespace

void pinScene(Document& document)
{
    Scene scene = document.plan().scene;
    scene.view = {.head = document.view().head};
    document.changeView([&](View& view) {
        view.pinned = std::make_shared<const Scene>(scene);
        view.page = Page::SideBySide;
    });
}

SideBySidePage::SideBySidePage(Document& document)
    : PageWidget(document)
    , m_left(addPane("pinnedPane"))
    , m_view(new MatrixView(document, nullptr))
    , m_right(addPane("currentPane", m_view))
    , m_change(addPane("differencePane"))
    , m_verdict(makeLabel({}, "heading", true))
    , m_matching(makeLabel({}, "muted", true))
    , m_chooser(makeCombo("comparedMatrix", tr("Matrix to compare")))
    , m_job(new SideJob(document, this))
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
    QPushButton* again = makeButton(tr("Pin this instead"), "pin");
    QPushButton* unpin = makeButton(tr("Unpin"), "unpin");
    m_words->setControl(together({m_chooser, again, unpin}));
    m_words->setHeading(0, tr("Compare"));

    connect(again, &QPushButton::clicked, this, [&document] { pinScene(document); });
    connect(unpin, &QPushButton::clicked, this,
            [&document] { document.changeView([](View& view) { view.pinned.reset(); }); });
    connect(m_chooser, &QComboBox::activated, this, [this, &document](int index) {
        const Stage stage = m_stages.value(index, Shares);
        if (const MatrixId id = document.view().head[stage]; document.plan().catalog.has(id)) {
            const Cell cell = cellInFocus(document.plan(), document.focus(), id);
            select(stage, cell.row, cell.col);
        }
    });
    connect(m_change.pane, &FigurePane::picked, this, [this](int row, int col) { select(m_asked.stage, row, col); });
    connect(m_left.pane, &FigurePane::picked, this, [this](int row, int col) {
        if (!m_comparison.difference.isNull())
            select(m_asked.stage, static_cast<int>(m_comparison.pinnedRows.indexOf(row)),
                   static_cast<int>(m_comparison.pinnedCols.indexOf(col)));
    });
    connect(&document, &Document::changed, this, [this, &document] {
        if (!document.view().pinned && m_asked.scene) { // lets go of its weights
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
    const MatrixId id = document().view().head[stage].behind();
    for (const Cell& cell : {Cell{id, row, col}, Cell{id}}) {
        if (document().plan().has(cell)) {
            document().select(cell);
            return;
        }
    }
}

void SideBySidePage::request(const Snapshot& snapshot, Stage stage)
{
    const Request wanted{document().view().pinned, stage, snapshot.now.arithmetic()};
    if (wanted == m_asked)
        return;
    if (wanted.scene != m_asked.scene)
        m_pinned.reset();
    m_asked = wanted;
    m_failure.clear();
    m_job->run(
        [this, wanted, known = (m_pinned ? *m_pinned : snapshot).now.trace()](const Job& job) {
            return [this, pinned = evaluated(*wanted.scene, known, wanted.stage, wanted.arithmetic, job)] {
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
        pinned = figureOf(*m_pinned, {}, sourceOf(*m_pinned, stage));
    Source source = sourceOf(snapshot, stage);
    source.leastRange = pinned.grid.isNull() ? 0 : pinned.range;
    m_view->present(source);
    m_right.pane->present(particularsOf(snapshot.plan(), snapshot.view.head), m_view->figure());
    m_right.card->setHeading(0, headingOf(tr("Now"), snapshot.plan().scene));

    pinned.range = m_view->figure().range;
    if (const std::optional<QPoint> cell = m_view->figure().selected; cell && !m_comparison.difference.isNull())
        pinned.selected = QPoint(m_comparison.pinnedCols.value(cell->x()), m_comparison.pinnedRows.value(cell->y()));
    const QString caption = m_pinned ? particularsOf(m_pinned->plan(), m_pinned->view.head) : QString();
    m_left.card->setHeading(0, headingOf(tr("Pinned"), *m_asked.scene));
    if (!m_failure.isEmpty())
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
    m_verdict->setText(hidden                     ? tr("The difference is shown once these numbers are revealed.")
                           : !m_failure.isEmpty() ? tr("Unpin the scene, or pin this one instead.")
                                                  : m_comparison.verdict);
    const Scene& scene = snapshot.plan().scene;
    const bool twoChanges = m_asked.scene->text != scene.text && m_asked.scene->settings != scene.settings;
    m_matching->setText(
        untouched ? tr("The pinned side stays as it is. Change the text, the multiplier, the head or any number.")
            : twoChanges ? tr("Both the text and a setting differ. To see what the text alone does, pin this instead.")
                         : m_comparison.matching);
    setDimmed(m_verdict, document().isStale());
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
                            .style = {.decimals = snapshot.now.arithmetic().decimals},
                            .mayDropDecimals = now.mayDropDecimals,
                            .rowLabels = now.rowLabels,
                            .colLabels = now.colLabels,
                            .colsAreTokens = now.colsAreTokens,
                            .selected = now.selected},
                           document().isStale());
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
    if (!document().view().pinned)
        return;
    const Stage stage = comparedStage(snapshot.plan(), snapshot.view);
    request(snapshot, stage);
    const bool hidden = snapshot.hides(stage) || snapshot.view.veil.hides(m_asked.scene->view.head[stage]);
    const bool ready = m_pinned && snapshot.now.isReady(snapshot[stage])
        && m_pinned->now.arithmetic() == snapshot.now.arithmetic()
        && (!m_pinned->has(stage) || m_pinned->now.isReady((*m_pinned)[stage]));
    m_comparison = ready && !hidden
        ? Comparison::of(m_pinned->now, m_pinned->view.head, snapshot.now, snapshot.view.head, stage)
        : Comparison();

    presentChooser(snapshot, stage);
    presentSides(snapshot, stage, hidden);
    presentDifference(snapshot, hidden);
    const auto line = [](const Pane& side) { return side.card->accessibleName() + " · " + side.pane->caption(); };
    m_left.pane->setExported({tr("%1, pinned").arg(m_left.pane->figure().title), {line(m_left)}});
    m_change.pane->setExported({m_change.pane->figure().title, {line(m_left), line(m_right), line(m_change)}});
    placeCards(area);
}

} // namespace lab
