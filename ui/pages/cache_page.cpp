// The cache of keys and values: one row joins with each token, why the rest may stay, and what that costs.
#include "core/analysis/effects_report.h"
#include "core/analysis/kv_cache.h"
#include "core/analysis/trials.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/explanation/origins.h"
#include "core/explanation/words.h"
#include "ui/document/side_job.h"
#include "ui/pages/cache_cost.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/key_sharing.h"
#include "ui/plots/layer_grid.h"
#include "ui/prediction/predicted_row.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/stepper.h"

namespace lab {
namespace {

using enum Stage;

class CachePage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::CachePage)

public:
    explicit CachePage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString whyEmpty(const Snapshot& snapshot) const override;

private:
    /// What is true once so many tokens have come.
    struct SoFar {
        PlanPtr plan;
        HeadId head;
        Table untrue;
        Grid shares; ///< null where they are the scene's own
    };

    /// Null until it has been worked out.
    const SoFar* workedOut(const Snapshot& snapshot, int tokens);
    void generate();
    void followSelection();
    void presentRows(const Snapshot& snapshot, int tokens, const SoFar* soFar, int height);
    void presentSharing(const Snapshot& snapshot);
    void presentLayers(const Snapshot& snapshot, int tokens, const SoFar* soFar);

    MatrixCard m_rows;
    QComboBox* m_keyHeads;
    Card* m_sharing;
    CacheCost* m_cost;
    Card* m_costCard;
    MatrixCard m_mask;
    LayerGrid* m_layers;
    Card* m_layersCard;
    QLabel* m_note;
    QPushButton* m_why;
    Stepper* m_stepper;
    SideJob* m_job;
    SoFar m_soFar;
    QList<int> m_divisors;
    std::optional<Cell> m_selection; ///< as last seen
};

CachePage::CachePage(Workspace& workspace)
    : PageWidget(workspace)
    , m_rows(addMatrices(14))
    , m_keyHeads(makeCombo("keyHeads", tr("Key heads")))
    , m_sharing(addCard(new KeySharing(workspace.results, workspace.view)))
    , m_cost(new CacheCost(workspace.view))
    , m_costCard(addCard(m_cost))
    , m_mask(addMatrices())
    , m_layers(new LayerGrid("keptLayers", tr("How many kept rows are no longer true, in each layer")))
    , m_layersCard(addCard(m_layers))
    , m_note(makeLabel({}, "muted", true))
    , m_why(makeButton(tr("Why may rows stay?"), "whyKept"))
    , m_stepper(addPanel(new Stepper(workspace.view, tr("Next token"), {m_note, m_why})))
    , m_job(new SideJob(workspace.results, this))
{
    m_note->setObjectName("cacheNote");
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_why->setCheckable(true);
    m_sharing->setControl(m_keyHeads);
    m_costCard->setControl(m_cost->bytesCombo());
    connect(m_why, &QPushButton::clicked, this, &PageWidget::refresh);
    connect(m_stepper, &Stepper::growthWanted, this, &CachePage::generate);
    connect(&workspace.view, &ViewState::selected, this, &CachePage::followSelection, Qt::QueuedConnection);
    connect(&workspace.document, &Document::replaced, this, [this] {
        m_why->setChecked(false);
        m_selection.reset();
    });
    connect(m_keyHeads, &QComboBox::activated, this, [this, &workspace](int index) {
        workspace.document.changeSettings(
            [count = m_divisors[index]](Settings& settings) { settings.setKeyHeads(count); });
    });
    connect(m_layers, &LayerGrid::picked, this,
            [&workspace](int layer) { workspace.view.showHeadIfAny({Stack::Main, layer, workspace.view->head.head}); });
}

QString CachePage::whyEmpty(const Snapshot& snapshot) const
{
    return snapshot.view.head.stack == Stack::Main ? PageWidget::whyEmpty(snapshot)
                                                   : tr("This page follows one text. Choose “Self” above.");
}

/// The page has no room for the inspector until a number is asked about.
void CachePage::followSelection()
{
    ViewState& view = workspace().view;
    if (isVisible() && !view.isInspecting() && view->selection && view->selection->matrix.stage != Mask)
        view.inspect(Cell(*view->selection));
}

void CachePage::generate()
{
    addTopToken(workspace(), 0);
}

