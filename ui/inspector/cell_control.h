// The inspector's controls for the selected cell: a slider and a field, or for a mask cell a button.
#pragma once

#include "ui/document/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag_slider.h"

namespace lab {

class CellControl : public QWidget {
    Q_OBJECT

public:
    explicit CellControl(Workspace& workspace);

    void present(const Snapshot& snapshot, const Cell& cell);

private:
    void slide(int position);

    Workspace& m_workspace;
    Cell m_cell;
    double m_low = 0;
    double m_high = 1;
    DragSlider* m_slider;
    QLineEdit* m_field;
    QPushButton* m_toggle;
};

} // namespace lab
