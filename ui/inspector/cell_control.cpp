#include "ui/inspector/cell_control.h"

#include "core/base/limits.h"
#include "ui/matrix/cell_menu.h"
#include "ui/theme/text.h"

#include <QHBoxLayout>
#include <QLineEdit>

namespace lab {
namespace {

constexpr int sliderSteps = 1000;

} // namespace

CellControl::CellControl(Workspace& workspace)
    : m_workspace(workspace)
    , m_slider(new DragSlider(workspace.document, "cellSlider", tr("The selected number")))
    , m_field(makeNumberField("cellField", tr("Type the selected number"),
                              [this](const QString& text) { m_workspace.setCell(m_cell, text); }))
    , m_toggle(makeButton({}, "maskToggle"))
{
    m_slider->setRange(0, sliderSteps);
    m_slider->setSingleStep(sliderSteps / 100);
    m_slider->setPageStep(sliderSteps / 10);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_slider, 1);
    layout->addWidget(m_field);
    layout->addWidget(m_toggle);

    connect(m_slider, &QSlider::valueChanged, this, &CellControl::slide);
    connect(m_toggle, &QPushButton::clicked, this, [this] { toggleMaskCell(m_workspace, m_cell); });
}

void CellControl::present(const Snapshot& snapshot, const Cell& cell)
{
    const std::optional<double> known = snapshot.value(cell);
    if (!known) {
        hide();
        return;
    }
    const Stage stage = cell.matrix.stage;
    const double value = *known;
    const Cell mask{cell.matrix.place[Stage::Mask], cell.row, cell.col};
    const bool excluded
        = (stage == Stage::Shares || stage == Stage::Exponentials || stage == Stage::Mask) && snapshot.value(mask) == 0;
    const bool toggles = excluded || stage == Stage::Mask;
    setVisible(stage != Stage::Totals);
    m_slider->setVisible(!toggles);
    m_field->setVisible(!toggles);
    m_toggle->setVisible(toggles);
    m_toggle->setText(excluded ? tr("Allow this cell") : tr("Exclude this cell"));

    // The slider keeps its range for as long as the same cell stays within it.
    if (std::exchange(m_cell, cell) != cell
        || (!m_workspace.document.isDragging() && (value < m_low || value > m_high))) {
        const double largest = std::max(snapshot.grid(cell.matrix).largest(), std::abs(value));
        m_high = stage == Stage::Shares ? 1 : std::min(niceStep(std::max(1.5 * largest, 1.0)), limits::magnitude);
        m_low = stage == Stage::Shares || stage == Stage::Exponentials || stage == Stage::Scale ? 0 : -m_high;
    }
    m_slider->follow(qRound(std::clamp((value - m_low) / (m_high - m_low), 0.0, 1.0) * sliderSteps));
    followNumber(m_field, formatNumber(value, {.decimals = std::max(snapshot.arithmetic().decimals, 3), .trim = true}));
}

void CellControl::slide(int position)
{
    const Stage stage = m_cell.matrix.stage;
    if (stage == Stage::Shares || stage == Stage::Exponentials) // neither ever reaches 0, nor a share 1
        position = std::clamp(position, 1, sliderSteps - 1);
    m_workspace.setCell(m_cell, roundDecimal(m_low + ((m_high - m_low) * position / sliderSteps), 3));
}

} // namespace lab
