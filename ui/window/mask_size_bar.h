// The size of a window, a prefix or padding, and how many scores it saves. It shows while the head has such a mask.
#pragma once

#include "core/analysis/named_masks.h"
#include "ui/document/workspace.h"

#include <QWidget>

class QLabel;

namespace lab {

class DragSlider;

class MaskSizeBar : public QWidget {
    Q_OBJECT

public:
    explicit MaskSizeBar(Workspace& workspace);

private:
    void refresh();
    void change(int NamedMask::* part, int value);
    QString saving();

    Workspace& m_workspace;
    QLabel* m_sizeText;
    DragSlider* m_size;
    QLabel* m_keepText;
    DragSlider* m_keep;
    QLabel* m_saving;
    Grid m_counted;
    ScoreCount m_count;
};

} // namespace lab
