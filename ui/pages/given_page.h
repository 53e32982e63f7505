// The overview of given scores, or of given queries and keys.
#pragma once

#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/value_plot.h"

namespace lab {

class GivenPage : public PageWidget {
    Q_OBJECT

public:
    explicit GivenPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    Board* m_softmax;
    QWidget* m_bars;
    Card* m_shares;
    BoardCard m_mix;
    Mixture m_mixture;
    ValuePlot* m_plot;
    Card* m_plotCard;
};

} // namespace lab
