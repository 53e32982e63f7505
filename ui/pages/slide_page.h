// One stage of the computation in large type: what goes in, and what comes out.
#pragma once

#include "ui/pages/page_widget.h"
#include "ui/pages/parts.h"
#include "ui/plots/bar_list.h"
#include "ui/plots/row_play.h"
#include "ui/plots/token_chips.h"

namespace lab {

class SlidePage : public PageWidget {
    Q_OBJECT

public:
    explicit SlidePage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void presentStage(const Snapshot& snapshot, Stage stage);

    QLabel* m_title;
    QLabel* m_meaning;
    TokenChips* m_chips;
    Board* m_board;
    Mixture m_mixture;
    BarList* m_top;
    RowPlay* m_play;
    Card* m_card = nullptr;
};

} // namespace lab
