// Chooses the head in view, and which heads an edit applies to. It shows only the choices that the model has.
#pragma once

#include "ui/document/view_state.h"
#include "ui/widgets/controls.h"

namespace lab {

class HeadPicker : public QWidget {
    Q_OBJECT

public:
    explicit HeadPicker(ViewState& view);

private:
    void refresh();
    void pick();

    ViewState& m_view;
    QList<Stack> m_stacks;
    QComboBox* m_stack;
    QComboBox* m_layer;
    QComboBox* m_head;
    QComboBox* m_reach;
};

} // namespace lab
