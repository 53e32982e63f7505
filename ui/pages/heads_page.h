// All heads at a glance, a way to find the interesting ones, and the chosen head as a heatmap and as lines.
#pragma once

#include "ui/document/side_job.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/head_grid.h"

class QComboBox;
class QPushButton;

namespace lab {

class HeadsPage : public PageWidget {
    Q_OBJECT

public:
    explicit HeadsPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    std::optional<HeadTrait> trait() const;
    /// Starts a survey if the one at hand isn't of this snapshot, and returns whether it is.
    bool keepSurveyCurrent(const Snapshot& snapshot);
    void presentGrid(const Snapshot& snapshot, bool current);
    void presentHead(const Snapshot& snapshot, bool current);

    HeadGrid* m_grid;
    Card* m_all;
    QComboBox* m_find;
    QPushButton* m_hideFirst;
    BoardCard m_head;
    QComboBox* m_mean;
    QPushButton* m_off;
    Card* m_lines;

    SideJob* m_job;
    std::shared_ptr<const HeadSurvey> m_survey;
    std::pair<std::weak_ptr<const Record>, HeadSurvey::Options> m_asked;
    bool m_goToBest = false;
};

} // namespace lab
