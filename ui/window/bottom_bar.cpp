#include "ui/window/bottom_bar.h"

#include "core/base/limits.h"
#include "core/editing/cells.h"
#include "ui/window/mask_size_bar.h"

#include <QBoxLayout>
#include <QLineEdit>

namespace lab {
namespace {

constexpr int halfway = 100;

struct MaskChoice {
    const char* title;
    std::optional<Pattern> pattern;
    std::optional<NamedMask> named;
    bool excludesAll = false;

    std::optional<Edit> edit(const MatrixId& mask, int columns) const
    {
        if (named)
            return named->edit(mask, columns);
        return pattern || excludesAll ? std::optional(Edit{.at = mask, .pattern = pattern}) : std::nullopt;
    }
};

const auto maskChoices
    = std::to_array<MaskChoice>({{QT_TRANSLATE_NOOP("lab::BottomBar", "Default")},
                                 {QT_TRANSLATE_NOOP("lab::BottomBar", "Allow all"), Pattern::None},
                                 {QT_TRANSLATE_NOOP("lab::BottomBar", "Causal"), Pattern::Causal},
                                 {QT_TRANSLATE_NOOP("lab::BottomBar", "No self"), Pattern::NoSelf},
                                 {QT_TRANSLATE_NOOP("lab::BottomBar", "Window"), {}, NamedMask{NamedMask::Window, 1}},
                                 {QT_TRANSLATE_NOOP("lab::BottomBar", "Prefix"), {}, NamedMask{NamedMask::Prefix, 2}},
                                 {QT_TRANSLATE_NOOP("lab::BottomBar", "Padding"), {}, NamedMask{NamedMask::Padding, 1}},
                                 {QT_TRANSLATE_NOOP("lab::BottomBar", "Exclude all"), {}, {}, true}});

QPushButton* makeToggle(const QString& text, const QString& name, const QString& tip)
{
    QPushButton* button = makeButton(text, name);
    button->setCheckable(true);
    button->setToolTip(plainTip(tip));
    return button;
}

} // namespace

double BottomBar::scaleAt(int position)
{
    const double half = 1.0 * position / halfway;
    return roundDecimal(half <= 1 ? half : std::pow(10.0, half - 1), 2);
}

int BottomBar::positionOf(double scale)
{
    return qRound(halfway * std::clamp(scale <= 1 ? scale : 1 + std::log10(scale), 0.0, 2.0));
}

BottomBar::BottomBar(Workspace& workspace, QWidget* suggestions)
    : m_workspace(workspace)
    , m_suggestions(suggestions)
    , m_slider(new DragSlider(workspace.document, "scaleSlider", tr("Multiply scores")))
    , m_scale(makeNumberField(
          "scaleField", tr("Type the multiplier"),
          [this](QString text) { m_workspace.setCell({m_workspace.view->head[Stage::Scale]}, text.remove(u'×')); }))
    , m_divide(
          makeToggle("÷ √d", "divide", tr("Scale the dots: divide them by the square root of the head size (d_k).")))
    , m_mask(makeCombo("maskPattern", tr("Mask pattern")))
    , m_paper(
          makeToggle(tr("On paper"), "paper",
                     tr("Each step is rounded before the next, so a calculator gives the same digits. Switched off, "
                        "the numbers are the model’s own, and are rounded only for showing.")))
    , m_decimals(makeCombo("decimals", tr("Decimals")))
    , m_compare(makeToggle(tr("Compare with unedited"), "compare",
                           tr("Show what each changed number was without your edits.")))
{
    makeBar(this, "top");
    m_slider->setRange(0, 2 * halfway);
    m_slider->setSingleStep(halfway / 20);
    m_slider->setPageStep(halfway / 2);
    m_divide->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    for (const MaskChoice& choice : maskChoices)
        m_mask->addItem(tr(choice.title));
    m_mask->setPlaceholderText(tr("Custom"));
    for (int decimals = 0; decimals <= limits::decimals; ++decimals)
        m_decimals->addItem(QString::number(decimals));

    m_details = together({together({makeLabel(tr("Mask"), "label"), m_mask}), m_paper,
                          together({makeLabel(tr("Decimals"), "label"), m_decimals}), m_compare});
    m_details->layout()->setSpacing(16);

    auto* layout = new QHBoxLayout;
    layout->setSpacing(16);
    layout->addWidget(m_suggestions, 11);
    layout->addLayout(inRow({makeLabel(tr("Multiply scores"), "label"), m_slider, m_scale, m_divide}, 1), 4);
    layout->addWidget(m_details);
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(18, 8, 14, 8);
    lines->setSpacing(4);
    lines->addWidget(new MaskSizeBar(workspace));
    lines->addLayout(layout);

    const auto changeView = [&workspace](const std::function<void(View&)>& adjust) { workspace.view.change(adjust); };
    connect(&workspace.view, &ViewState::changed, this, &BottomBar::refresh);
    connect(&workspace.messages, &Messages::changed, this, &BottomBar::refresh);
    connect(m_slider, &QSlider::valueChanged, this, [&workspace](int position) {
        workspace.edit({{.at = workspace.view->head[Stage::Scale], .value = scaleAt(position)}});
    });
    connect(m_divide, &QPushButton::clicked, this, [&workspace](bool on) {
        workspace.document.changeSettings([on](Settings& settings) { settings.divide = on; });
    });
    connect(m_mask, &QComboBox::activated, this, &BottomBar::chooseMask);
    connect(m_paper, &QPushButton::clicked, this, [=](bool on) { changeView([on](View& view) { view.paper = on; }); });
    connect(m_decimals, &QComboBox::activated, this,
            [=](int index) { changeView([index](View& view) { view.decimals = index; }); });
    connect(m_compare, &QPushButton::clicked, this,
            [=](bool on) { changeView([on](View& view) { view.compare = on; }); });
}

void BottomBar::chooseMask(int index)
{
    const MatrixId mask = m_workspace.view.reached(m_workspace.view->head[Stage::Mask]);
    m_workspace.document.apply(tr("Choose a mask"), [&](const Plan& plan) {
        return withMask(plan, mask, maskChoices[index].edit(mask, plan.catalog.at(firstOf(mask)).cols.size));
    });
}

/// −1 for a mask that is none of the choices.
int BottomBar::maskChoice() const
{
    const std::vector<Edit> edits = m_workspace.document.plan().overlay.editsOn(m_workspace.view->head[Stage::Mask]);
    if (edits.size() != 1)
        return edits.empty() ? 0 : -1;
    const int columns = m_workspace.document.plan().catalog.at(m_workspace.view->head[Stage::Mask]).cols.size;
    const std::optional<NamedMask> named = NamedMask::of(edits.front(), columns);
    const auto found = std::ranges::find_if(maskChoices, [&](const MaskChoice& choice) {
        return named ? choice.named && choice.named->kind == named->kind
                     : choice.edit(edits.front().at, columns) == edits.front();
    });
    return found == maskChoices.end() ? -1 : static_cast<int>(found - maskChoices.begin());
}

void BottomBar::refresh()
{
    const Plan& plan = m_workspace.document.plan();
    const View& view = *m_workspace.view;
    const HiddenCells& hidden = m_workspace.results.hidden();
    const bool known = !hidden.hides(view.head[Stage::Scale]);
    const double scale = known ? scaleOf(plan, view.head) : 1;
    m_slider->follow(positionOf(scale));
    followNumber(m_scale, "× " + (known ? formatTyped(scale) : "?"));
    const bool suggests = m_workspace.view.page().showsArcs;
    m_suggestions->setVisible(suggests);
    m_details->setVisible(!suggests);
    m_divide->setVisible(!suggests && plan.catalog.has(view.head[Stage::Dots])
                         && plan.model->architecture.divideByRoot);
    m_divide->setChecked(plan.scene.settings.divide);
    m_mask->setCurrentIndex(hidden.hides(view.head[Stage::Mask]) ? -1 : maskChoice());
    m_paper->setChecked(view.paper);
    m_decimals->setCurrentIndex(arithmeticOf(plan.scene, view).decimals);
    m_compare->setChecked(view.compare);
}

} // namespace lab
