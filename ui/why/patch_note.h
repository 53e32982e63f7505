// Under the Why page's cards: the arithmetic of the chosen word or patch, and what can be done with it.
#pragma once

#include "core/analysis/why.h"
#include "ui/document/workspace.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace lab {

/// A cell of one of the three tables of a Why.
struct WhyCell {
    Table Why::* table = &Why::words;
    int row = 0;
    int col = 0;

    bool isIn(const Why& why) const { return row < (why.*table).rows() && col < (why.*table).cols(); }
    /// NaN if it isn't there, or not yet measured.
    double in(const Why& why) const;
    /// "Layer 8, head 10 brings back 31 %"
    QString inWords(const Why& why) const;
    bool operator==(const WhyCell&) const = default;

    Q_DECLARE_TR_FUNCTIONS(lab::WhyCell)
};

class PatchNote : public QFrame {
    Q_OBJECT

public:
    explicit PatchNote(Workspace& workspace);

    /// `spread` is null but for a mean of pairs. Only a cell of the scene as it is now can be applied.
    void present(const Why* why, const Why* spread, std::optional<WhyCell> cell);

private:
    void apply();
    void openHead();

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_arithmetic;
    QPushButton* m_apply;
    QPushButton* m_open;
    PlanPtr m_plan;
    Contrast m_contrast;
    WhyCell m_cell;
};

} // namespace lab
