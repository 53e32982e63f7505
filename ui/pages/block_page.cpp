// The whole model as a map, the layer in view as boxes, and the numbers of the box that is open.
#include "core/base/text.h"
#include "core/explanation/words.h"
#include "ui/pages/block_nodes.h"
#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QLayout>
#include <QPushButton>

namespace lab {
namespace {

using enum Stage;

/// Some heads side by side, or any step that makes or uses the selected matrix.
std::vector<MatrixId> neededForBlock(const Plan& plan, const View& view)
{
    std::vector<MatrixId> ids = view.selection ? shownToMake(plan, view.selection->matrix) : std::vector<MatrixId>();
    const Span heads = headsBeside(plan.catalog, view.head);
    for (int head = heads.first; head < heads.end(); ++head) {
        for (const Stage stage : {Shares, Mask})
            ids.push_back(HeadId{view.head.stack, view.head.layer, head}[stage]);
    }
    if (!view.selection)
        return ids;
    for (const MatrixId& step : stepsAround(plan.catalog, view.head)) {
        if (const std::vector<MatrixId> shown = shownToMake(plan, step);
            std::ranges::count(shown, view.selection->matrix) > 0)
            ids.insert(ids.end(), shown.begin(), shown.end());
    }
    return ids;
}

/// The steps outside the heads, with their weights, but none of the model's own tables.
bool isOutsideHeads(const Plan&, Stage stage)
{
    const StageInfo& info = infoOf(stage);
    const bool table = stage == PositionBiasTable || stage == QGain || stage == KGain
        || (info.scope == Scope::Model && info.nature == Nature::Learned);
    return info.scope != Scope::Head && !table && stage != Logits;
}

constexpr int mostSteps = 5; // the prediction of a model that transforms its rows first

bool showsAsPart(const Plan& plan, const MatrixId& step, const MatrixId& id)
{
    return step.stage != Shares && std::ranges::count(shownToMake(plan, step), id) > 0;
}

/// The step that makes a matrix, or else the first that uses it, or else the heads.
MatrixId stepFor(const Plan& plan, const HeadId& head, const MatrixId& id)
{
    const std::vector<MatrixId> steps = stepsAround(plan.catalog, head);
    if (std::ranges::count(steps, id) > 0 || plan.catalog.at(id).operation == Operation::Copy)
        return id;
    const auto user = std::ranges::find_if(steps, [&](const MatrixId& step) { return showsAsPart(plan, step, id); });
    return user == steps.end() ? head[Shares] : *user;
}

Box boxHolding(const Catalog& catalog, const HeadId& head, const MatrixId& id)
{
    for (const std::vector<Box>& boxes :
         {boxesBefore(catalog, id.place.stack), boxesAfter(catalog, head.stack), boxesOfLayer(catalog, head)}) {
        if (const auto found = std::ranges::find_if(boxes, [&](const Box& box) { return box.holds(id); });
            found != boxes.end())
            return *found;
    }
    return {.matrix = id};
}

MatrixItems headItems(const Snapshot& snapshot, const HeadId& head)
{
    const Span heads = headsBeside(snapshot.plan().catalog, head);
    MatrixItems items;
    if (snapshot.plan().architecture().heads == 1) {
        items.add(scoresSource(snapshot, true), RowLabels | ColLabels | Legend).sign(tr("softmax\n→"));
        return items.add(sharesSource(snapshot), ColLabels | Legend);
    }
    for (int index = heads.first; index < heads.end(); ++index) {
        Source source = sharesSource(snapshot);
        source.id = HeadId{head.stack, head.layer, index}[Shares];
        source.title = tr("Head %1").arg(index);
        if (index > heads.first)
            items.sign("  ");
        items.add(source, ColLabels | Legend | (index == heads.first ? RowLabels : 0));
    }
    return items;
}

/// Two wide matrices of a small model go one above the other, where their numbers still fit.
MatrixItems stepItems(const Snapshot& snapshot, const MatrixId& id)
{
    const Entry entry = snapshot.plan().catalog.at(id);
    const bool wide = entry.cols.size > 8 && entry.cols.size <= 16 && entry.rows.size <= 5;
    MatrixItems items;
    if (wide && entry.operation == Operation::Product && entry.operands.size() == 2 && id.scope() == Scope::Layer) {
        items.skip(2).add({entry.operands[1]}, ColLabels).nextRow();
        items.add({entry.operands[0]}, RowLabels).sign("· " + titleOf(entry.operands[1].stage) + " =");
        return items.add({id}, Legend);
    }
    if (wide && entry.operation == Operation::Activate && entry.operands.size() == 1)
        return items.add({entry.operands[0]}, RowLabels).nextRow().add({id}, RowLabels | Legend);

    items = equationItems(snapshot, id);
    if (entry.operation == Operation::Norm) {
        items.nextRow().add({entry.operands[1]});
        if (entry.operands.size() > 2)
            items.skip().add({entry.operands[2]});
    }
    return items;
}

QString hintFor(const Plan& plan, const Box& box, const MatrixId& open)
{
    const Architecture& model = plan.architecture();
    if (open.stage == Shares && model.heads > 1) {
        const Span heads = headsBeside(plan.catalog, open.place);
        return heads.count == model.heads ? tr("each head has its own weights, and so its own shares")
            : heads.count == 1
            ? tr("the shares of head %1, of %2").arg(heads.first).arg(model.heads)
            : tr("the shares of heads %1 to %2, of %3").arg(heads.first).arg(heads.end() - 1).arg(model.heads);
    }
    if (box.kind == Box::Norm && model.normKind == NormKind::RootMeanSquare)
        return tr("each row is divided by its root mean square, then × gain");
    if (box.kind == Box::Norm)
        return model.normsShift ? tr("each row is brought to mean 0 and spread 1, then × gain + shift")
                                : tr("each row is brought to mean 0 and spread 1, then × gain");
    if (box.kind == Box::Residual)
        return tr("what came along the skip connection, plus what the step found");
    return meaningOf(open.stage);
}

QString layerHint(const Architecture& model, const HeadId& head)
{
    if (model.normPlace == NormPlace::None)
        return tr("attention alone · no residual, norm or feed-forward step");
    if (model.slides(head))
        return tr("a sliding window: no token reads farther than %1 away").arg(model.reach);
    return model.slidingLayers.empty() ? QString() : tr("no window in this layer");
}

class BlockPage : public PageWidget {
    Q_DECLARE_TR_FUNCTIONS(lab::BlockPage)

public:
    explicit BlockPage(Workspace& workspace);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void go(const BlockChart::Target& target);
    void followSelection(const Snapshot& snapshot);
    void presentSteps(const Box& box);
    void presentNumbers(const Snapshot& snapshot, const HeadId& head);

