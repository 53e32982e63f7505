#include "core/engine/heads.h"

#include <mutex>

namespace lab {
namespace {

using enum Stage;

constexpr int blockRows = 64; ///< that one task attends for

const KeptRows& lastForm(Stage stage, const Steps& step)
{
    return *step.kept(step.plan.catalog.lastFormOf(step.place[stage]).stage);
}

/// The head of `step`, as yet with no readers. Its keys and values have been kept.
Head keysAndValuesOf(const Steps& step, int sources)
{
    Head head{.sources = sources};
    if (step.has(K))
        head.keysTransposed = lastForm(K, step).packed(true);
    if (step.has(V))
        head.values = lastForm(V, step).packed(false);
    return head;
}

/// Lays keys and values out once, for all the heads that share them.
class SharedKeys {
public:
    Head take(const Steps& step, int sources)
    {
        const std::scoped_lock lock(m_mutex);
        Head head = m_head ? *m_head : keysAndValuesOf(step, sources);
        m_head.reset();
        if (++m_takers < step.model.headsPerKey)
            m_head.emplace(head);
        return head;
    }

private:
    std::mutex m_mutex;
    std::optional<Head> m_head;
    int m_takers = 0;
};

/// The columns that these rows need. Under a causal mask, the later ones would only get shares of 0.
int sourcesFor(const Head& head, Span rows, const Steps& step)
{
    if (!step.model.isCausal(step.place.stack))
        return head.sources;
    int end = rows.end();
    for (const auto& [readers, opened] : step.overlay().openedIn(step.place[Mask]))
        end = readers.first < rows.end() && readers.last >= rows.first ? std::max(end, opened) : end;
    return std::min(end, head.sources);
}

/// As yet without its queries.
Head partOf(const Head& whole, Span readers, int sources)
{
    Head part{.readers = readers, .sources = sources, .values = whole.values};
    if (whole.keysTransposed)
        part.keysTransposed = whole.keysTransposed->leftCols(sources);
    return part;
}

} // namespace

void forEachHead(Stage stage, const Matrix& all, const Steps& step,
                 const std::function<void(const MatrixRef&, Index, const Steps&)>& work)
{
    const int heads = step.headsIn(stage);
    const Index rows = all.rows() / step.variants();
    const double cost = 16.0 * static_cast<double>((all.rows() + 64) * all.cols()); // a head has much to look up
    parallelFor(step.variants() * heads, cost, step.job, [&](int task) {
        const int variant = task / heads;
        const int slot = task % heads;
        const HeadId head = heads == 1 ? step.place : step.model.inSlot(step.place[stage], slot).place;
        // Without rows there is no memory, so no columns but the first can be pointed at.
        work(all.middleRows(variant * rows, rows), rows > 0 ? slot : 0, step.inVariant(variant).at(head));
    });
}

Matrix attendWithEachHead(Attend attend, const Steps& step)
{
    const Architecture& model = step.model;
    const Entry scores = step.plan.catalog.at(step.place[Scores]);
    const Blocks blocks{scores.rows.size - step.firstRow(), blockRows};
    const double cost = 1.0 * std::max(blocks.total, 16) * scores.cols.size * (model.headSize + model.valueSize + 40);
    Matrix outputs(step.variants() * blocks.total, model.heads * model.valueSize);
    std::vector<SharedKeys> groups(step.variants() * model.slotsOf(K));
    parallelFor(step.variants() * model.heads, cost * step.variants() * model.heads, step.job, [&](int task) {
        const int group = task % static_cast<int>(groups.size()); // so that no thread waits for another's keys
        const int index = (group * model.headsPerKey) + (task / static_cast<int>(groups.size()));
        const int variant = index / model.heads;
        const Steps own = step.inVariant(variant).inHead(index % model.heads);
        const Head head = groups[group].take(own, scores.cols.size);
        const KeptRows* queries = own.has(Q) ? &lastForm(Q, own) : nullptr;
        parallelFor(blocks.count(), cost, step.job, [&](int block) { // spreads only where the heads didn't
            const Span rows{step.firstRow() + blocks[block].first, blocks[block].count};
            Head part = partOf(head, rows, sourcesFor(head, rows, own));
            if (queries)
                part.queries.emplace(queries->ownRows(rows));
            outputs.block((variant * blocks.total) + blocks[block].first, Index{own.place.head} * model.valueSize,
                          rows.count, model.valueSize) = attend(part, own.forRows(rows.first, nullptr));
        });
    });
    return outputs;
}

Record recordHead(Attend attend, const Steps& step)
{
    const Entry scores = step.plan.catalog.at(step.place[Scores]);
    const Head head = keysAndValuesOf(step, scores.cols.size);
    const MatrixPtr queries = step.has(Q) ? lastForm(Q, step).whole() : nullptr;
    const Blocks blocks{scores.rows.size, blockRows};

    std::map<MatrixId, Matrix> whole;
    for (const StageInfo& info : allStages()) {
        const bool insideSoftmax = info.stage == Exponentials || info.stage == Totals;
        if (info.scope != Scope::Head || info.nature == Nature::Learned || insideSoftmax || !step.has(info.stage))
            continue;
        const Entry entry = step.plan.catalog.at(step.place[info.stage]);
        if (entry.rows.isTokens() && !step.kept(info.stage))
            whole[step.place[info.stage]].resize(entry.rows.size, entry.cols.size);
    }
    parallelFor(blocks.count(), 30.0 * blocks.total * head.sources, step.job, [&](int block) {
        const Span rows = blocks[block];
        Kept record;
        Head part = partOf(head, rows, head.sources);
        if (queries)
            part.queries.emplace(queries->middleRows(rows.first, rows.count));
        attend(part, step.forRows(rows.first, &record));
        for (auto& [id, numbers] : whole)
            numbers.middleRows(rows.first, rows.count) = *record.at(id).whole();
    });
    whole[step.place[Scale]] = step(Scale, Matrix::Ones(1, 1));

    Record record;
    for (auto& [id, numbers] : whole)
        record[id] = std::make_shared<const Matrix>(std::move(numbers));
    return record;
}

} // namespace lab