const CachePage::SoFar* CachePage::workedOut(const Snapshot& snapshot, int tokens)
{
    const HeadId head = snapshot.view.head;
    const Trace* trace = snapshot.traceToTell({Mask, Shares});
    if (!trace)
        return nullptr;
    if (readsOnlyBackwards(snapshot.plan())) {
        m_job->cancel();
        m_soFar = {snapshot.sharedPlan(), head, Table::Zero(snapshot.plan().architecture().layers + 1, tokens)};
    } else if (trace->isComplete()) {
        const HeadId last{Stack::Main, snapshot.plan().architecture().layers - 1};
        m_job->runIfNew(trace->partOf(last[Result]), {tokens, head.layer, head.head},
                        [this, trace = *trace, tokens, head](const Job& job) {
                            const CacheStep step = CacheStep::of(trace, tokens, job);
                            return [this,
                                    soFar = SoFar{trace.sharedPlan(), head, step.untrue,
                                                  Sheet(step.recomputed, {}).grid(head[Shares], job)}] {
                                m_soFar = soFar;
                                refresh();
                            };
                        });
    }
    const bool fits = m_soFar.plan && m_soFar.plan->hasTokensOf(snapshot.plan()) && m_soFar.head == head
        && m_soFar.untrue.cols() == tokens;
    return fits ? &m_soFar : nullptr;
}

void CachePage::presentRows(const Snapshot& snapshot, int tokens, const SoFar* soFar, int height)
{
    const Plan& plan = snapshot.plan();
    const int newest = tokens - 1;
    const Axis all = plan.catalog.at(snapshot[Shares]).cols;
    const QList<int> rows
        = rowsUpTo(newest, snapshot.folded(), all.size, std::clamp((height - px(130)) / px(15), 4, mostAlwaysLabelled));
    Arrival arrival{newest - rows.first(), tokens - rows.first()};
    for (int row = 0; soFar && row < arrival.soFar; ++row) {
        if (soFar->untrue(snapshot.view.head.layer, rows[row]) != 0)
            arrival.untrue << row;
    }
    Source shares{.id = snapshot[Shares],
                  .rows = {newest},
                  .cols = rows,
                  .transposed = true,
                  .arrival = Arrival{.soFar = arrival.soFar}};
    if (tokens < all.size && !readsOnlyBackwards(plan)
        && snapshot.traceToTell({Mask, Shares})) { // the scene's own read tokens that haven't come
        shares.kind = Source::Mean;
        shares.ofOneHead = true;
        shares.mean = soFar ? soFar->shares : Grid();
        shares.meanMask = snapshot.grid(snapshot[Mask]);
    }
    m_rows.matrices->present(
        MatrixItems()
            .add({.id = snapshot.lastForm(K), .title = tr("Keys"), .rows = rows, .arrival = arrival}, RowLabels)
            .add(shares)
            .add({.id = snapshot[V], .title = tr("Values"), .rows = rows, .arrival = arrival})
            .nextRow()
            .add({.id = snapshot.lastForm(Q), .title = tr("Its query"), .rows = {newest}}, RowLabels | Legend));
    m_rows.card->setHeading(
        0, tr("One more token needs one more row"),
        (arrival.untrue.isEmpty() ? tr("grey: kept") : tr("struck through: no longer true")) + " · "
            + (rows.first() > 0 ? tr("the last %1 of %2").arg(arrival.soFar).arg(tokens) : tr("colour: computed now")));

    const Index untrue = soFar ? soFar->untrue.colwise().any().count() : 0;
    m_note->setText(untrue == 0 ? tr("Old queries are never needed again, so none is kept.")
                        : plan.architecture().layers > 1
                        ? tr("%n token(s) (has|have) read a later one, so (its|their) kept rows in later layers are no "
                             "longer true.",
                             nullptr, untrue)
                        : tr("%n token(s) (has|have) read a later one, so a next layer couldn’t keep (its|their) rows. "
                             "Try the Causal mask.",
                             nullptr, untrue));
}

void CachePage::presentSharing(const Snapshot& snapshot)
{
    const Architecture& model = snapshot.plan().architecture();
    QStringList choices;
    m_divisors.clear();
    for (int count = model.heads; count > 0; --count) {
        if (model.heads % count == 0) {
            m_divisors << count;
            choices << tr("%n key head(s)", nullptr, count);
        }
    }
    setItems(m_keyHeads, choices, static_cast<int>(m_divisors.indexOf(model.keyHeads())));
    const bool chooses = snapshot.plan().scene.isClassroom() && model.heads > 1;
    m_keyHeads->setVisible(chooses);
    m_sharing->setHeading(0, tr("Shared keys and values"),
                          chooses ? QString() : tr("%1 heads share %2").arg(model.heads).arg(model.keyHeads()));
}

