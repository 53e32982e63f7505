#include "core/analysis/block_map.h"

namespace lab {
namespace {

Box plainBox(Box::Kind kind, const MatrixId& id)
{
    return {kind, id, {id}};
}

/// Adds the matrices that lead to `id`, back to one that `isOutside`, and then `id` itself.
void gather(const Catalog& catalog, const MatrixId& id, const std::function<bool(const MatrixId&)>& isOutside, Box& box)
{
    for (const MatrixId& operand : catalog.at(id).operands) {
        if (operand.nature() != Nature::Learned && !isOutside(operand) && !box.holds(operand))
            gather(catalog, operand, isOutside, box);
    }
    box.steps.push_back(id);
}

Box gathered(const Catalog& catalog, Box::Kind kind, const MatrixId& id,
             const std::function<bool(const MatrixId&)>& isOutside)
{
    Box box{kind, id};
    gather(catalog, id, isOutside, box);
    return box;
}

} // namespace

MatrixId originalOf(const Catalog& catalog, MatrixId id)
{
    while (catalog.at(id).operation == Operation::Copy)
        id = catalog.at(id).operands.front();
    return id;
}

std::vector<Box> boxesOfLayer(const Catalog& catalog, const HeadId& head)
{
    const bool inDecoder = head.stack == Stack::Cross && catalog.has(HeadId{Stack::Decoder});
    const HeadId layer{inDecoder ? Stack::Decoder : head.stack, head.layer};
    const MatrixId input = originalOf(catalog, catalog.inputOf(layer.stack, layer.layer));
    const auto isNorm = [&](const MatrixId& id) { return catalog.at(id).operation == Operation::Norm; };

    std::vector<Box> boxes;   // from the result backwards
    MatrixId skipped = input; // what the latest sum adds its step to
    for (MatrixId id = originalOf(catalog, layer[Stage::Result]); id != input || skipped != input;
         id = originalOf(catalog, id)) {
        if (id == input) { // that step ran in parallel with those that made `skipped`
            boxes.back().readsFrom = 0;
            id = skipped;
        }
        const Entry entry = catalog.at(id);
        if (entry.operation == Operation::Sum) {
            boxes.push_back(plainBox(Box::Residual, id));
            skipped = originalOf(catalog, entry.operands.front());
            id = entry.operands.back();
        } else if (entry.operation == Operation::Concat) {
            const HeadId own{id.place.stack, id.place.layer, head.head};
            boxes.push_back(plainBox(Box::Concat, id));
            boxes.push_back({Box::Heads, own[Stage::Shares], {own[Stage::Shares], own[Stage::Output]}});
            id = catalog.at(own[Stage::Q]).operands.front();
        } else if (id.stage == Stage::FeedForward) {
            boxes.push_back(gathered(catalog, Box::FeedForward, id, isNorm));
            id = catalog.at(boxes.back().steps.front()).operands.front();
        } else {
            boxes.push_back(plainBox(isNorm(id) ? Box::Norm : Box::Wo, id));
            id = entry.operands.front();
        }
    }
    boxes.push_back(plainBox(Box::Input, input));
    std::ranges::reverse(boxes);

    for (Box& box : boxes) {
        if (box.kind != Box::Residual)
            continue;
        skipped = originalOf(catalog, catalog.at(box.matrix).operands.front());
        box.skipFrom = static_cast<int>(std::ranges::find(boxes, skipped, &Box::matrix) - boxes.begin());
    }
    return boxes;
}

std::vector<Box> boxesBefore(const Catalog& catalog, Stack stack)
{
    const HeadId text{stack};
    const auto isAddend
        = [](const MatrixId& id) { return id.stage != Stage::EmbeddingSum && !infoOf(id.stage).formOf; };
    return {plainBox(Box::Tokens, text[Stage::Embedding]), gathered(catalog, Box::Input, text[Stage::Input], isAddend)};
}

std::vector<Box> boxesAfter(const Catalog& catalog, Stack stack)
{
    const HeadId text{stack};
    std::vector<Box> boxes;
    if (catalog.has(text[Stage::Final]))
        boxes.push_back(plainBox(Box::Norm, text[Stage::Final]));
    if (catalog.has(text[Stage::Logits])) {
        const MatrixId read = catalog.at(text[Stage::PredictionInput]).operands.front();
        if (read.place.stack == text[Stage::Input].place.stack)
            boxes.push_back(gathered(catalog, Box::Prediction, text[Stage::Logits],
                                     [&](const MatrixId& id) { return id == read; }));
    }
    return boxes;
}

std::vector<MatrixId> stepsAround(const Catalog& catalog, const HeadId& head)
{
    std::vector<MatrixId> steps;
    const auto add = [&](const std::vector<Box>& boxes) {
        for (const Box& box : boxes)
            steps.insert(steps.end(), box.steps.begin(), box.steps.end());
    };
    add(boxesOfLayer(catalog, head));
    for (const Stack stack : {Stack::Main, Stack::Cross}) {
        if (catalog.has(HeadId{stack})) {
            add(boxesBefore(catalog, stack));
            add(boxesAfter(catalog, stack));
        }
    }
    if (const HeadId next{head.stack, head.layer + 1, head.head}; catalog.has(next))
        add(boxesOfLayer(catalog, next));
    return steps;
}

Span headsBeside(const Catalog& catalog, const HeadId& head)
{
    constexpr int most = 4; // more would be slivers
    return Blocks{catalog.architecture().heads, most}[head.head / most];
}

} // namespace lab
