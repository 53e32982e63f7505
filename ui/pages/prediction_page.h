// From logits to a drawn token, and what each layer would predict.
#pragma once

#include "ui/document/side_job.h"
#include "ui/pages/asked.h"
#include "ui/pages/page_widget.h"
#include "ui/plots/token_chips.h"
#include "ui/prediction/sampling_panel.h"

namespace lab {

class PredictionPage : public PageWidget {
    Q_OBJECT

public:
    explicit PredictionPage(Document& document);

protected:
    void present(const Snapshot& snapshot, const QRect& area) override;
    QString purpose(const Snapshot& snapshot) const override;
    QString whyEmpty(const Snapshot& snapshot) const override;

private:
    void presentText(const Snapshot& snapshot);
    void presentTop(const Snapshot& snapshot, const Forecast& forecast, int count);
    void presentLens(const Snapshot& snapshot, int most);

    TokenChips* m_chips;
    Card* m_text;
    BarList* m_top;
    Card* m_topCard;
    SamplingPanel* m_sampling;
    Card* m_draw;
    BarList* m_lens;
    Card* m_lensCard;

    int m_row = 0;
    std::vector<Candidate> m_candidates;
    SideJob* m_job;
    Asked<int> m_lensAsked;
    QList<BarList::Row> m_layers;
};

} // namespace lab
