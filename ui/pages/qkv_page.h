// The three products that make queries, keys and values, with their shapes, and Kᵀ.
#pragma once

#include "ui/pages/page_widget.h"
#include "ui/plots/match_plot.h"

namespace lab {

class QkvPage : public PageWidget {
    Q_OBJECT

public:
    explicit QkvPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    void presentProducts(const Snapshot& snapshot);
    void presentGiven(const Snapshot& snapshot);

    BoardCard m_input;
    BoardCard m_products;
    BoardCard m_turned;
    MatchPlot* m_match;
    Card* m_matchCard;
};

} // namespace lab
