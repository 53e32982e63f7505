#include "ui/pages/block_nodes.h"

#include "core/base/text.h"

namespace lab {
namespace {

FlowChart::Node nodeOf(const Box& box, const MatrixId& open)
{
    return {.name = "box." + fullName(box.matrix),
            .title = titleOf(box),
            .tip = definitionOf(box.matrix.stage),
            .current = box.holds(open)};
}

void addLayers(BlockChart& chart, const Plan& plan, Stack text, const HeadId& head, const MatrixId& open)
{
    const Architecture& model = plan.architecture();
    const MatrixId memory = plan.catalog.memory();
    const auto giver = std::ranges::find(chart.targets, std::optional(memory), &BlockChart::Target::matrix);
    const int fedBy = static_cast<int>(giver - chart.targets.begin());
    const QList<Stack> stacks = text == Stack::Main ? QList{Stack::Main} : QList{Stack::Decoder, Stack::Cross};
    bool joined = false;
    for (int layer = 0; layer < model.layersOf(text); ++layer) {
        for (const Stack stack : stacks) {
            const HeadId place{stack, layer, head.head};
            if (!plan.catalog.has(place))
                continue;
            const bool cross = stack == Stack::Cross;
            const QString title = cross   ? tr("Cross %1")
                : stack == Stack::Decoder ? tr("Decoder %1")
                : model.hasDecoder        ? tr("Encoder %1")
                                          : tr("Layer %1");
            chart.nodes.append(
                {.name = QString("map.%1.%2").arg(stackNames[static_cast<std::size_t>(stack)]).arg(layer),
                 .title = title.arg(layer),
                 .brief = cross ? tr("cross") : num(layer),
                 .tip = title.arg(layer),
                 .row = text == Stack::Main ? 0 : 1,
                 .current = open.scope() >= Scope::Layer && open.place.stack == stack && open.place.layer == layer,
                 .joined = std::exchange(joined, true),
                 .fedBy = cross ? fedBy : -1});
            chart.targets.append({place});
        }
    }
}

} // namespace

QString titleOf(const Box& box)
{
    switch (box.kind) {
    case Box::Tokens: return box.matrix.place.stack == Stack::Main ? tr("Tokens") : tr("Second text");
    case Box::Input: return tr("Input");
    case Box::Norm: return tr("Norm");
    case Box::Heads: return box.matrix.place.stack == Stack::Cross ? tr("Cross heads") : tr("Heads");
    case Box::Concat: return tr("Concat");
    case Box::Wo: return tr("Wo");
    case Box::Residual: return tr("+ Residual");
    case Box::FeedForward: return tr("Feed-forward");
    case Box::Prediction: break;
    }
    return tr("Prediction");
}

BlockChart modelChart(const Plan& plan, const HeadId& head, const MatrixId& open)
{
    BlockChart chart;
    for (const Stack text : {Stack::Main, Stack::Cross}) {
        if (!plan.catalog.has(HeadId{text}))
            continue;
        const Stack own = text == Stack::Cross && plan.catalog.has(HeadId{Stack::Decoder}) ? Stack::Decoder : text;
        const auto addEnd = [&](const std::vector<Box>& boxes, int layer) {
            for (const Box& box : boxes) {
                FlowChart::Node node = nodeOf(box, open);
                node.name = "map." + fullName(box.matrix);
                node.row = text == Stack::Main ? 0 : 1;
                chart.nodes << node;
                chart.targets.append({{own, layer, head.head}, box.matrix});
            }
        };
        addEnd(boxesBefore(plan.catalog, text), 0);
        addLayers(chart, plan, text, head, open);
        addEnd(boxesAfter(plan.catalog, text), plan.architecture().layersOf(text) - 1);
    }
    return chart;
}

BlockChart layerChart(const Plan& plan, const HeadId& head, const MatrixId& open)
{
    BlockChart chart;
    for (const Box& box : boxesOfLayer(plan.catalog, head)) {
        const Entry entry = plan.catalog.at(box.matrix);
        FlowChart::Node node = nodeOf(box, originalOf(plan.catalog, open));
        node.caption = shapeText(entry.rows.size, entry.cols.size);
        node.skipFrom = box.skipFrom;
        node.readsFrom = box.readsFrom;
        if (box.kind == Box::Residual) {
            node.brief = "+";
        } else if (box.kind == Box::Heads) {
            node.brief = box.matrix.place.stack == Stack::Cross ? tr("Cross") : QString();
            if (const int heads = plan.architecture().heads; heads > 1)
                node.caption = QString("%1 × (%2)").arg(num(heads), node.caption);
        } else if (box.kind == Box::Wo) {
            node.caption = tr("to %1").arg(node.caption); // the shape of its product, not its own
        } else if (box.kind == Box::Input && box.matrix.scope() == Scope::Layer) {
            node.title = tr("Layer %1").arg(box.matrix.place.layer);
            node.tip = tr("The result of the layer before is this layer’s input.");
        }
        chart.nodes << node;
        const HeadId place = box.matrix.place;
        chart.targets.append({box.matrix.scope() >= Scope::Layer ? HeadId{place.stack, place.layer, head.head} : head,
                              box.steps.front()});
    }
    return chart;
}

} // namespace lab
