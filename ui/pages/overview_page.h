// The whole way from tokens to output on one screen.
#pragma once

#include "ui/pages/page_widget.h"
#include "ui/plots/token_chips.h"

namespace lab {

class OverviewPage : public PageWidget {
    Q_OBJECT

public:
    explicit OverviewPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;

private:
    void presentProducts(const Snapshot& snapshot, int number, bool withWeights);

    TokenChips* m_chips;
    Card* m_tokens;
    BoardCard m_input;
    BoardCard m_products;
    BoardCard m_attention;
};

} // namespace lab
