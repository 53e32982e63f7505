#include "ui/window/head_picker.h"

#include <QBoxLayout>

namespace lab {
namespace {

QStringList numbered(const QString& pattern, int count)
{
    QStringList items;
    for (int index = 0; index < count; ++index)
        items << pattern.arg(index);
    return items;
}

} // namespace

HeadPicker::HeadPicker(ViewState& view)
    : m_view(view)
    , m_stack(makeCombo("stack", tr("Kind of attention")))
    , m_layer(makeCombo("layer", tr("Layer")))
    , m_head(makeCombo("head", tr("Head")))
    , m_reach(makeCombo("reach", tr("Edits apply to")))
{
    setLayout(inRow({m_stack, m_layer, m_head, m_reach}));
    layout()->setContentsMargins(0, 0, 0, 2);
    for (const QComboBox* combo : {m_stack, m_layer, m_head})
        connect(combo, &QComboBox::activated, this, &HeadPicker::pick);
    connect(m_reach, &QComboBox::activated, this, [&view](int index) { view.setReach(static_cast<Reach>(index)); });
    connect(&view, &ViewState::changed, this, &HeadPicker::refresh);
}

void HeadPicker::pick()
{
    const Stack stack = m_stacks[m_stack->currentIndex()];
    const int layers = m_view.plan().architecture().layersOf(stack);
    const HeadId head{stack, std::min(m_layer->currentIndex(), layers - 1), m_head->currentIndex()};
    if (m_view.page().showsArcs && sender() != m_stack) { // a mean over them all wouldn't show the choice
        const Reach picked = sender() == m_head ? Reach::Head : Reach::Layer;
        m_view.change([picked](View& view) { view.arcs = std::min(view.arcs, picked); });
    }
    m_view.showHead(head);
}

void HeadPicker::refresh()
{
    const Architecture& model = m_view.plan().architecture();
    const HeadId head = m_view->head;
    const int layers = model.layersOf(head.stack);

    m_stacks.clear();
    QStringList names;
    for (const auto& [stack, name] : {std::pair{Stack::Main, model.hasDecoder ? tr("Encoder") : tr("Self")},
                                      {Stack::Decoder, tr("Decoder")},
                                      {Stack::Cross, tr("Cross")}}) {
        if (model.layersOf(stack) > 0) {
            m_stacks << stack;
            names << name;
        }
    }
    const QStringList reaches = layers > 1
        ? QStringList{tr("Edit this head"), tr("Edit this layer"), tr("Edit all layers")}
        : model.heads > 1 ? QStringList{tr("Edit this head"), tr("Edit all heads")}
                          : QStringList();
    setItems(m_stack, names, static_cast<int>(m_stacks.indexOf(head.stack)));
    setItems(m_layer, numbered(tr("Layer %1"), layers), head.layer);
    setItems(m_head, numbered(tr("Head %1"), model.heads), head.head);
    setItems(m_reach, reaches, std::min(static_cast<int>(m_view.reach()), static_cast<int>(reaches.size()) - 1));
    for (QComboBox* combo : {m_stack, m_layer, m_head, m_reach})
        combo->setVisible(combo->count() > 1 && (combo != m_reach || !m_view.page().showsArcs));
}

} // namespace lab
