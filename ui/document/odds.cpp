#include "ui/document/odds.h"

namespace lab {

Odds::Odds(const Sheet& sheet, const Sampling& sampling, const Odds& last, const Job& job)
    : m_plan(sheet.trace().sharedPlan())
    , m_arithmetic(sheet.arithmetic())
    , m_sampling(sampling)
{
    const MatrixId id = HeadId{}[Stage::Logits];
    m_part = m_plan->catalog.has(id) ? sheet.trace().partOf(id) : nullptr;
    if (!m_part)
        return;
    const bool same = m_part == last.m_part && m_arithmetic == last.m_arithmetic;
    m_logits = same ? last.m_logits : sheet.grid(id, job);
    if (rows() > 0)
        m_first = (same ? last : *this).of(0, sampling);
}

bool Odds::isAbout(const Plan& plan) const
{
    return m_plan && m_plan->model == plan.model && m_plan->scene.text == plan.scene.text
        && m_plan->scene.secondText == plan.scene.secondText && m_plan->scene.generated == plan.scene.generated;
}

std::shared_ptr<const Distribution> Odds::of(int row, const Sampling& sampling) const
{
    if (m_first && row == 0 && sampling == m_sampling)
        return m_first;
    return std::make_shared<const Distribution>(m_logits.row(row).roughTable(), sampling);
}

} // namespace lab
