#include "ui/document/probabilities.h"

namespace lab {

Probabilities::Probabilities(const Sheet& sheet, const Sampling& sampling, const Probabilities& last, const Job& job)
    : m_plan(sheet.trace().sharedPlan())
    , m_arithmetic(sheet.arithmetic())
{
    const MatrixId id = HeadId{}[Stage::Logits];
    m_part = m_plan->catalog.has(id) ? sheet.trace().partOf(id) : nullptr;
    if (!m_part)
        return;
    const bool same = m_part == last.m_part && m_arithmetic == last.m_arithmetic;
    m_logits = same ? last.m_logits : sheet.grid(id, job);
    if (rows() > 0)
        m_first = same && sampling == last.m_first.sampling ? last.m_first : workOut(0, sampling);
}

bool Probabilities::isAbout(const Plan& plan) const
{
    return m_plan && m_plan->model == plan.model && m_plan->scene.hasTextOf(plan.scene);
}

std::shared_ptr<const Distribution> Probabilities::of(int row, const Sampling& sampling) const
{
    const auto fits = [&](const Worked& worked) { return worked.row == row && worked.sampling == sampling; };
    if (fits(m_first))
        return m_first.distribution;
    if (!fits(m_other))
        m_other = workOut(row, sampling);
    return m_other.distribution;
}

Probabilities::Worked Probabilities::workOut(int row, const Sampling& sampling) const
{
    const Prediction kind = m_plan->architecture().prediction;
    return {row, sampling, std::make_shared<const Distribution>(m_logits.row(row).roughTable(), sampling, kind)};
}

} // namespace lab
