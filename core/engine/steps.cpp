#include "core/engine/steps.h"

#include "core/base/error.h"
#include "core/engine/row_work.h"

#include <mutex>

namespace lab {
namespace {

/// Keeping every tokens × tokens matrix of GPT-2 at 1,024 tokens would take over 1 GB.
bool isLean(Stage stage)
{
    using enum Stage;
    return infoOf(stage).scope <= Scope::Text || stage == AttentionInput || (stage >= Q && stage <= KRotated)
        || stage == Concat || stage == Result;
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

Steps Steps::unrecordedFrom(int firstRow) const
{
    Steps steps = *this;
    steps.m_firstRow = firstRow;
    steps.m_keep = Keep::Nothing;
    return steps;
}

Steps Steps::forRows(int firstRow, Record* detail) const
{
    Steps steps = *this;
    steps.m_firstRow = firstRow;
    steps.m_variants = {{&overlay(), detail}};
    steps.m_keep = detail ? Keep::Detail : Keep::Nothing;
    return steps;
}

void Steps::keep(const MatrixId& id, const Variant& variant, const MatrixRef& rows) const
{
    const Index before = variant.earlier ? m_firstRow : 0;
    auto whole = std::make_shared<Matrix>(before + rows.rows(), rows.cols());
    const Blocks blocks{static_cast<int>(whole->rows()), 32};
    const Matrix* earlier = before > 0 ? variant.earlier->at(id).get() : nullptr;
    parallelFor(blocks.count(), 8.0 * static_cast<double>(whole->size()), job, [&](int block) {
        for (int row = blocks[block].first; row < blocks[block].end(); ++row)
            std::copy_n(row < before ? earlier->row(row).data() : rows.row(row - before).data(), rows.cols(),
                        whole->row(row).data());
    });
    static std::mutex mutex; // a layer's heads keep their matrices at the same time
    const std::scoped_lock lock(mutex);
    (*variant.record)[id] = std::move(whole);
}

Matrix Steps::operator()(Stage stage, Matrix numbers) const
{
    if (m_keep == Keep::Aside)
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
        parallelFor(variants(), 8.0 * variants() * static_cast<double>((m_firstRow + count) * numbers.cols()), job,
                    [&](int variant) { keep(id, m_variants[variant], rowsOf(variant)); });
    return numbers;
}

Matrix Steps::linear(const Matrix& x, Stage weight, Stage bias) const
{
    return weights.multiply(x, place[weight], job, weightsOr(bias, {}));
}

Matrix Steps::weightsOr(Stage stage, Matrix absent) const
{
    return has(stage) ? weights.whole(place[stage]) : std::move(absent);
}

Matrix Steps::norm(Matrix x, Stage gain, Stage shift) const
{
    return lab::norm(std::move(x), weights.whole(place[gain]), weightsOr(shift, Matrix::Zero(1, model.width)), model,
                     job);
}

Matrix Steps::activate(Matrix x) const
{
    return lab::activate(std::move(x), model.activation, job);
}

Matrix Steps::plusBias(Matrix x, Stage bias) const
{
    if (has(bias))
        x.rowwise() += weights.whole(place[bias]).row(0);
    return x;
}

} // namespace lab
