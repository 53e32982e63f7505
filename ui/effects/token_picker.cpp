#include "ui/effects/token_picker.h"

#include "core/explanation/words.h"
#include "ui/prediction/predicted_row.h"
#include "ui/widgets/controls.h"

namespace lab {
namespace {

std::optional<EffectTarget> selectedLogit(const View& view)
{
    if (!view.selection || view.selection->matrix.stage != Stage::Logits)
        return std::nullopt;
    return EffectTarget{view.selection->col, view.selection->row};
}

} // namespace

TokenPicker::TokenPicker(ViewState& view, const Results& results)
    : m_view(view)
    , m_results(results)
    , m_combo(makeCombo("effectToken", tr("The token to watch")))
{
    m_combo->setToolTip(plainTip(tr("The token whose probability is watched. The top token is that of the unedited "
                                    "scene. A click in the prediction picks a token too.")));
    connect(m_combo, &QComboBox::activated, this, &TokenPicker::pick);
}

void TokenPicker::pick(int index)
{
    const Cell logit{{Stage::Logits}, m_row, m_listed.value(index)};
    if (!m_view.plan().has(logit))
        return;
    m_picked.reset();
    if (index > 0)
        m_view.select(logit);
    else if (selectedLogit(*m_view))
        m_view.select(m_results.largestShareIn(m_view.focus().reader));
    else
        Q_EMIT picked();
}

std::optional<EffectTarget> TokenPicker::follow(const Snapshot& snapshot)
{
    constexpr int mostListed = 10;
    const Plan& plan = snapshot.plan();
    const int row = logitsRowInView(snapshot);
    if (const std::optional<EffectTarget> selected = selectedLogit(snapshot.view)) {
        m_picked = selected;
        m_pickedIn = snapshot.sharedPlan();
    } else if (m_picked
               && std::tie(row, plan.model, plan.first, plan.second)
                   != std::tie(m_picked->row, m_pickedIn->model, m_pickedIn->first, m_pickedIn->second)) {
        m_picked.reset();
    }

    const MatrixId id{Stage::Logits};
    const Grid logits = snapshot.hasUnedited() ? snapshot.before(id) : snapshot.grid(id);
    if (row >= logits.rows())
        return std::nullopt;
    if (logits != m_logits || row != m_row) {
        m_logits = logits;
        m_row = row;
        m_likeliest.clear();
        for (const Candidate& candidate : Distribution(logits.row(row).roughTable(), {}).top(mostListed))
            m_likeliest << candidate.id;
    }

    const int token = m_picked ? m_picked->token : m_likeliest.first();
    m_listed = m_likeliest;
    if (!m_listed.contains(token))
        m_listed << token;
    const auto [top, other] = plan.architecture().classifies() ? std::pair{tr("Top label: %1"), tr("Label: %1")}
                                                               : std::pair{tr("Top token: %1"), tr("Token: %1")};
    QStringList items;
    for (const int listed : m_listed)
        items << (items.isEmpty() ? top : other).arg(labelOf(plan.model->outcomeText(listed)));
    setItems(m_combo, items, static_cast<int>(m_listed.indexOf(token)));
    return EffectTarget{token, row};
}

} // namespace lab
