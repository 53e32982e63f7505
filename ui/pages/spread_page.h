// Why scores are divided by √d: their spread as d grows, and what it does to softmax. It uses no number of the scene.
#pragma once

#include "ui/document/side_job.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/spread_plots.h"

#include <array>

class QSlider;

namespace lab {

class SpreadPage : public PageWidget {
    Q_OBJECT

public:
    explicit SpreadPage(Document& document);

protected:
    QString purpose(const Snapshot& snapshot) const override;
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void measure();

    QSlider* m_size;
    QLabel* m_method;
    Card* m_sizeCard;
    SpreadCurves* m_curves;
    Card* m_curvesCard;
    std::array<ShareColumns*, 2> m_rows; ///< without ÷ √d, and with it
    std::array<Card*, 2> m_rowCards;
    SideJob* m_job;
    int m_seed = 0;
    std::shared_ptr<const Spread> m_spread;
};

} // namespace lab