void CachePage::presentLayers(const Snapshot& snapshot, int tokens, const SoFar* soFar)
{
    const int layers = snapshot.plan().architecture().layers;
    LayerGrid::Cells cells{
        .rowLabels = layerLabels(layers) << tr("a next one"), .colLabels = {tr("kept rows")}, .legend = false};
    cells.numbers = soFar ? Table(-soFar->untrue.rowwise().sum()) : unmeasuredTable(layers + 1, 1);
    cells.texts = [this](int layer, int) {
        const int untrue = -qRound(m_layers->cells().numbers(layer, 0));
        return QStringList{untrue == 0 ? tr("true") : tr("%1 untrue").arg(untrue)};
    };
    cells.tip = [this, tokens](int layer, int) {
        const double untrue = -m_layers->cells().numbers(layer, 0);
        return std::isnan(untrue) ? QString()
                                  : tr("%1 of %2 kept rows are no longer true").arg(qRound(untrue)).arg(tokens - 1);
    };
    m_layers->present(cells, QPoint(0, snapshot.view.head.layer), workspace().results.isStale());
    m_layersCard->setHeading(0, tr("In each layer"));
}

void CachePage::present(const Snapshot& snapshot, const QRect& area)
{
    const Plan& plan = snapshot.plan();
    const auto count = static_cast<int>(plan.first.size());
    const bool generates = plan.architecture().prediction == Prediction::NextToken && !snapshot.hides(Logits)
        && count < std::min(plan.architecture().maxTokens, limits::tokens)
        && (plan.scene.generated.isEmpty() || !plan.model->endIds.contains(plan.scene.generated.last()));
    const int tokens = m_stepper->follow(snapshot.view, count, generates);
    const SoFar* soFar = workedOut(snapshot, tokens);
    if (const std::optional<Cell>& cell = snapshot.view.selection;
        std::exchange(m_selection, cell) != cell && cell && cell->matrix.stage == Mask)
        m_why->setChecked(true);

    const bool why = m_why->isChecked();
    const QList<QRect> rows = down(area, {{0, 1}, {1.0 * m_stepper->sizeHint().height()}});
    const bool roomy = area.width() >= px(800);
    const double side = roomy ? std::max(area.width() * 0.34, 1.0 * px(350)) : 0;
    const QList<QRect> columns = across(
        rows[0], why ? QList<Demand>{{0, roomy ? 1.0 : 0}, {0, 0.9}, {1.0 * px(180)}} : QList<Demand>{{0, 1}, {side}});
    presentRows(snapshot, tokens, soFar, rows[0].height());
    presentSharing(snapshot);
    m_cost->present(snapshot, tokens);
    m_costCard->setHeading(0, tr("What it costs"), tr("the KV cache"));
    m_mask.matrices->present(MatrixItems().add({snapshot[Mask]}, RowLabels | ColLabels | Legend));
    m_mask.card->setHeading(0, tr("Let a token read a later one"), {}, tr("click a cell above the diagonal"));

    const bool shares = plan.architecture().headsPerKey > 1 || !m_keyHeads->isHidden();
    const QList<QRect> right = down(columns[1], {{1.0 * px(shares ? 124 : 0)}, {0, 1}});
    m_rows.card->place(columns[0]);
    m_sharing->place(why ? QRect() : right[0]);
    m_costCard->place(why ? QRect() : right[1]);
    m_mask.card->place(why ? columns[1] : QRect());
    m_layersCard->place(why ? columns[2] : QRect());
    m_stepper->setGeometry(rows[1]);
    presentLayers(snapshot, tokens, soFar);
}

} // namespace

Page describeCachePage()
{
    return {.name = cachePage,
            .title = QT_TRANSLATE_NOOP("lab", "Cache"),
            .place = Page::More,
            .side = Page::NoColumn,
            .isFor = [](const Plan& plan) { return plan.scene.isClassroom() || plan.architecture().causal; },
            .presents = true,
            .make = makePage<CachePage>};
}

} // namespace lab
