#include "core/engine/steps.h"

#include "core/base/error.h"
#include "core/engine/row_work.h"

#include <mutex>

namespace lab {
namespace {

/// Of a layer, a trace holds only what its heads and the next layer read. `attend` records nothing unless it is asked
/// to, since the tokens × tokens matrices of GPT-2 at 1,024 tokens would take over 1 GB.
bool isLean(Stage stage)
{
    using enum Stage;
    return infoOf(stage).scope != Scope::Layer || stage == AttentionInput || stage == Concat || stage == Result;
}

} // namespace

Steps Steps::at(HeadId other) const
{
    Steps steps = *this;
    steps.place = other;
    return steps;
}

Steps Steps::inVariant(int variant) const
{
    Steps steps(plan, weights.parameters(), job, {m_variants[variant]}, m_keep, m_firstRow);
    steps.place = place;
    return steps;
}

Steps Steps::alone() const
{
    Steps steps = *this;
    steps.m_alone = true;
    return steps;
}

Matrix Steps::neededRows(Matrix x) const
{
    if (m_firstNeededRow == 0)
        return x;
    const Index each = x.rows() / variants();
    const Index count = each - (m_firstNeededRow - m_firstRow);
    Matrix rows(count * variants(), x.cols());
    for (int variant = 0; variant < variants(); ++variant)
        rows.middleRows(variant * count, count) = x.middleRows(((variant + 1) * each) - count, count);
    return rows;
}

Steps Steps::forNeededRows() const
{
    Steps steps = *this;
    if (m_firstNeededRow == 0)
        return steps;
    steps.m_firstRow = m_firstNeededRow;
    for (Variant& variant : steps.m_variants)
        variant.earlier = nullptr;
    return steps;
}

Steps Steps::forRows(int firstRow, Kept* detail) const
{
    Steps steps = *this;
    steps.m_firstRow = firstRow;
    steps.m_variants = {{&overlay(), detail}};
    steps.m_keep = detail ? Keep::Detail : Keep::Nothing;
    return steps;
}

void Steps::keep(const MatrixId& id, const Variant& variant, const MatrixRef& rows) const
{
    KeptRows all = variant.earlier && m_firstRow > 0 ? KeptRows(variant.earlier->at(id), m_firstRow, rows, job)
                                                     : KeptRows(rows, job);
    static std::mutex mutex; // a layer's heads keep their matrices at the same time
    const std::scoped_lock lock(mutex);
    (*variant.record)[id] = std::move(all);
}

Matrix Steps::operator()(Stage stage, Matrix numbers) const
{
    if (m_keep == Keep::NothingEditingOnlyWeights)
        return numbers;
    const MatrixId id = model.canonical(place[stage]);
    const Index count = numbers.rows() / variants();
    const auto rowsOf = [&](int variant) { return numbers.middleRows(variant * count, count); };
    for (int variant = 0; variant < variants(); ++variant)
        m_variants[variant].overlay->apply<float>(id, rowsOf(variant), stage == Stage::Scale ? 0 : m_firstRow);
    if (stage != Stage::Mask && stage != Stage::Shares && !isFinite(numbers))
        throw Error(tr("%1 overflows: a number in it is larger than float32 can hold (about 3 × 10^38). "
                       "Make the numbers that lead to it smaller.")
                        .arg(inQuotes(shortName(id))));
    if (m_keep == Keep::Detail || (m_keep == Keep::Lean && isLean(stage)))
        parallelFor(variants(), 8.0 * variants() * static_cast<double>(count * numbers.cols()), job,
                    [&](int variant) { keep(id, m_variants[variant], rowsOf(variant)); });
    return numbers;
}

const KeptRows* Steps::kept(Stage stage) const
{
    const Kept& record = *m_variants.front().record;
    const auto found = record.find(model.canonical(place[stage]));
    return found == record.end() ? nullptr : &found->second;
}

Matrix Steps::biasOf(Stage stage) const
{
    return !has(stage) ? Matrix() : m_alone ? weights.whole(place[stage]) : weights.ofAllHeads(place[stage]);
}

Matrix Steps::linear(const Matrix& x, Stage weight, Stage bias) const
{
    if (m_alone)
        return Packed(weights.whole(place[weight])).multiply(x, job, biasOf(bias));
    return weights.multiply(x, place[weight], job, biasOf(bias));
}

Matrix Steps::matchRows(const Matrix& x, Stage table, Stage bias) const
{
    return weights.multiplyRows(x, place[table], job, biasOf(bias));
}

Matrix Steps::norm(Matrix x, Stage gain, std::optional<Stage> shift) const
{
    const Matrix added = shift && has(*shift) ? weights.whole(place[*shift]) : Matrix::Zero(1, x.cols());
    return lab::norm(std::move(x), weights.whole(place[gain]), added, model, job);
}

Matrix Steps::activate(Matrix x, Stage stage) const
{
    return lab::activate(std::move(x), model.activationFor(stage), job);
}

} // namespace lab
