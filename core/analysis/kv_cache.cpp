#include "core/analysis/kv_cache.h"

#include "core/base/text.h"
#include "core/editing/changes.h"
#include "core/explanation/origins.h"

namespace lab {

CacheShape CacheShape::of(const Architecture& model, const WhatIf& whatIf)
{
    const int sliding = whatIf.layers ? 0 : static_cast<int>(model.slidingLayers.size());
    return {whatIf.layers.value_or(model.layers) - sliding,
            sliding,
            model.reach + 1,
            model.keyHeads(),
            model.headSize,
            whatIf.bytes,
            whatIf.tokens};
}

CacheShape CacheShape::withKeyHeads(int count) const
{
    CacheShape other = *this;
    other.keyHeads = count;
    return other;
}

QString CacheShape::formula() const
{
    const auto layersText = [](int count) { return tr("%n layer(s)", nullptr, count); };
    const QString row = QString("2 × %1 × %2 × %3")
                            .arg(tr("%n head(s)", nullptr, keyHeads), num(headSize), tr("%n byte(s)", nullptr, bytes));
    const auto tokensText = [](int count) { return tr("%n token(s)", nullptr, count); };
    if (slidingLayers == 0 || tokens <= window)
        return layersText(layers()) + " × " + row + " × " + tokensText(tokens);
    const QString sliding = layersText(slidingLayers) + " × " + tr("a window of %1").arg(window);
    return (fullLayers == 0 ? sliding
                            : u'(' + layersText(fullLayers) + " × " + tokensText(tokens) + " + " + sliding + u')')
        + " × " + row;
}

CacheStep CacheStep::of(const Trace& trace, int tokens, const Job& job)
{
    using enum Stage;
    const Plan& plan = trace.plan();
    const Architecture& model = plan.architecture();
    CacheStep step{trace, Table::Zero(model.layers + 1, tokens)};
    if (readsOnlyBackwards(plan))
        return step;

    const MatrixId masks{Mask, {Stack::Main, every, every}};
    const Trace kept = Trace::evaluate(withEdits(plan, {{.at = masks, .pattern = Pattern::Causal}}).plan, &trace, job);
    if (const int last = static_cast<int>(plan.first.size()) - 1; tokens <= last)
        step.recomputed = Trace::evaluate(withEdits(plan, {{.at = masks, .cols = {tokens, last}}}).plan, &trace, job);
    const auto compare = [&](int row, const MatrixId& id) {
        const Matrix now = step.recomputed.matrix(id);
        const Matrix then = kept.matrix(id);
        for (int token = 0; token < tokens; ++token) {
            if (!now.row(token).isApprox(then.row(token), 1e-6F))
                step.untrue(row, token) = 1;
        }
    };
    for (int layer = 0; layer < model.layers; ++layer) {
        job.check();
        for (int head = 0; head < model.heads; head += model.headsPerKey) {
            for (const Stage stage : {K, V})
                compare(layer, plan.catalog.lastFormOf(HeadId{Stack::Main, layer, head}[stage]));
        }
    }
    compare(model.layers, plan.catalog.inputOf(Stack::Main, model.layers));
    return step;
}

} // namespace lab
