#include "ui/why/patch_note.h"

#include "core/analysis/effects_report.h"
#include "core/base/text.h"
#include "core/explanation/formulas.h"
#include "core/explanation/words.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>

namespace lab {
namespace {

QString wholePercent(double part)
{
    return formatNumber(100 * part, {.decimals = 0}) + "\u00a0%";
}

QString arithmeticOfCell(const Why& why, const WhyCell& cell)
{
    const auto number = [](double value) { return formatNumber(value, {.decimals = 2}); };
    const auto minus = [&](double from, double value) { return number(from) + " − " + guarded({number(value)}).text; };
    const double change = cell.in(why);
    if (cell.table == &Why::words)
        return minus(why.difference + change, why.difference) + " ≈ " + number(change);
    const double compared = why.compared.value_or(0);
    return QString("(%1) ÷ (%2) ≈ %3")
        .arg(minus(compared + change, compared), minus(why.difference, compared), number(change / why.gap()));
}

} // namespace

double WhyCell::in(const Why& why) const
{
    return isIn(why) ? (why.*table)(row, col) : std::numeric_limits<double>::quiet_NaN();
}

QString WhyCell::inWords(const Why& why) const
{
    const Plan& plan = *why.plan;
    const Axis tokens{Axis::First, static_cast<int>(plan.first.size())};
    if (std::isnan(in(why)))
        return tr("Not measured yet");
    if (table == &Why::words)
        return tr("Without %1 the difference is %2")
            .arg(nameAt(plan, tokens, col), effectText(why.difference + in(why), 2));
    QString place = table == &Why::heads ? placeName(plan, patchOfHead(plan, row, col).at)
                                         : tr("%1 at layer %2").arg(nameAt(plan, tokens, col), num(row));
    return tr("%1 brings back %2").arg(place.replace(0, 1, place.left(1).toUpper()), wholePercent(in(why) / why.gap()));
}

PatchNote::PatchNote(Workspace& workspace)
    : m_workspace(workspace)
    , m_title(makeLabel({}, "heading"))
    , m_arithmetic(makeLabel({}))
    , m_apply(makeButton(tr("Apply as an edit"), "apply"))
    , m_open(makeButton(tr("Open head"), "openHead"))
{
    setObjectName("panel");
    m_title->setObjectName("patchTitle");
    m_arithmetic->setObjectName("patchArithmetic");
    m_arithmetic->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_arithmetic->setIndent(8);
    setLayout(inRow({m_title, m_arithmetic, m_apply, m_open}, 1));
    layout()->setContentsMargins(14, 4, 8, 4);
    connect(m_apply, &QPushButton::clicked, this, &PatchNote::apply);
    connect(m_open, &QPushButton::clicked, this, &PatchNote::openHead);
}

void PatchNote::present(const Why* why, const Why* spread, std::optional<WhyCell> cell)
{
    const bool measured = why && cell && !std::isnan(cell->in(*why));
    m_apply->setVisible(!spread);
    m_apply->setEnabled(measured && why->plan == m_workspace.document.sharedPlan());
    m_open->setVisible(measured && cell->table == &Why::heads);
    m_title->setText(measured ? cell->inWords(*why) : QString());
    m_arithmetic->clear();
    if (!measured)
        return;
    m_plan = why->plan;
    m_contrast = why->contrast;
    m_cell = *cell;
    QString text = arithmeticOfCell(*why, *cell);
    if (spread)
        text += " · "
            + tr("standard deviation over the pairs: %1")
                  .arg(formatNumber(cell->in(*spread) / (cell->table == &Why::words ? 1 : std::abs(why->gap())),
                                    {.decimals = 2}));
    m_arithmetic->setText(text);
}

void PatchNote::apply()
{
    const Snapshot* snapshot = m_workspace.results.snapshot();
    if (!m_workspace.results.isCurrent() || snapshot->sharedPlan() != m_plan)
        return;
    if (m_cell.table == &Why::words) {
        m_workspace.document.apply(tr("Let no head read a word"),
                                   [&](const Plan& plan) { return withEdits(plan, withoutReading(plan, m_cell.col)); });
        return;
    }
    m_workspace.document.apply(tr("Apply a patch"), [&](const Plan& plan) {
        const auto patchAt = m_cell.table == &Why::heads ? patchOfHead : patchOfToken;
        Change change = withPatch(snapshot->wholeTrace(), m_contrast, patchAt(plan, m_cell.row, m_cell.col));
        change.notices << tr(
            "The two texts have changed places, so that the patch goes into the one on top. Undo goes back.");
        return change;
    });
}

void PatchNote::openHead()
{
    const HeadId head = patchOfHead(*m_plan, m_cell.row, m_cell.col).at.place;
    if (ViewState& view = m_workspace.view; view.showHeadIfAny(head))
        view.showPage(homeOf(view.pages(), view.plan(), Stage::Shares).name);
}

} // namespace lab
