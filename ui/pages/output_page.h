// Each value times its share, their sum, and the output among the values.
#pragma once

#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/value_plot.h"

namespace lab {

class OutputPage : public PageWidget {
    Q_OBJECT

public:
    explicit OutputPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;

private:
    BoardCard m_mix;
    Mixture m_mixture;
    BoardCard m_all;
    ValuePlot* m_plot;
    Card* m_plotCard;
};

} // namespace lab