    FlowChart* m_map;
    Card* m_mapCard;
    FlowChart* m_layer;
    Card* m_layerCard;
    QPushButton* m_switch;
    MatrixCard m_numbers;
    QWidget* m_steps;
    QList<QPushButton*> m_stepButtons;

    QList<BlockChart::Target> m_mapTargets;
    QList<BlockChart::Target> m_layerTargets;
    std::vector<MatrixId> m_stepTargets;
    MatrixId m_open;                ///< whose equation is shown
    std::optional<MatrixId> m_seen; ///< the selected matrix when `m_open` was chosen
};

BlockPage::BlockPage(Workspace& workspace)
    : PageWidget(workspace)
    , m_map(new FlowChart("modelMap", tr("The whole model")))
    , m_mapCard(addCard(m_map))
    , m_layer(new FlowChart("layerChart", tr("The steps of this layer")))
    , m_layerCard(addCard(m_layer))
    , m_switch(makeButton({}, "switchBlock"))
    , m_numbers(addMatrices(14))
    , m_steps(together({}))
{
    m_layerCard->setControl(m_switch);
    m_numbers.card->setControl(m_steps);
    for (int index = 0; index < mostSteps; ++index) {
        QPushButton* button = m_stepButtons.emplace_back(makeButton({}, {}));
        button->setCheckable(true);
        m_steps->layout()->addWidget(button);
        connect(button, &QPushButton::clicked, this, [this, index] {
            if (index < std::ssize(m_stepTargets))
                go({this->workspace().view->head, m_stepTargets[index]});
        });
    }
    connect(m_map, &FlowChart::picked, this, [this](int index) { go(m_mapTargets.value(index)); });
    connect(m_layer, &FlowChart::picked, this, [this](int index) { go(m_layerTargets.value(index)); });
    connect(m_switch, &QPushButton::clicked, this, [&workspace] {
        workspace.document.changeSettings([](Settings& settings) { settings.block = !settings.block; });
    });
}

void BlockPage::go(const BlockChart::Target& target)
{
    // Selecting presents the page again, which replaces the targets.
    const HeadId head = target.head;
    const Plan& plan = workspace().document.plan();
    const bool keepsStep = m_open.scope() >= Scope::Layer && plan.catalog.has(head[m_open.stage]);
    const MatrixId id = target.matrix.value_or(head[keepsStep ? m_open.stage : Shares]);
    if (!plan.catalog.has(head) || !plan.has({id}))
        return; // the boxes are still those of the model before

    const Entry entry = plan.catalog.at(id);
    Cell cell = cellInFocus(plan, workspace().view.focus(), id);
    if (entry.cols.isOutcomes())
        cell.col = likeliestColumns(*workspace().results.snapshot(), cell.matrix, 0).value(0);
    else if (const std::optional<Cell>& old = workspace().view->selection;
             old && !entry.cols.isTokens() && plan.catalog.at(old->matrix).cols == entry.cols)
        cell.col = old->col; // so that one number can be followed from box to box

    if (cell.matrix.scope() < Scope::Layer)
        workspace().view.showHead(head);
    m_seen.reset();
    workspace().view.select(cell);
}

void BlockPage::followSelection(const Snapshot& snapshot)
{
    const Plan& plan = snapshot.plan();
    const MatrixId selected = snapshot.view.selection.value_or(Cell{snapshot[Shares]}).matrix;
    // An operand that is selected in the equation leaves it open, or the number would go from under the mouse.
    const bool within = m_seen && (m_seen == selected || m_numbers.matrices->isAncestorOf(window()->focusWidget()));
    const bool stays = within && plan.catalog.has(m_open) && showsAsPart(plan, m_open, selected)
        && (selected.scope() >= Scope::Layer || m_open.scope() < Scope::Layer
            || m_open.place.layer == snapshot.view.head.layer);
    if (!stays)
        m_open = stepFor(plan, snapshot.view.head, selected);
    m_seen = selected;
}

void BlockPage::presentSteps(const Box& box)
{
    m_stepTargets = box.steps;
    m_steps->setVisible(box.steps.size() > 1);
    for (int index = 0; index < mostSteps; ++index) {
        QPushButton* button = m_stepButtons[index];
        button->setVisible(index < std::ssize(box.steps));
        if (index >= std::ssize(box.steps))
            continue;
        const Stage stage = box.steps[index].stage;
        button->setText(stage == FeedForward ? tr("Down") : titleOf(stage));
        button->setObjectName(QString("step.") + infoOf(stage).name);
        button->setChecked(box.steps[index] == m_open);
    }
}

void BlockPage::presentNumbers(const Snapshot& snapshot, const HeadId& head)
{
    const Box box = boxHolding(snapshot.plan().catalog, head, m_open);
    presentSteps(box);
    m_numbers.matrices->present(m_open.stage == Shares ? headItems(snapshot, head) : stepItems(snapshot, m_open));
    m_numbers.card->setHeading(0, box.steps.empty() ? titleOf(m_open.stage) : titleOf(box),
                               hintFor(snapshot.plan(), box, m_open));
}

void BlockPage::present(const Snapshot& snapshot, const QRect& area)
{
    const Plan& plan = snapshot.plan();
    followSelection(snapshot);
    const HeadId head = m_open.scope() >= Scope::Layer
        ? HeadId{m_open.place.stack, m_open.place.layer, snapshot.view.head.head}
        : snapshot.view.head;

    const BlockChart map = modelChart(plan, head, m_open);
    m_mapTargets = map.targets;
    m_map->present(map.nodes);
    m_mapCard->setHeading(0, tr("The whole model"),
                          plan.architecture().layers > 1 ? tr("the layers count from 0") : QString(),
                          tr("click a part to go there"));

    const BlockChart layer = layerChart(plan, head, m_open);
    m_layerTargets = layer.targets;
    m_layer->present(layer.nodes);
    const bool whole = plan.architecture().normPlace != NormPlace::None;
    m_switch->setVisible(plan.scene.isClassroom());
    m_switch->setText(whole ? tr("Attention alone") : tr("Switch the whole block on"));
    const bool inDecoder = head.stack == Stack::Cross && plan.architecture().hasDecoder;
    const QString place = placeName(plan, HeadId{inDecoder ? Stack::Decoder : head.stack, head.layer}[Result]);
    m_layerCard->setHeading(0, place.isEmpty() ? tr("Inside the layer") : tr("Inside: %1").arg(place),
                            layerHint(plan.architecture(), head),
                            whole ? tr("click a box for its numbers · ← and → walk along") : QString());
    presentNumbers(snapshot, head);

    const QList<QRect> rows = down(area,
                                   {m_mapCard->aroundHeight() + Demand{1.0 * m_map->neededHeight()},
                                    m_layerCard->aroundHeight() + Demand{1.0 * m_layer->neededHeight()},
                                    {0, 1}});
    m_mapCard->place(rows[0]);
    m_layerCard->place(rows[1]);
    m_numbers.card->place(rows[2]);
}

} // namespace

Page describeBlockPage()
{
    return {.name = "block",
            .title = QT_TRANSLATE_NOOP("lab", "Block"),
            .isFor = [](const Plan& plan) { return plan.catalog.has(HeadId{}[Embedding]); },
            .needs = neededForBlock,
            .isHomeOf = isOutsideHeads,
            .make = makePage<BlockPage>};
}

} // namespace lab
