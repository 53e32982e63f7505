// The bar under the page: the scale, ÷ √d, mask patterns, the arithmetic, and the comparison with the unedited scene.
#pragma once

#include "ui/document/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/drag_slider.h"

namespace lab {

class BottomBar : public QWidget {
    Q_OBJECT

public:
    /// On a page that suggests sentences, `suggestions` takes the place of all but the multiplier.
    BottomBar(Workspace& workspace, QWidget* suggestions);

    /// The slider runs evenly from 0 to 1 in its left half, and by equal factors from 1 to 10 in its right.
    static double scaleAt(int position);
    static int positionOf(double scale);

private:
    void refresh();
    void chooseMask(int index);
    int maskChoice() const;

    Workspace& m_workspace;
    QWidget* m_suggestions;
    QWidget* m_details = nullptr;
    DragSlider* m_slider;
    QLineEdit* m_scale;
    QPushButton* m_divide;
    QComboBox* m_mask;
    QPushButton* m_paper;
    QComboBox* m_decimals;
    QPushButton* m_compare;
};

} // namespace lab
