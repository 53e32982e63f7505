#include "core/engine/reuse.h"

#include "core/tokenizers/word_tokenizer.h"

namespace lab {
namespace {

/// How many tokens at the start of two texts give the same rows.
int commonStart(const Tokens& a, const Tokens& b)
{
    const auto same = [](const Token& x, const Token& y) { return sameWord(x, y) && x.type == y.type; };
    return static_cast<int>(std::ranges::mismatch(a, b, same).in1 - a.begin());
}

bool isSame(const Tokens& a, const Tokens& b)
{
    return a.size() == b.size() && commonStart(a, b) == a.size();
}

/// A mask can be edited to let a row read a later one. Such a row changes with the rows from `changed` on.
int firstToReadAhead(const Plan& plan, int layer, int changed)
{
    int first = changed;
    for (int head = 0; head < plan.architecture().heads; ++head) {
        for (const auto& [row, end] : plan.overlay.openedIn(HeadId{Stack::Main, layer, head}[Stage::Mask]))
            first = end > changed ? std::min(first, row.first) : first;
    }
    return first;
}

} // namespace

int PartOrder::of(const MatrixId& id) const
{
    if (model.start != Start::Tokens)
        return 1 + std::max(id.place.layer, 0); // their input is in the part of layer 0
    if (id.stage >= Stage::PredictionInput)
        return prediction();
    const bool second = id.place.stack != Stack::Main;
    const int base = second ? secondText() : 0;
    if (id.scope() >= Scope::Layer)
        return base + 1 + std::max(id.place.layer, 0);
    return id.stage >= Stage::FinalGain ? base + 1 + (second ? model.crossLayers : model.layers) : base;
}

std::vector<int> unchangedRows(const Plan& plan, const Plan& before)
{
    const Architecture& model = plan.architecture();
    const PartOrder order{model};
    std::vector<int> unchanged(order.count(), 0);
    if (plan.model != before.model || model != before.architecture())
        return unchanged;

    const int last = std::max(static_cast<int>(plan.first.size()) - 1, 0);
    int rows = isSame(plan.first, before.first) ? wholePart : std::min(commonStart(plan.first, before.first), last);
    for (int part = 0; part < order.count(); ++part) {
        if (part == order.secondText() && !isSame(plan.second, before.second))
            rows = 0;
        rows = std::min(
            rows,
            plan.overlay.firstRowApart(before.overlay, [&](const MatrixId& id) { return order.of(id) == part; })
                .value_or(wholePart));
        const bool byRows = model.causal && part >= 1 && part <= model.layers;
        if (byRows && rows != wholePart)
            rows = firstToReadAhead(plan, part - 1, rows);
        unchanged[part] = byRows || rows == wholePart ? rows : 0;
    }
    return unchanged;
}

} // namespace lab
