#include "ui/effects/effects_panel.h"

#include "core/analysis/effects_report.h"
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/matrix/figure.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {
namespace {

/// Where the colours end. A few heads are far stronger than the rest, and would wash them out.
double rangeOf(const Effects& effects)
{
    constexpr std::size_t oneIn = 30;
    const std::vector<Effects::Item> ranking = effects.ranking();
    return ranking.empty() ? 1 : niceStep(std::max(std::abs(ranking[ranking.size() / oneIn].effect), 0.01));
}

/// As many of the strongest as the list has room for.
std::vector<Effects::Item> strongest(const Effects& effects, const BarList& list)
{
    std::vector<Effects::Item> items = effects.ranking();
    items.resize(std::min<std::size_t>(items.size(), std::max((list.height() - px(22)) / px(19), 1)));
    return items;
}

BarList::Row barOf(const Effects& effects, double effect)
{
    return {.value = std::abs(effect),
            .trailing = {effectText(effect, 3), percentText(effects.probabilityWith(effect))},
            .colour = shadeOf(Shading::Signed, effect < 0 ? -1 : 1, 1)};
}

QString progressOf(const EffectRun& run)
{
    const Effects& effects = run.effects();
    if (effects.wanted == 0)
        return run.isRunning() ? tr("measuring…") : run.isStopped() ? tr("stopped") : QString();
    if (!run.isRunning() && !run.isStopped())
        return {};
    return (run.isRunning() ? tr("%1 of %2") : tr("stopped at %1 of %2")).arg(effects.measured()).arg(effects.wanted);
}

} // namespace

EffectsPanel::EffectsPanel(Workspace& workspace)
    : m_workspace(workspace)
    , m_picker(workspace.view, workspace.results)
    , m_stop(makeButton({}, "stopEffects"))
    , m_meaning(makeLabel({}, "", true))
    , m_legend(new EffectLegend)
    , m_headList(new BarList("strongestHeads", tr("The heads with the largest effects")))
    , m_cellList(new BarList("strongestCells", tr("The cells of the selected row with the largest effects")))
    , m_heads(workspace.document, workspace.results)
    , m_cells(workspace.document, workspace.results)
{
    m_meaning->setObjectName("effectsMeaning");
    m_cellList->setToolTip(plainTip(tr("Each allowed cell of the selected row is excluded in turn, in this head only. "
                                       "New P is the token’s probability without that cell.")));
    m_headList->setToolTip(plainTip(tr("The strongest heads. New P is the token’s probability without that head.")));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(4);
    layout->addWidget(m_meaning);
    layout->addWidget(m_legend);
    layout->addWidget(m_headList, 1);
    QPushButton* toWhy = makeButton(tr("This misleads at times: ask Why instead"), "toWhy", "link");
    toWhy->setToolTip(plainTip(tr("An output of 0 is one that the model never meets, so heads that every text needs "
                                  "stand out, and not those that decide this answer. Patching finds those.")));
    layout->addWidget(toWhy, 0, Qt::AlignLeft);
    connect(toWhy, &QPushButton::clicked, this, [&workspace] { workspace.view.showPage(whyPage); });

    for (BarList* list : {m_headList, m_cellList})
        list->setLeastReach(0.01); // so that next to nothing looks it
    for (const EffectRun* run : {&m_heads, &m_cells})
        connect(run, &EffectRun::advanced, this, &EffectsPanel::advanced);
    connect(&m_picker, &TokenPicker::picked, this, &EffectsPanel::advanced);
    connect(m_stop, &QPushButton::clicked, this, &EffectsPanel::stopOrStart);
    connect(m_headList, &BarList::picked, this,
            [this](int rank) { m_workspace.view.showHeadIfAny(m_listedHeads[rank]); });
    connect(m_cellList, &BarList::picked, this, [this](int rank) {
        if (const Cell cell = m_listedCells[rank]; m_workspace.document.plan().has(cell))
            m_workspace.view.select(cell);
    });
}

void EffectsPanel::stopOrStart()
{
    const auto action = m_heads.isRunning() || m_cells.isRunning() ? &EffectRun::stop : &EffectRun::suspend;
    (m_heads.*action)();
    (m_cells.*action)();
    Q_EMIT advanced();
}

void EffectsPanel::hideEvent(QHideEvent*)
{
    m_heads.suspendIfRunning();
    m_cells.suspendIfRunning();
}

void EffectsPanel::follow(const Snapshot& snapshot, const Trace& trace)
{
    const std::optional<EffectTarget> target = m_picker.follow(snapshot);
    if (target)
        m_token = inQuotes(labelOf(snapshot.plan().model->outcomeText(target->token)));
    const bool dragged = m_workspace.document.isDragging() && !m_heads.isAbout(trace.sharedPlan());
    m_current = target && m_workspace.results.isCurrent() && trace.isComplete() && !dragged;
    if (m_current) {
        const HeadId head = snapshot.view.head;
        m_heads.ask({trace.sharedPlan(), *target, {head.stack}}, trace);
        m_cells.ask({trace.sharedPlan(), *target, head, snapshot.reader()}, trace);
    }
    const bool running = m_heads.isRunning() || m_cells.isRunning();
    m_stop->setText(running ? tr("Stop") : tr("Start again"));
    m_stop->setVisible(running || m_heads.isStopped() || m_cells.isStopped());
    m_meaning->setText(meaning(snapshot));
}

QString EffectsPanel::title() const
{
    return m_token.isEmpty() ? tr("Which heads matter most?") : tr("Which heads matter most for %1?").arg(m_token);
}

QString EffectsPanel::headsHint() const
{
    return progressOf(m_heads);
}

QString EffectsPanel::cellsHint() const
{
    const QString progress = progressOf(m_cells);
    const int all = m_cells.effects().wanted;
    return progress.isEmpty() && m_listedCells.size() < all ? tr("top %1 of %2").arg(m_listedCells.size()).arg(all)
                                                            : progress;
}

QString EffectsPanel::meaning(const Snapshot& snapshot) const
{
    const Effects& effects = m_heads.effects();
    const QString probability = m_current && effects.wanted > 0 ? percentText(effects.probabilityWith(0)) : "…";
    QString text = snapshot.plan().scene.edits.isEmpty()
        ? tr("Each head is switched off in turn. Its effect is the change in ln P(%1), from P = %2.")
        : tr("Each head is switched off in turn, on top of your edits. Its effect is the change in ln P(%1), from "
             "P = %2 with your edits.");
    if (snapshot.view.sampling.temperature != 1)
        text += u' ' + tr("P is at temperature 1.");
    return text.arg(m_token, probability).replace(" = ", "\u00a0=\u00a0").replace("ln P", "ln\u00a0P");
}

HeadGrid::Colouring EffectsPanel::colouring(const Snapshot& snapshot) const
{
    const Architecture& model = snapshot.plan().architecture();
    const Stack stack = snapshot.view.head.stack;
    return {.stack = stack,
            .layers = model.layersOf(stack),
            .heads = model.heads,
            .current = m_current ? m_heads.effects() : Effects(),
            .latest = m_heads.latest(),
            .range = rangeOf(m_heads.latest()),
            .token = m_token};
}

void EffectsPanel::present(const Snapshot& snapshot)
{
    const double range = rangeOf(m_heads.latest());
    m_legend->present(range, (m_heads.latest().changes.array().abs() > range).any());
    layout()->activate();
    presentHeads(snapshot);
    presentCells(snapshot);
}

void EffectsPanel::presentHeads(const Snapshot& snapshot)
{
    const Effects& effects = m_heads.effects();
    const bool ready = m_current && effects.changes.size() > 0;
    m_headList->setStale(!ready);
    if (!ready)
        return;
    QList<BarList::Row> rows;
    m_listedHeads.clear();
    for (const auto& [layer, head, effect] : strongest(effects, *m_headList)) {
        m_listedHeads << HeadId{snapshot.view.head.stack, layer, head};
        rows << barOf(effects, effect);
        rows.last().label = num(layer);
        rows.last().leading << num(head);
        rows.last().current = m_listedHeads.last() == snapshot.view.head;
    }
    m_headList->present(rows, {tr("layer"), tr("head"), {}, tr("effect"), tr("new P")});
}

void EffectsPanel::presentCells(const Snapshot& snapshot)
{
    const Effects& effects = m_cells.effects();
    const MatrixId id = snapshot[Stage::Shares];

    const bool ready = m_current && effects.changes.size() > 0 && snapshot.isReady(id);
    m_cellList->setStale(!ready);
    if (!ready)
        return;
    const int reader = snapshot.reader();
    QList<BarList::Row> rows;
    m_listedCells.clear();
    for (const Effects::Item& item : strongest(effects, *m_cellList)) {
        m_listedCells << Cell{id, reader, item.col};
        rows << barOf(effects, item.effect);
        rows.last().label = uniqueLabelAt(snapshot.plan(), snapshot.plan().catalog.at(id).cols, item.col);
        const std::optional<double> share = snapshot.value(m_listedCells.last());
        rows.last().leading << (share ? formatNumber(*share, {.decimals = 2, .share = true}) : "?");
        rows.last().current = item.col == m_workspace.view.focus().source;
    }
    m_cellList->present(rows, {tr("without"), tr("share"), {}, tr("effect"), tr("new P")});
}

} // namespace lab
