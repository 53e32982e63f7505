// The whole model as a map, the layer in view as boxes, and the numbers of the box that is open.
#pragma once

#include "ui/pages/block_nodes.h"
#include "ui/pages/page_widget.h"

class QPushButton;

namespace lab {

class BlockPage : public PageWidget {
    Q_OBJECT

public:
    explicit BlockPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void go(const BlockChart::Target& target);
    void followSelection(const Snapshot& snapshot);
    void presentSteps(const Box& box);
    void presentNumbers(const Snapshot& snapshot, const HeadId& head);

    FlowChart* m_map;
    Card* m_mapCard;
    FlowChart* m_layer;
    Card* m_layerCard;
    QPushButton* m_switch;
    BoardCard m_numbers;
    QWidget* m_steps;
    QList<QPushButton*> m_stepButtons;

    QList<BlockChart::Target> m_mapTargets;
    QList<BlockChart::Target> m_layerTargets;
    std::vector<MatrixId> m_stepTargets;
    MatrixId m_open;                ///< whose equation is shown
    std::optional<MatrixId> m_seen; ///< the selected matrix when `m_open` was chosen
};

} // namespace lab
