// "Effect on prediction": measures the heads and the selected row's cells, says what the figures mean, and ranks them.
#pragma once

#include "ui/document/workspace.h"
#include "ui/effects/effect_legend.h"
#include "ui/effects/effect_run.h"
#include "ui/effects/token_picker.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/head_grid.h"

class QLabel;
class QPushButton;

namespace lab {

class EffectsPanel : public QWidget {
    Q_OBJECT

public:
    explicit EffectsPanel(Workspace& workspace);

    /// These three are for the page to place, and so to own.
    QComboBox* tokenCombo() const { return m_picker.combo(); }
    QPushButton* stopButton() const { return m_stop; }
    BarList* cellList() const { return m_cellList; }

    /// Starts whatever is out of date. `trace` is that of the snapshot.
    void follow(const Snapshot& snapshot, const Trace& trace);
    /// Fills the lists, once they have their sizes.
    void present(const Snapshot& snapshot);

    QString title() const;
    /// How far the heads, or the cells, have got.
    QString headsHint() const;
    QString cellsHint() const;
    HeadGrid::Colouring colouring(const Snapshot& snapshot) const;

Q_SIGNALS:
    void advanced();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    void stopOrStart();
    QString meaning(const Snapshot& snapshot) const;
    void presentHeads(const Snapshot& snapshot);
    void presentCells(const Snapshot& snapshot);

    Workspace& m_workspace;
    TokenPicker m_picker;
    QPushButton* m_stop;
    QLabel* m_meaning;
    EffectLegend* m_legend;
    BarList* m_headList;
    BarList* m_cellList;
    EffectRun m_heads;
    EffectRun m_cells;

    QString m_token;        ///< in quotation marks
    bool m_current = false; ///< whether the runs are about the scene as it is now
    QList<HeadId> m_listedHeads;
    QList<Cell> m_listedCells;
};

} // namespace lab
