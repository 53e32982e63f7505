#include "ui/window/mask_size_bar.h"

#include "core/analysis/kv_cache.h"
#include "core/base/text.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag_slider.h"

#include <QBoxLayout>

namespace lab {
namespace {

int columnsInView(const Plan& plan, const View& view)
{
    return plan.catalog.at(view.head[Stage::Mask]).cols.size;
}

/// The place in the scene's edits of the last one on the mask in view that has a name and a size.
std::optional<std::pair<int, NamedMask>> namedMaskInView(const Plan& plan, const View& view)
{
    const QList<Edit>& edits = plan.scene.edits;
    for (int index = static_cast<int>(edits.size()) - 1; index >= 0; --index) {
        const std::optional<NamedMask> mask = NamedMask::of(edits[index], columnsInView(plan, view));
        if (mask && edits[index].at.covers(view.head[Stage::Mask]))
            return std::pair(index, *mask);
    }
    return std::nullopt;
}

} // namespace

MaskSizeBar::MaskSizeBar(Workspace& workspace)
    : m_workspace(workspace)
    , m_sizeText(makeLabel({}, "label"))
    , m_size(new DragSlider(workspace.document, "maskSize", tr("The size of the mask")))
    , m_keepText(makeLabel({}, "label"))
    , m_keep(new DragSlider(workspace.document, "maskKeep", tr("The first tokens that the window keeps")))
    , m_saving(makeLabel({}))
{
    m_saving->setObjectName("maskSaving");
    m_saving->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_saving->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QBoxLayout* row = inRow({m_sizeText, m_size, m_keepText, m_keep, m_saving});
    row->setStretchFactor(m_size, 3);
    row->setStretchFactor(m_keep, 1);
    row->setStretchFactor(m_saving, 4);
    row->insertSpacing(2, 12);
    row->setContentsMargins({});
    setLayout(row);
    hide();

    connect(&workspace.view, &ViewState::changed, this, &MaskSizeBar::refresh);
    connect(&workspace.results, &Results::changed, this, &MaskSizeBar::refresh);
    connect(m_size, &QSlider::valueChanged, this, [this](int size) { change(&NamedMask::size, size); });
    connect(m_keep, &QSlider::valueChanged, this, [this](int keep) { change(&NamedMask::keep, keep); });
}

/// The edit stays where it is in the list, and on the heads that it was for.
void MaskSizeBar::change(int NamedMask::* part, int value)
{
    m_workspace.document.apply(tr("Resize the mask"), [&](const Plan& plan) {
        Scene scene = plan.scene;
        if (auto found = namedMaskInView(plan, *m_workspace.view)) {
            auto& [index, mask] = *found;
            mask.*part = value;
            scene.edits[index] = mask.edit(scene.edits[index].at, columnsInView(plan, *m_workspace.view));
        }
        return withScene(plan, scene);
    });
}

QString MaskSizeBar::saving()
{
    const Snapshot* snapshot = m_workspace.results.snapshot();
    const Grid mask = snapshot ? snapshot->grid((*snapshot)[Stage::Mask]) : Grid();
    if (mask.isNull())
        return {};
    if (std::exchange(m_counted, mask) != mask)
        m_count = ScoreCount::of(snapshot->plan().architecture(), snapshot->view.head, mask);
    return (m_count.now > m_count.own ? tr("Saves no score: it needs %1 more than the model’s own %2, in each head")
                                      : tr("Saves %1 of the model’s own %2 scores, in each head"))
        .arg(groupedText(std::abs(m_count.own - m_count.now)), groupedText(m_count.own));
}

void MaskSizeBar::refresh()
{
    constexpr int mostKept = 4;
    const Plan& plan = m_workspace.view.plan();
    const View& view = *m_workspace.view;
    const auto found = namedMaskInView(plan, view);
    setVisible(found && !m_workspace.view.page().showsArcs
               && !m_workspace.results.hidden().hides(view.head[Stage::Mask]));
    if (!found || isHidden())
        return;
    const NamedMask& mask = found->second;
    const bool window = mask.kind == NamedMask::Window;
    const int columns = columnsInView(plan, view);
    const auto sizeText = [&](int size) {
        return window                        ? tr("Window: up to %1 away").arg(size)
            : mask.kind == NamedMask::Prefix ? tr("Prefix: the first %1").arg(size)
                                             : tr("Padding: the last %1").arg(size);
    };
    m_size->follow(window ? 0 : 1, columns - 1, mask.size);
    m_keep->follow(0, std::min(mostKept, columns), mask.keep);
    m_sizeText->setText(sizeText(mask.size));
    m_sizeText->setMinimumWidth(m_sizeText->fontMetrics().horizontalAdvance(sizeText(m_size->maximum())));
    m_keepText->setText(tr("and the first %1").arg(mask.keep));
    m_keepText->setVisible(window);
    m_keep->setVisible(window);
    m_saving->setText(saving());
}

} // namespace lab
