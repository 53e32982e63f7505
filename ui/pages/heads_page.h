// All heads at a glance, ways to find the ones that matter, and the chosen head as a heatmap and as lines.
#pragma once

#include "ui/document/side_job.h"
#include "ui/effects/effects_panel.h"
#include "ui/pages/asked.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/head_grid.h"

class QComboBox;
class QPushButton;

namespace lab {

class HeadsPage : public PageWidget {
    Q_OBJECT

public:
    explicit HeadsPage(Document& document);

    /// While effects are shown, a click in the prediction picks their token, and so stays on this page.
    bool shows(const MatrixId& id) const override;

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    std::optional<HeadTrait> trait() const;
    /// Starts a survey if the one at hand isn't of this snapshot, and returns whether it is.
    bool keepSurveyCurrent(const Snapshot& snapshot);
    void presentGrid(const Snapshot& snapshot, bool current);
    void presentHead(const Snapshot& snapshot, bool current);
    /// Shows the controls of one mode or the other, and returns whether it is that of effects.
    bool chooseMode(const Snapshot& snapshot);
    void presentEffects(const Snapshot& snapshot);
    void placeCards(const Snapshot& snapshot, const QRect& area, bool effects);

    HeadGrid* m_grid;
    EffectsPanel* m_effects;
    Card* m_all;
    QPushButton* m_showEffects;
    QComboBox* m_find;
    QPushButton* m_hideFirst;
    BoardCard m_head;
    QComboBox* m_mean;
    QPushButton* m_off;
    Card* m_lines;
    Card* m_cells;

    SideJob* m_job;
    std::shared_ptr<const HeadSurvey> m_survey;
    Asked<HeadSurvey::Options> m_asked;
    bool m_goToBest = false;
};

} // namespace lab
